import { error, warning, type Diagnostic } from './diagnostic.js';
import type { Range } from './source.js';

const MEBIBYTE = 1024 * 1024;

/** Bounds on untrusted input, set well above real use. docs/reference/limits.md lists them. */
export const LIMITS = {
  fileSize: { most: 16 * MEBIBYTE, of: 'bytes in one file' },
  punctuation: { most: 1_000_000, of: 'punctuation marks in one file' },
  yamlPunctuation: { most: 500_000, of: 'punctuation marks in one YAML text' },
  nesting: { most: 250, of: 'levels of nesting' },
  expressionDepth: { most: 2000, of: 'chained operations in one expression' },
  rootFiles: { most: 10_000, of: 'configuration files in one folder' },
  policyFiles: { most: 10_000, of: 'policy files in one source' },
  policyDeclarations: { most: 5000, of: 'blocks and locals in one policy file' },
  deployments: { most: 5000, of: 'deployments of one root' },
  moduleDepth: { most: 50, of: 'levels of module calls' },
  moduleCalls: { most: 10_000, of: 'module calls in one root' },
  declarations: { most: 200_000, of: 'declarations in one root, with those of each module call' },
  instances: { most: 1000, of: 'instances of one block' },
  comparedInstances: { most: 50_000, of: 'instances of one block in a comparison' },
  stringLength: { most: 16 * MEBIBYTE, of: 'characters in one string' },
  valueSize: { most: 2_000_000, of: 'elements in one value' },
  evaluationSteps: { most: 10_000_000, of: 'steps of work in one expression' },
  walkSteps: { most: 20_000_000, of: 'steps of work in one pass over a root' },
  templateDepth: { most: 64, of: 'levels of templates calling templates' },
  configFiles: { most: 1000, of: 'Terragrunt files read by one unit' },
  configDepth: { most: 50, of: 'levels of Terragrunt files reading or nesting each other' },
  stackComponents: { most: 10_000, of: 'units and stacks in one Terragrunt stack' },
  searchedPaths: { most: 100_000, of: 'paths in one search for files' },
  findings: { most: 2000, of: 'findings in one root' },
  planSize: { most: 128 * MEBIBYTE, of: 'characters in one JSON plan' },
  archiveSize: { most: 4096 * MEBIBYTE, of: 'unpacked bytes in one archive' },
  archiveEntries: { most: 200_000, of: 'entries in one archive' },
} as const;

export type LimitName = keyof typeof LIMITS;

/** `more than 1,000 instances of one block`. */
export function describeLimit(limit: LimitName): string {
  const { most, of } = LIMITS[limit];
  // `toLocaleString` would load the locale data, which takes a tenth of a warm run.
  return `more than ${String(most).replace(/\B(?=(\d{3})+$)/g, ',')} ${of}`;
}

/** Thrown from code that has no range at hand. Whoever catches it reports `limitExceeded`. */
export class LimitError extends Error {
  readonly limit: LimitName;

  constructor(limit: LimitName) {
    super(describeLimit(limit));
    this.limit = limit;
  }
}

export function enforceLimit(limit: LimitName, amount: number): void {
  if (amount > LIMITS[limit].most) throw new LimitError(limit);
}

/** Tells before parsing whether the syntax tree would fill the memory: it has about one node per punctuation mark. */
export function hasTooMuchPunctuation(limit: 'punctuation' | 'yamlPunctuation', text: string): boolean {
  const { most } = LIMITS[limit];
  return text.length > most && text.replace(/[^!%&(*+,./:<=>?[{|-]+/g, '').length > most;
}

export function limitExceeded(limit: LimitName, subject: Range): Diagnostic {
  const detail = `This needs ${describeLimit(limit)}, which is the most that tfwalk takes. Make it smaller, or split it.`;
  // Code that is merely slow to evaluate is still valid, so it gets a warning and the run is left incomplete.
  const isWorkLimit = limit === 'evaluationSteps' || limit === 'walkSteps';
  if (isWorkLimit) return warning('limit-exceeded', 'Limit exceeded', detail, subject, { cause: 'work-limit' });
  return error('limit-exceeded', 'Limit exceeded', detail, subject);
}
