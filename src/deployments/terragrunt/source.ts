import { parseModuleSource, type RemoteSource } from '../../config/index.js';
import { didYouMean, type Range } from '../../diagnostics/index.js';
import { absolutePath, isRefusal, nameOf } from '../../host/index.js';
import { holdsPrivate, operandsIn, type Value } from '../../values/index.js';
import { foldersBeside } from './file-names.js';
import { stringOf, type Field } from './language/field.js';
import { mayBeMadeLater } from './language/path-functions.js';
import type { UnitReading } from './language/reading.js';
import { invalidSource, leftOut, missingSource, notKnown } from './messages.js';

/** Where the `source` of a unit's module, or of a stack's component, leads. */
export type Source = LocalSource | SourceToDownload;

interface LocalSource {
  readonly kind: 'local';
  readonly directory: string;
  /** The part before `//`, which is all that Terragrunt copies. */
  readonly copied: string;
  readonly range: Range;
}

export interface SourceToDownload {
  readonly kind: 'remote';
  readonly remote: RemoteSource;
  readonly constraint: string | undefined;
  readonly range: Range;
}

/** Where a source is looked for, and what is wanted there. */
interface Search {
  /** Where a relative path starts. With several, the first from which it leads to a folder. */
  readonly directories: readonly string[];
  readonly registryHost: string;
  /** What the folder should hold, for a message. */
  readonly wanted: string;
  readonly holdsWanted: (directory: string) => boolean;
}

const REMOTE = /^(?:[A-Za-z\d]+::|[A-Za-z][\w+.-]+:\/\/|git@|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\/)/;
const LOCAL_REPOSITORY = /^git::(?:\.{0,2}\/|file:)/;
const REGISTRY = /^tfr:\/\/([^/]*)\/([^?]*)(?:\?(.*))?$/s;
const MOST_CHOICES = 16;
const PRIVATE_ADDRESS =
  'Its address holds a private value, which a download would send to any host that the files name.';

/** Undefined for a source that is wrong or not known, which is then reported. */
export function sourceOf(field: Field, search: Search, reading: UnitReading): Source | undefined {
  const { range } = field.expression;
  const choices = choicesOf(field.value).map((value) => ({ ...field, value }));
  const texts = choices.flatMap((choice) => stringOf(choice) ?? []);
  // Where a switch chooses between a release and the working tree, the working tree is what a change touches.
  const text = texts.find((each) => !REMOTE.test(each)) ?? (choices.length === 1 ? texts[0] : undefined);
  const isPrivate = holdsPrivate(field.value);
  if (text !== undefined && LOCAL_REPOSITORY.test(text)) {
    reading.unchecked.push(
      leftOut('The source', 'It is a commit of a repository on the disk, which tfwalk does not clone.', range),
    );
    return undefined;
  }
  if (text !== undefined && !REMOTE.test(text)) return localSource(text, field, search, reading);
  if (text !== undefined && !isPrivate) return remoteSource(text, field, search);
  if (text !== undefined) reading.unchecked.push(leftOut('The source', PRIVATE_ADDRESS, range));
  else if (field.value.kind === 'unknown') reading.unchecked.push(notKnown('The source', 'address', range));
  return undefined;
}

/** The results that an unknown condition chooses between, or else the value itself. */
function choicesOf(value: Value): Value[] {
  const choices: Value[] = [];
  const pending = [value];
  for (let next = pending.shift(); next && choices.length + pending.length < MOST_CHOICES; next = pending.shift()) {
    const operands = operandsIn('conditional', next);
    if (operands) pending.push(...operands.slice(1));
    else choices.push(next);
  }
  return choices;
}

function localSource(text: string, field: Field, search: Search, reading: UnitReading): Source | undefined {
  const { files } = reading;
  const { range } = field.expression;
  const [path = ''] = text.split('?');
  const [before = ''] = path.split('//');
  const candidates = search.directories.map((from) => ({
    directory: absolutePath(from, path),
    copied: absolutePath(from, before),
  }));
  const found = candidates.find(({ directory }) => search.holdsWanted(directory));
  if (found) return { kind: 'local', ...found, range };
  const directory = candidates[0]?.directory ?? '/';
  if (field.value.kind === 'unknown' || isRefusal(files.kindOf(directory)) || mayBeMadeLater(directory, reading)) {
    reading.unchecked.push(notKnown('The source', 'folder', range));
  } else {
    const siblings = foldersBeside(files, directory);
    const hint = holdsPrivate(field.value) ? '' : didYouMean(nameOf(directory), siblings);
    field.diagnostics.push(missingSource(search.wanted, hint, range));
  }
  return undefined;
}

function remoteSource(
  text: string,
  { expression: { range }, diagnostics }: Field,
  { registryHost }: Search,
): Source | undefined {
  const [isRegistry, host, path = '', query] = REGISTRY.exec(text) ?? [];
  // Terragrunt knows one more host by name than a module block does.
  const address = isRegistry ? `${host || registryHost}/${path}` : text.replace(/^gitlab\.com\//, 'git::https://$&');
  const remote = parseModuleSource(address, registryHost);
  if (remote.kind !== 'problem' && remote.kind !== 'local' && (remote.kind === 'registry') === Boolean(isRegistry)) {
    return { kind: 'remote', remote, constraint: new URLSearchParams(query).get('version') ?? undefined, range };
  }
  const detail =
    'Write a folder, "git::https://host/repository.git//folder", or "tfr:///namespace/name/system?version=1.0.0".';
  diagnostics.push(invalidSource(`This is not a source that Terragrunt can download. ${detail}`, range));
  return undefined;
}
