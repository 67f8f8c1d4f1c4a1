/**
 * Some validators look for a file that an argument names. One plugin serves all roots, and in a sandbox it sees none of
 * their files, so such a validator always objects. Where a plugin objects to the name of a file that the root has, it is
 * asked twice more: with a copy that it is lent, and with the name of nothing. If it says the same both times, the
 * objection is not about the file, and stands. Otherwise what it says of the copy counts.
 */
import { hash } from 'node:crypto';
import { absolutePath, isAbsolutePath, isRefusal, nameOf, type FileSystem } from '../host/index.js';
import { isMapping, isSequence, mapChildren, stringValue, withMarks, type Path, type Value } from '../values/index.js';
import { LENT_FOLDER, type LentFile } from './plugin/calls.js';
import type { ProviderDiagnostic, Unanswered, ValidationRequest } from './provider.js';

type Validation = readonly ProviderDiagnostic[] | Unanswered;

const LONGEST_NAME = 1024;

interface Loan extends LentFile {
  /** False for an empty file in its place. No plugin is given a private file, or one that we may not read. */
  readonly isCopy: boolean;
  /** As long as `path`, so that a validator of lengths sees no difference. */
  readonly absentPath: string;
}

export async function withNamedFilesSeen(
  problems: readonly ProviderDiagnostic[],
  request: ValidationRequest,
  validate: (config: Value, files: readonly LentFile[]) => Promise<Validation>,
): Promise<Validation> {
  let result = problems;
  for (const path of new Map(problems.map(({ path }) => [String(path), path])).values()) {
    const loans = new Map<string, Loan>();
    mapStringsAt(request.config, path, (name) => {
      const loan = loanOf(name, request);
      if (loan) loans.set(name, loan);
      return name;
    });
    if (loans.size === 0) continue;
    const isHere = (problem: ProviderDiagnostic): boolean => String(problem.path) === String(path);
    const askAt = async (place: 'path' | 'absentPath'): Promise<Validation> => {
      const names = new Map([...loans].map(([name, loan]) => [name, `${LENT_FOLDER}/${loan[place]}`]));
      const config = mapStringsAt(request.config, path, (name) => names.get(name) ?? name);
      const answer = await validate(config, [...loans.values()]);
      return 'kind' in answer ? answer : answer.map((problem) => withNamesAsWritten(problem, names));
    };
    const [ifFound, ifAbsent] = await Promise.all([askAt('path'), askAt('absentPath')]);
    if ('kind' in ifFound) return ifFound;
    if ('kind' in ifAbsent) return ifAbsent;
    const [found, absent] = [ifFound.map(wordsOf).sort(), ifAbsent.map(wordsOf).sort()];
    if (String(found) === String(absent)) continue;
    // What is said of an empty file's content proves nothing.
    const areCopies = [...loans.values()].every(({ isCopy }) => isCopy);
    const standing = ifFound.filter((problem) => isHere(problem) && (areCopies || absent.includes(wordsOf(problem))));
    result = [...result.filter((problem) => !isHere(problem)), ...standing];
  }
  return result;
}

/** Whether the answer about a value may change when a file of the repository appears or goes. */
export function holdsAbsoluteName(value: Value, files: FileSystem): boolean {
  if (value.kind === 'string') {
    return isAbsolutePath(value.value) && files.kindOf(absolutePath(value.value)) !== 'outside';
  }
  if (isSequence(value)) return value.items.some((item) => holdsAbsoluteName(item, files));
  if (isMapping(value)) for (const entry of value.entries.values()) if (holdsAbsoluteName(entry, files)) return true;
  return false;
}

function loanOf(name: string, request: ValidationRequest): Loan | undefined {
  const found = contentOf(name, request);
  if (found === undefined) return undefined;
  const content = found === 'unseen' ? new Uint8Array() : found;
  // The question holds this name, and so it is another question when the content is another.
  const folder = hash('sha256', content).slice(0, 16);
  const file = nameOf(absolutePath(request.rootDirectory, name)) || 'file';
  return { path: `${folder}/1/${file}`, absentPath: `${folder}/0/${file}`, content, isCopy: typeof found !== 'string' };
}

/** A file that we may not look for is taken to exist, since it may where the configuration runs. */
function contentOf(
  name: string,
  { rootDirectory, files }: ValidationRequest,
): LentFile['content'] | 'unseen' | undefined {
  if (name === '' || name.length > LONGEST_NAME || /[\0\n]/.test(name)) return undefined;
  if (name.startsWith('~/')) return 'unseen';
  const path = absolutePath(rootDirectory, name);
  const kind = files.kindOf(path);
  if (kind === 'missing') return undefined;
  if (kind === 'directory') return kind;
  if (isRefusal(kind) || files.isPrivate(path)) return 'unseen';
  const content = files.read(path);
  return typeof content === 'string' ? 'unseen' : content;
}

/** Changes the strings at or below a path. */
function mapStringsAt(value: Value, path: Path, change: (text: string) => string): Value {
  if (value.kind === 'string') return withMarks(stringValue(change(value.value)), value.marks);
  // A plugin's path does not say which member of a set is meant.
  const [wanted, ...rest] = value.kind === 'set' ? [] : path;
  return mapChildren(value, (child, step) =>
    wanted === undefined || step === wanted ? mapStringsAt(child, rest, change) : child,
  );
}

function withNamesAsWritten(problem: ProviderDiagnostic, names: ReadonlyMap<string, string>): ProviderDiagnostic {
  const restored = (text: string): string =>
    [...names].reduce((sofar, [written, sent]) => sofar.split(sent).join(written), text);
  return { ...problem, summary: restored(problem.summary), detail: restored(problem.detail) };
}

/** In a fixed order, since some validators list their choices in another each time. */
function wordsOf({ summary, detail }: ProviderDiagnostic): string {
  return `${summary} ${detail}`.split(/\W+/).sort().join(' ');
}
