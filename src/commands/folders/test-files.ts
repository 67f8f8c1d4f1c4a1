import { isTestFile } from '../../config/index.js';
import type { Root } from '../../deployments/index.js';
import { absolutePath, entriesOf, pathBelow } from '../../host/index.js';
import type { Run } from '../../options/index.js';

/** The paths of the test files beside a root and in its test folder, in either dialect. */
export function testFilesOf({ directory, repositoryDirectory }: Root, { host, settings }: Run): string[] {
  const files = host.filesIn(repositoryDirectory);
  const folders = settings.tests ? [directory, pathBelow(directory, settings.testDirectory)] : [];
  return folders.flatMap((folder) =>
    entriesOf(files, folder).flatMap(({ name }) => (isTestFile(name) ? absolutePath(folder, name) : [])),
  );
}
