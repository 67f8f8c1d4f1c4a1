import { quote, type Diagnostics, type Problems } from '../../diagnostics/index.js';
import { Budget } from '../../hcl/index.js';
import { absolutePath, destinationOf, isWithin, nameOf, parentOf } from '../../host/index.js';
import { UsageError, type Settings } from '../../options/index.js';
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
  const bytes = bytesOf(path, repository, settings, problems.diagnostics);
  if (bytes === undefined) return { path, exclude: [], ignore: [], checks: [], roots: new Map(), budget: new Budget() };
  const { decodeConfigFile } = await import('./decode.js');
  return decodeConfigFile(path, bytes, repository, problems);
}

function bytesOf(
  path: string,
  repository: Repository,
  settings: Settings,
  diagnostics: Diagnostics,
): Uint8Array | undefined {
  const { config } = settings;
  const folder = destinationOf(parentOf(path));
  const isOwn = config !== undefined && !isWithin(repository.directory, path);
  const files = isOwn ? repository.host.filesIn(folder) : repository.files;
  const isLinkToPrivate = destinationOf(path) !== absolutePath(folder, nameOf(path)) && files.isPrivate(path);
  const bytes = isLinkToPrivate ? 'withheld' : files.read(path);
  if (typeof bytes !== 'string') return bytes;
  if (bytes !== 'missing') diagnostics.push(unreadableConfig(path));
  else if (config !== undefined) throw new UsageError(`The configuration file ${quote(config)} does not exist.`);
  return undefined;
}
