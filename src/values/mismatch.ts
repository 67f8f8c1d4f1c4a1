import { counted, listOf, nearestName, quote, type Cause } from '../diagnostics/index.js';
import { aType, describePath } from './describe.js';
import type { ObjectType, Type } from './type.js';
import type { Path } from './value.js';

export interface ConversionFailure {
  readonly kind: 'failure';
  readonly path: Path;
  /** A clause that names the path: `at [0].port, a number is required, not a bool`. It never shows a value. */
  readonly message: string;
  /** The same without the path. */
  readonly reason: string;
  /** To be passed on to the diagnostic. */
  readonly cause: Cause | undefined;
}

export function failure(reason: string, path: Path = [], cause?: Cause): ConversionFailure {
  const message = path.length > 0 ? `at ${describePath(path).replace(/^\./, '')}, ${reason}` : reason;
  return { kind: 'failure', path, message, reason, cause };
}

/** The failure of a child, as its parent reports it. */
export function failureAt(step: string | number, inner: ConversionFailure): ConversionFailure {
  return failure(inner.reason, [step, ...inner.path], inner.cause);
}

export function wrongType(from: Type, to: Type): ConversionFailure {
  return failure(`${aType(to)} is required, not ${aType(from)}`);
}

export function wrongLength(from: number, to: number): ConversionFailure {
  return failure(`a tuple of ${counted(to, 'element')} is required, not one of ${from}`);
}

export function mixedElements(kind: string): ConversionFailure {
  return failure(`the elements of a ${kind} must share one type, and these do not`, [], 'no-common-type');
}

export function unreadableString(to: 'number' | 'bool'): ConversionFailure {
  return failure(`a ${to} is required, and this string is ${to === 'bool' ? 'neither "true" nor "false"' : 'not one'}`);
}

/** The failure for required attributes that `given` lacks, if there are any. */
export function missingAttributes(given: ReadonlyMap<string, unknown>, to: ObjectType): ConversionFailure | undefined {
  const missing: string[] = [];
  for (const name of to.attributes.keys()) if (!given.has(name) && !to.optional?.has(name)) missing.push(name);
  const [first] = missing.sort();
  if (first === undefined) return undefined;
  const unexpected = [...given.keys()].filter((name) => !to.attributes.has(name));
  const nearest = nearestName(first, unexpected);
  const hint = nearest === undefined ? '' : ` (${quote(nearest)} may be a misspelling)`;
  const names = listOf(missing.map(quote));
  return failure(
    `the required ${missing.length > 1 ? `attributes ${names} are` : `attribute ${names} is`} missing${hint}`,
  );
}
