import { error, type Diagnostic } from './diagnostic.js';
import type { Range } from './source.js';

const MEBIBYTE = 1024 * 1024;

/** Bounds on untrusted input, set well above real use. docs/limits.md lists them. */
export const LIMITS = {
  fileSize: { most: 16 * MEBIBYTE, of: 'bytes in one file' },
  nesting: { most: 250, of: 'levels of nesting' },
  expressionDepth: { most: 2000, of: 'chained operations in one expression' },
  moduleDepth: { most: 50, of: 'levels of module calls' },
  moduleCalls: { most: 10_000, of: 'module calls in one root' },
  instances: { most: 1000, of: 'instances of one block' },
  stringLength: { most: 16 * MEBIBYTE, of: 'characters in one string' },
  valueSize: { most: 2_000_000, of: 'elements in one value' },
  evaluationSteps: { most: 5_000_000, of: 'loop iterations in one expression' },
  templateDepth: { most: 64, of: 'levels of templates calling templates' },
  searchedPaths: { most: 100_000, of: 'paths in one search for files' },
  archiveSize: { most: 4096 * MEBIBYTE, of: 'unpacked bytes in one archive' },
  archiveEntries: { most: 200_000, of: 'entries in one archive' },
} as const;

export type LimitName = keyof typeof LIMITS;

/** Thrown from code that has no range at hand. Whoever catches it reports `limitExceeded`. */
export class LimitError extends Error {
  readonly limit: LimitName;

  constructor(limit: LimitName) {
    super(`more than ${LIMITS[limit].most.toLocaleString('en-US')} ${LIMITS[limit].of}`);
    this.limit = limit;
  }
}

export function enforceLimit(limit: LimitName, amount: number): void {
  if (amount > LIMITS[limit].most) throw new LimitError(limit);
}

export function limitExceeded(limit: LimitName, subject: Range): Diagnostic {
  const detail = `This needs ${new LimitError(limit).message}, which is the most that tfwalk takes. Make it smaller, or split it.`;
  return error('limit-exceeded', 'Limit exceeded', detail, subject);
}
