import type { Problems } from '../../diagnostics/index.js';
import { Budget } from '../../hcl/index.js';
import { absolutePath, destinationOf, isWithin, nameOf, parentOf, type Unreadable } from '../../host/index.js';
import type { Settings } from '../../options/index.js';
import { CONFIG_FILE } from '../file-names.js';
import type { Repository } from '../scan/repository.js';
import { unreadableConfig } from './messages.js';
import type { ConfigFile } from './model.js';

/** Reads .tfwalk.hcl. Most repositories have none, and do not load the code that evaluates it. */
export async function readConfigFile(
  repository: Repository,
  settings: Settings,
  problems: Problems,
): Promise<ConfigFile> {
  const { config, workingDirectory } = settings;
  const path =
    config === undefined ? absolutePath(repository.directory, CONFIG_FILE) : absolutePath(workingDirectory, config);
  const bytes = bytesOf(path, repository, settings);
  if (typeof bytes === 'string') {
    const isMissing = bytes === 'missing';
    if (!isMissing) problems.diagnostics.push(unreadableConfig(path));
    const lists = { exclude: [], ignore: [], checks: [] };
    return {
      path,
      isMissing,
      sources: [path],
      written: { ...lists, policies: [] },
      ...lists,
      policyInputs: new Map(),
      roots: new Map(),
      budget: new Budget(),
    };
  }
  const { decodeConfigFile } = await import('./decode.js');
  return decodeConfigFile(path, bytes, repository, problems);
}

function bytesOf(path: string, repository: Repository, settings: Settings): Uint8Array | Unreadable {
  const { config } = settings;
  const folder = destinationOf(parentOf(path));
  const isOwn = config !== undefined && !isWithin(repository.directory, path);
  const files = isOwn ? repository.host.filesIn(folder) : repository.files;
  const isLinkToPrivate = destinationOf(path) !== absolutePath(folder, nameOf(path)) && files.isPrivate(path);
  return isLinkToPrivate ? 'withheld' : files.read(path);
}
