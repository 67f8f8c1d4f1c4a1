import { isFormattable, modulesOf, outermostRemote, type Configuration } from '../config/index.js';
import { parseFile } from '../hcl/index.js';
import { absolutePath, entriesOf, isWithin, nameOf } from '../host/index.js';
import type { Settings } from '../options/index.js';
import type { OwnFile } from '../rules/index.js';
import type { OpenRoot } from './root-loader.js';

/** The files in the native syntax that a root's authors keep: none that is downloaded, or that git ignores. */
export function* ownFilesOf(
  { root, host, inputs }: OpenRoot,
  configurations: readonly Configuration[],
  { cacheDirectory, testDirectory, tests }: Settings,
): Generator<OwnFile> {
  // Not the root's own view, which has the files that Terragrunt would generate.
  const files = host.filesIn(root.repositoryDirectory);
  const parsedFiles = configurations.flatMap((configuration) => [
    ...modulesOf(configuration).flatMap((node) => (outermostRemote(node) ? [] : node.module.files)),
    ...(tests ? configuration.testFilesOf(configuration.root.module) : []),
  ]);
  const read = new Set([
    ...parsedFiles.map(({ file }) => file.path),
    ...inputs.flatMap(({ variableSet }) => variableSet.files),
  ]);
  const beside = [root.directory, ...(tests ? [absolutePath(root.directory, testDirectory)] : [])].flatMap((folder) =>
    entriesOf(files, folder).flatMap(({ name }) => (name.startsWith('.') ? [] : `${folder}/${name}`)),
  );
  for (const path of new Set([...read, ...beside])) {
    if (!isFormattable(nameOf(path)) || isWithin(cacheDirectory, path) || files.isPrivate(path)) continue;
    const bytes = files.read(path);
    if (typeof bytes !== 'string') yield { parsed: parseFile(path, bytes, []), mayBeShown: read.has(path) };
  }
}
