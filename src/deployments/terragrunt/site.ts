import { isConfigurationFile } from '../../config/index.js';
import type { Diagnostics } from '../../diagnostics/index.js';
import {
  absolutePath,
  ancestry,
  entriesOf,
  homeDirectory,
  isRefusal,
  isWithin,
  type FileSystem,
  type Host,
} from '../../host/index.js';
import { UNKNOWN, type Value } from '../../values/index.js';
import { hasStackFile, STACK_FOLDER, unitFileIn } from './file-names.js';
import { evaluateConfig, openConfig } from './language/config.js';
import { absentDocument, readDocument, readsValues, sectionsIn, type DocumentCache } from './language/document.js';
import type { Config } from './language/layers.js';
import { startReading, type UnitReading, type StackContents, type UnitSurroundings } from './language/reading.js';
import { Stack, valuesIn, type StackUnit } from './stacks.js';

/** Where a unit lies: in the repository, or in a folder that a stack would generate. */
export interface UnitSite {
  readonly directory: string;
  readonly surroundings: UnitSurroundings;
  /** The stack that generates it, or whose own folder this is. */
  readonly stack?: Stack;
  readonly component?: StackUnit;
}

export function surroundingsOf(
  { host, files, documents }: { host: Host; files: FileSystem; documents: DocumentCache },
  repositoryDirectory: string,
  isPrivileged: boolean,
): UnitSurroundings {
  return {
    files,
    documents,
    repositoryDirectory,
    homeDirectory: absolutePath(homeDirectory(host.environment)),
    variable: isPrivileged ? undefined : (name) => host.variable(name),
    // Nearly every repository ignores the folder that stacks are generated into, which says nothing of a file in it.
    isIgnored: (path) => isWithin(repositoryDirectory, path) && !isGenerated(path) && host.wouldIgnore(path),
  };
}

function isGenerated(path: string): boolean {
  return `${path}/`.includes(`/${STACK_FOLDER}/`);
}

export function findSite(directory: string, surroundings: UnitSurroundings): UnitSite {
  const { files, repositoryDirectory } = surroundings;
  if (!isGenerated(directory) && unitFileIn(files, directory)) return { directory, surroundings };
  for (const folder of ancestry(directory)) {
    if (!isWithin(repositoryDirectory, folder) || isGenerated(folder) || !hasStackFile(files, folder)) continue;
    const stack = new Stack(folder, surroundings);
    const component = stack.units.find((unit) => unit.directory === directory);
    const isOfStack =
      component ?? (stack.contents.has(directory) || stack.files.kindOf(directory) !== files.kindOf(directory));
    if (isOfStack) return { directory, surroundings: { ...surroundings, files: stack.files }, stack, component };
  }
  return { directory, surroundings };
}

/** Evaluates the unit at a site, if one is at hand there. */
export function evaluateUnit(
  site: UnitSite,
  outputsOf: (directory: string) => Value = () => UNKNOWN,
): Config | undefined {
  const { directory, surroundings, component } = site;
  const found = unitFileIn(surroundings.files, directory);
  const autoinclude = component?.autoinclude;
  // Before a unit is downloaded, its autoinclude already says which units it waits for.
  const document = found === undefined && autoinclude ? absentDocument(component.block.header) : undefined;
  if (found === undefined && !document) return undefined;
  const path = found ?? absolutePath(directory, 'terragrunt.hcl');
  const diagnostics: Diagnostics = [];
  const given = component?.block.get('values')?.value ?? valuesIn(directory, surroundings, diagnostics);
  const isTemplate = !component && !given && isWrittenForOthers(path, site);
  const values = isTemplate ? UNKNOWN : given;
  const reading = startReading(surroundings, {
    unitDirectory: directory,
    values,
    isTemplate,
    outputsOf,
    stackAt: stackFinder(site),
  });
  const config = openConfig(path, reading, { autoinclude, document });
  config.diagnostics.push(...diagnostics);
  evaluateConfig(config);
  return config;
}

function stackFinder({ stack, surroundings }: UnitSite): UnitReading['stackAt'] {
  const found = new Map<string, StackContents | undefined>();
  const find = (directory: string): StackContents | undefined =>
    unitFileIn(surroundings.files, directory) || isRefusal(surroundings.files.kindOf(directory))
      ? undefined
      : (stack?.contents.get(directory) ?? findSite(directory, surroundings).stack?.contents.get(directory));
  return (directory) => (found.has(directory) ? found : found.set(directory, find(directory))).get(directory);
}

/** It waits for a stack's values, or it has no module and so is there to be included. */
function isWrittenForOthers(path: string, { directory, surroundings: { files, documents } }: UnitSite): boolean {
  const document = readDocument(files, path, documents);
  const mayHaveModule =
    sectionsIn(document, 'include').length > 0 ||
    sectionsIn(document, 'terraform').some(({ attributes }) => attributes.has('source')) ||
    entriesOf(files, directory).some(({ name }) => isConfigurationFile(name));
  return !mayHaveModule || readsValues(document);
}
