import { isConfigurationFile } from '../../config/index.js';
import { groupBy } from '../../diagnostics/index.js';
import {
  absolutePath,
  ancestry,
  entriesOf,
  isWithin,
  nameOf,
  parentOf,
  pathBelow,
  relativePath,
  type FileSystem,
} from '../../host/index.js';
import type { Run } from '../../options/index.js';
import type { Deployment, Root } from '../model.js';
import { hasStackFile, unitFileIn } from './file-names.js';
import { generatedNamesOf } from './generated-names.js';
import { dependenciesOf } from './language/dependencies.js';
import { createDocumentCache } from './language/document.js';
import { stringOf } from './language/field.js';
import { prepareEveryFunction } from './language/functions.js';
import { namedBlocks, type Config } from './language/layers.js';
import { membersOf } from './language/members.js';
import type { UnitSurroundings } from './language/reading.js';
import { stateOfUnit } from './module/backend.js';
import { extraArgumentsOf } from './module/extra-arguments.js';
import { moduleSourceOf } from './module/source.js';
import { WorkingCopy } from './module/working-copy.js';
import { evaluateUnit, findSite, surroundingsOf, type UnitSite } from './site.js';
import { Stack } from './stacks.js';

/** A unit is deployed in one way, whose values are worked out when it is checked. */
export const UNIT_DEPLOYMENT: Deployment = {
  name: 'default',
  source: 'terragrunt',
  guessed: false,
  reason: 'a Terragrunt unit',
  varFiles: [],
  workspace: undefined,
};

/** What a unit is made of. */
export interface UnitUses {
  /** The local folders whose configuration is checked as a part of it. */
  readonly moduleDirectories: string[];
  /** The folders whose configuration files are only text for its `generate` blocks. */
  readonly fragments: string[];
  /** The folder that its source lies in, also where that is a release of this very repository. */
  readonly library?: string | undefined;
  readonly generatedNames?: () => string[];
  /** The files and folders that it reads or looks for. */
  readonly files: string[];
  /** The folders of the units that it waits for. */
  readonly dependencies: string[];
}

interface Candidate extends UnitUses {
  readonly directory: string;
  /** The folder of the stack that generates it. */
  readonly stackDirectory?: string;
  readonly deployments: Deployment[];
  readonly state?: string | undefined;
  /** The folders of the Terragrunt files that it includes or copies, which are no units themselves. */
  readonly parts: readonly string[];
}

/** The units in folders that hold Terragrunt files, and those that their stacks generate. Nothing is downloaded. */
export async function findUnits(
  folders: readonly string[],
  repositoryDirectory: string,
  { host, settings: { workingDirectory, privileged } }: Run,
): Promise<{ units: Root[]; uses: Map<string, UnitUses> }> {
  await prepareEveryFunction();
  const documents = createDocumentCache();
  const disk = host.filesIn(repositoryDirectory);
  const look = (reads: string[]): UnitSurroundings =>
    surroundingsOf({ host, documents, files: noting(disk, reads) }, repositoryDirectory, privileged);
  const candidates = folders.flatMap((directory) => {
    const reads: string[] = [];
    const site = { directory, surroundings: look(reads) };
    if (unitFileIn(disk, directory)) return [candidateAt(site, reads, disk)];
    return hasStackFile(disk, directory) ? candidatesOfStack(site, reads, disk) : [];
  });
  const parts = new Set(candidates.flatMap((candidate) => candidate.parts));
  const awaited = new Set(candidates.flatMap(({ dependencies }) => dependencies));
  const isUnit = ({ directory, stackDirectory }: Candidate): boolean =>
    !parts.has(stackDirectory ?? directory) || awaited.has(directory);
  const found = new Map(candidates.filter(isUnit).map((candidate) => [candidate.directory, candidate]));
  const units = Array.from(found.values(), ({ directory, deployments, state }): Root => ({
    name: relativePath(workingDirectory, directory),
    directory,
    repositoryDirectory,
    role: 'unit',
    state,
    deployments,
  }));
  // A unit also rests on the units that it waits for, wherever those lie.
  for (const { dependencies } of found.values()) {
    for (const directory of dependencies.filter((each) => !found.has(each))) {
      const reads: string[] = [];
      found.set(directory, candidateAt(findSite(directory, look(reads)), reads, disk));
    }
  }
  return { units, uses: found };
}

function candidatesOfStack(site: UnitSite, reads: string[], disk: FileSystem): Candidate[] {
  const { directory } = site;
  const stack = new Stack(directory, site.surroundings);
  const shared = reads.splice(0);
  const ofStack = { stackDirectory: directory, parts: stack.sources };
  // Each source is looked for once, and what that reads belongs to its own unit, not to the first that waits for it.
  const located = stack.units.map((component) => ({ component, origin: component.origin(), sought: reads.splice(0) }));
  const units = located.map(({ component, origin, sought }): Candidate => {
    const surroundings = { ...site.surroundings, files: stack.files };
    const unit = candidateAt({ directory: component.directory, surroundings, stack, component }, reads, disk);
    // What a remote unit includes is not known before it is downloaded, but it most likely lies above the stack.
    const above = component.source()?.kind === 'remote' ? settingsAbove(directory, site) : [];
    reads.length = 0;
    return {
      ...unit,
      ...ofStack,
      files: [...shared, ...sought, ...unit.files, ...above],
      parts: [...stack.sources, ...(origin === undefined ? [] : [origin]), ...unit.parts],
    };
  });
  const alone = { directory, deployments: [], moduleDirectories: [], fragments: [], files: shared, dependencies: [] };
  return units.length > 0 ? units : [{ ...alone, ...ofStack }];
}

function settingsAbove(directory: string, { surroundings: { files, repositoryDirectory } }: UnitSite): string[] {
  return [...ancestry(directory)]
    .filter((folder) => isWithin(repositoryDirectory, folder))
    .flatMap((folder) =>
      entriesOf(files, folder)
        .filter(({ kind }) => kind === 'file')
        .map(({ name }) => absolutePath(folder, name)),
    );
}

function candidateAt(site: UnitSite, reads: readonly string[], disk: FileSystem): Candidate {
  const { directory } = site;
  const { files } = site.surroundings;
  const originOf = (path: string): string => files.originOf?.(path) ?? path;
  const config = evaluateUnit(site);
  const source = config && moduleSourceOf(config);
  const local = source?.kind === 'local' ? source.directory : undefined;
  // This is called only so that the variable files that it looks for are noted in `reads`.
  if (config) extraArgumentsOf(config, new WorkingCopy(files, local ?? directory, directory));
  const subdirectory = source?.kind === 'remote' ? source.remote.subdirectory : '';
  // A remote source may be a release of this repository, which then has the same folder.
  const twin = subdirectory ? pathBelow(site.surroundings.repositoryDirectory, subdirectory) : undefined;
  const own = originOf(directory);
  const read = [...new Set(reads)];
  return {
    directory,
    deployments: config?.reading.isTemplate ? [] : [{ ...UNIT_DEPLOYMENT, workspace: config && workspaceOf(config) }],
    moduleDirectories: [...new Set([own, ...(local === undefined ? [] : [originOf(local)])])],
    state: config && stateOfUnit(config),
    fragments: wholeFolders(read, disk),
    library:
      twin !== undefined && disk.kindOf(twin) === 'directory' ? parentOf(twin) : local && parentOf(originOf(local)),
    // Few are ever asked, so the evaluated files are not kept for it.
    generatedNames: lazyNames(site),
    files: read,
    dependencies: config ? dependenciesOf(config).map((dependency) => dependency.directory) : [],
    parts:
      config?.includes.flatMap(({ file }) =>
        file.path === unitFileIn(files, parentOf(file.path)) ? parentOf(file.path) : [],
      ) ?? [],
  };
}

function lazyNames(site: UnitSite): () => string[] {
  return () => {
    const config = evaluateUnit(site);
    return config ? generatedNamesOf(config) : [];
  };
}

/** A folder whose every configuration file is read by a unit only holds text for `generate`. */
function wholeFolders(read: readonly string[], disk: FileSystem): string[] {
  const byFolder = groupBy(
    read.filter((path) => isConfigurationFile(nameOf(path))),
    parentOf,
  );
  return [...byFolder].flatMap(([folder, paths]) => {
    const names = entriesOf(disk, folder).filter(({ name }) => isConfigurationFile(name));
    return names.length > 0 && names.every(({ name }) => paths.includes(absolutePath(folder, name))) ? folder : [];
  });
}

function workspaceOf({ layers, reading }: Config): string | undefined {
  const field = [...namedBlocks(layers, 'extra_arguments', 'terraform').values()]
    .flatMap((block) => membersOf(block.get('env_vars'), reading).byName.get('TF_WORKSPACE') ?? [])
    .at(-1);
  return field?.value.marks ? undefined : stringOf(field);
}

/** That a folder is there is not noted, or any change below it would seem to concern the unit. */
function noting(files: FileSystem, reads: string[]): FileSystem {
  const note = <Result>(path: string, result: Result): Result => {
    if (result !== 'directory') reads.push(path);
    return result;
  };
  return {
    read: (path) => note(path, files.read(path)),
    kindOf: (path) => note(path, files.kindOf(path)),
    list: (path) => note(path, files.list(path)),
    isPrivate: (path) => files.isPrivate(path),
  };
}
