import { SourceFile, startOf, type Diagnostics } from '../../diagnostics/index.js';
import { absolutePath, ancestry, entriesOf, isWithin, type FileSystem } from '../../host/index.js';
import { isConfigurationFile, isTofuFile } from '../file-names.js';
import { versionFileNotUtf8 } from '../messages/settings.js';
import { parseVersion, type PinnedVersion } from '../versions.js';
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
  const lock = readFile(files, directory, '.terraform.lock.hcl')?.text ?? '';
  // OpenTofu can be told to use Terraform's registry, but in practice not the reverse.
  const locked = DIALECTS.findLast(({ registryHost }) => lock.includes(`provider "${registryHost}/`));
  if (locked) return locked;
  for (const folder of foldersUpward(toolDirectory, repositoryDirectory)) {
    const pinned = DIALECTS.find((dialect) => pinIn(files, folder, dialect, []) !== undefined);
    if (pinned) return pinned;
  }
  return undefined;
}

/** A version of the tool, as a setting or a version file gives it. */
/** What the nearest version file says, unless that is a word such as `latest`. */
export function pinnedVersion(
  files: FileSystem,
  directory: string,
  repositoryDirectory: string,
  dialect: Dialect,
  diagnostics: Diagnostics,
): PinnedVersion | undefined {
  for (const folder of foldersUpward(directory, repositoryDirectory)) {
    const pin = pinIn(files, folder, dialect, diagnostics);
    if (pin !== undefined) return parseVersion(pin.text)?.numbers.length === 3 ? pin : undefined;
  }
  return undefined;
}

function* foldersUpward(directory: string, top: string): Generator<string> {
  for (const folder of ancestry(directory)) {
    yield folder;
    if (folder === top || !isWithin(top, folder)) return;
  }
}

function pinIn(
  files: FileSystem,
  folder: string,
  dialect: Dialect,
  diagnostics: Diagnostics,
): PinnedVersion | undefined {
  const read = (name: string): SourceFile | undefined => {
    const file = readFile(files, folder, name);
    // Every second byte of a version in UTF-16 is zero.
    if (file?.text.includes('\0')) diagnostics.push(versionFileNotUtf8(startOf(file.path)));
    return file;
  };
  const own = read(dialect.versionFile);
  if (own) return firstMatch(own, /^[ \t\uFEFF]*([^#\s]\S*)/m) ?? { text: '' };
  const shared = read('.tool-versions');
  return shared && firstMatch(shared, new RegExp(String.raw`^[ \t\uFEFF]*${dialect.name}[ \t]+([^#\s]+)`, 'm'));
}

/** The pattern ends in the version. */
function firstMatch(file: SourceFile, pattern: RegExp): PinnedVersion | undefined {
  const match = pattern.exec(file.text);
  if (match?.[1] === undefined) return undefined;
  const end = match.index + match[0].length;
  return { text: match[1], range: { file, start: end - match[1].length, end } };
}

function readFile(files: FileSystem, folder: string, name: string): SourceFile | undefined {
  const path = absolutePath(folder, name);
  const bytes = files.read(path);
  return typeof bytes === 'string' ? undefined : new SourceFile(path, Buffer.from(bytes).toString());
}
