import { absolutePath, ancestry, entriesOf, isWithin, type FileSystem } from '../../host/index.js';
import { isConfigurationFile, isTofuFile } from '../file-names.js';
import { parseVersion } from '../versions.js';
import { OPENTOFU, TERRAFORM, type Dialect } from './dialect.js';

/** Terraform comes first, so it wins where one folder pins both tools. */
const DIALECTS = [TERRAFORM, OPENTOFU];

/** By a root's `.tofu` files, or else the hosts in its lock file, or else the nearest version file. Undefined with none. */
export function declaredDialect(
  files: FileSystem,
  directory: string,
  repositoryDirectory: string,
  toolDirectory = directory,
): Dialect | undefined {
  if (entriesOf(files, directory).some(({ name }) => isConfigurationFile(name) && isTofuFile(name))) return OPENTOFU;
  const lock = readText(files, directory, '.terraform.lock.hcl') ?? '';
  // OpenTofu can be told to use Terraform's registry, but in practice not the reverse.
  const locked = DIALECTS.findLast(({ registryHost }) => lock.includes(`provider "${registryHost}/`));
  if (locked) return locked;
  for (const folder of foldersUpward(toolDirectory, repositoryDirectory)) {
    const pinned = DIALECTS.find((dialect) => pinIn(files, folder, dialect) !== undefined);
    if (pinned) return pinned;
  }
  return undefined;
}

/** What the nearest version file says, unless that is a word such as `latest`. */
export function pinnedVersion(
  files: FileSystem,
  directory: string,
  repositoryDirectory: string,
  dialect: Dialect,
): string | undefined {
  for (const folder of foldersUpward(directory, repositoryDirectory)) {
    const pin = pinIn(files, folder, dialect);
    if (pin !== undefined) return parseVersion(pin)?.numbers.length === 3 ? pin : undefined;
  }
  return undefined;
}

function* foldersUpward(directory: string, top: string): Generator<string> {
  for (const folder of ancestry(directory)) {
    yield folder;
    if (folder === top || !isWithin(top, folder)) return;
  }
}

function pinIn(files: FileSystem, folder: string, { versionFile, name }: Dialect): string | undefined {
  const own = readText(files, folder, versionFile);
  if (own !== undefined) return /^\s*([^#\s]\S*)/m.exec(own)?.[1] ?? '';
  return new RegExp(`^\\s*${name}[ \\t]+(\\S+)`, 'm').exec(readText(files, folder, '.tool-versions') ?? '')?.[1];
}

function readText(files: FileSystem, folder: string, name: string): string | undefined {
  const bytes = files.read(absolutePath(folder, name));
  return typeof bytes === 'string' ? undefined : new TextDecoder().decode(bytes);
}
