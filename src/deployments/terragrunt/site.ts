import { isConfigurationFile } from '../../config/index.js';
import type { Diagnostics } from '../../diagnostics/index.js';
import {
  absolutePath,
  ancestry,
  entriesOf,
  homeDirectory,
  isWithin,
  type FileSystem,
  type Host,
} from '../../host/index.js';
import { UNKNOWN, type Value } from '../../values/index.js';
import { hasStackFile, STACK_FOLDER, unitFileIn } from './file-names.js';
import { evaluateConfig, openConfig } from './language/config.js';
import { readDocument, refersTo, sectionsIn, type DocumentCache } from './language/document.js';
import type { Config } from './language/layers.js';
import { startReading, type Surroundings } from './language/reading.js';
import { Stack, valuesIn, type StackUnit } from './stacks.js';

/** Where a unit lies: in the repository, or in a folder that a stack would generate. */
export interface Site {
  readonly directory: string;
  readonly surroundings: Surroundings;
  /** The stack that generates it, or whose own folder this is. */
  readonly stack?: Stack;
  readonly component?: StackUnit;
}

export function surroundingsOf(
  { host, files, documents }: { host: Host; files: FileSystem; documents: DocumentCache },
  repositoryDirectory: string,
  isPrivileged: boolean,
): Surroundings {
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

export function findSite(directory: string, surroundings: Surroundings): Site {
  const { files, repositoryDirectory } = surroundings;
  if (!isGenerated(directory) && unitFileIn(files, directory)) return { directory, surroundings };
  for (const folder of ancestry(directory)) {
    if (!isWithin(repositoryDirectory, folder) || isGenerated(folder) || !hasStackFile(files, folder)) continue;
    const stack = new Stack(folder, surroundings);
    const component = stack.units.find((unit) => unit.directory === directory);
    const isOfStack = component ?? (folder === directory || stack.files.kindOf(directory) !== files.kindOf(directory));
    if (isOfStack) return { directory, surroundings: { ...surroundings, files: stack.files }, stack, component };
  }
  return { directory, surroundings };
}

/** Evaluates the unit at a site, if one is at hand there. */
export function evaluateUnit(site: Site, outputsOf: (directory: string) => Value = () => UNKNOWN): Config | undefined {
  const { directory, surroundings, component } = site;
  const path = unitFileIn(surroundings.files, directory);
  if (path === undefined) return undefined;
  const diagnostics: Diagnostics = [];
  const given = component?.block.get('values')?.value ?? valuesIn(directory, surroundings, diagnostics);
  const isTemplate = !component && !given && isWrittenForOthers(path, site);
  const values = isTemplate ? UNKNOWN : given;
  const reading = startReading(surroundings, { unitDirectory: directory, values, isTemplate, outputsOf });
  const config = openConfig(path, reading);
  config.diagnostics.push(...diagnostics);
  evaluateConfig(config);
  return config;
}

/** It waits for a stack's values, or it has no module and so is there to be included. */
function isWrittenForOthers(path: string, { directory, surroundings: { files, documents } }: Site): boolean {
  const document = readDocument(files, path, documents);
  const mayHaveModule =
    sectionsIn(document, 'include').length > 0 ||
    sectionsIn(document, 'terraform').some(({ attributes }) => attributes.has('source')) ||
    entriesOf(files, directory).some(({ name }) => isConfigurationFile(name));
  return !mayHaveModule || refersTo(document, 'values');
}
