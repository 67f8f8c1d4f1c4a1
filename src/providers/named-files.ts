import { isError } from '../diagnostics/index.js';
import { absolutePath, isAbsolutePath, isRefusal, nameOf, parentOf, type FileSystem } from '../host/index.js';
import { isMapping, isSequence, mapChildren, stringValue, withMarks, type Path, type Value } from '../values/index.js';
import type { ProviderDiagnostic, Unanswered, ValidationRequest } from './provider.js';

type Validation = readonly ProviderDiagnostic[] | Unanswered;

const LONGEST_NAME = 1024;

/** Stands for a file that we may not look for, and that may be there where the configuration runs. */
const SOME_FILE = process.execPath;

/**
 * Drops the errors that a validator gives only because it did not find a file: one plugin serves all roots, from an
 * empty folder. An error is of that kind if it goes when the name is made absolute, and is back when that leads nowhere.
 */
export async function withoutErrorsOfUnseenFiles(
  problems: readonly ProviderDiagnostic[],
  request: ValidationRequest,
  validate: (config: Value) => Promise<Validation>,
): Promise<Validation> {
  let left = problems;
  for (const path of new Map(problems.filter(isError).map(({ path }) => [String(path), path])).values()) {
    const located = renameFiles(request, path, (file) => file);
    if (located === undefined) continue;
    const misplaced = renameFiles(request, path, (file) => `${parentOf(file)}/absent/${nameOf(file)}`) ?? located;
    const [ifFound, ifMissing] = await Promise.all([validate(located), validate(misplaced)]);
    if ('kind' in ifFound) return ifFound;
    if ('kind' in ifMissing) return ifMissing;
    const isHere = (problem: ProviderDiagnostic): boolean => isError(problem) && String(problem.path) === String(path);
    if (!ifFound.some(isHere) && ifMissing.some(isHere)) left = left.filter((problem) => !isHere(problem));
  }
  return left;
}

/** Whether the answer about a value may change when a file of the repository appears or goes. */
export function holdsAbsoluteName(value: Value, files: FileSystem): boolean {
  if (value.kind === 'string')
    return isAbsolutePath(value.value) && files.kindOf(absolutePath(value.value)) !== 'outside';
  if (isSequence(value)) return value.items.some((item) => holdsAbsoluteName(item, files));
  if (isMapping(value)) for (const entry of value.entries.values()) if (holdsAbsoluteName(entry, files)) return true;
  return false;
}

/** Changes the strings at or below a path that name a file. Undefined when none does. */
function renameFiles(request: ValidationRequest, path: Path, rename: (file: string) => string): Value | undefined {
  let count = 0;
  const visit = (value: Value, depth: number): Value => {
    if (value.kind !== 'string') {
      // A plugin's path does not say which member of a set is meant.
      const wanted = value.kind === 'set' ? undefined : path[depth];
      const next = value.kind === 'set' ? path.length : depth + 1;
      return mapChildren(value, (child, step) =>
        wanted === undefined || step === wanted ? visit(child, next) : child,
      );
    }
    const file = fileNamedBy(value.value, request);
    if (file === undefined) return value;
    count++;
    return withMarks(stringValue(rename(file)), value.marks);
  };
  const renamed = visit(request.config, 0);
  return count > 0 ? renamed : undefined;
}

function fileNamedBy(name: string, { rootDirectory, files }: ValidationRequest): string | undefined {
  if (name === '' || name.length > LONGEST_NAME || /[\0\n]/.test(name)) return undefined;
  if (name.startsWith('~/')) return SOME_FILE;
  const file = absolutePath(rootDirectory, name);
  const kind = files.kindOf(file);
  if (isRefusal(kind)) return SOME_FILE;
  return kind === 'missing' ? undefined : file;
}
