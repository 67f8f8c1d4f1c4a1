import type { Range } from '../diagnostics/index.js';

export interface Version {
  /** As many as were written: `1.2` has two. */
  readonly numbers: readonly number[];
  /** What follows the dash, or empty. */
  readonly prerelease: string;
}

/** Providers, modules and `required_version` read the same operators in slightly different ways. */
export type ConstraintFlavour = 'provider' | 'module' | 'required_version';

/** One of the comma-separated parts of a version constraint. */
export interface VersionConstraint {
  readonly flavour: ConstraintFlavour;
  /** `=` when none is written. */
  readonly operator: string;
  readonly version: Version;
}

const VERSION = /^v?(\d+(?:\.\d+)*)(?:(?:-|(?=[A-Za-z~]))([\w~-]+(?:\.[\w~-]+)*))?(?:\+[\w~.-]+)?$/;
const CONSTRAINT = /^(!=|>=|<=|~>|[=><]|)\s*(\S+)$/;
/** Stricter than the other flavours: no `v`, three numbers at most, and one space at most after the operator. */
const PROVIDER_CONSTRAINT = /^[!=<>~]* ?\d+(?:\.\d+){0,2}(?:[-+]\S+)?$/;
const DIGITS = /^\d+$/;

export function parseVersion(text: string): Version | undefined {
  const [, numbers, prerelease = ''] = VERSION.exec(text) ?? [];
  return numbers === undefined ? undefined : { numbers: numbers.split('.').map(Number), prerelease };
}

/** Negative when `left` is the older. */
export function compareVersions(left: Version, right: Version): number {
  for (let at = 0; at < Math.max(left.numbers.length, right.numbers.length); at++) {
    const difference = (left.numbers[at] ?? 0) - (right.numbers[at] ?? 0);
    if (difference !== 0) return difference;
  }
  if (left.prerelease === '' || right.prerelease === '') return right.prerelease.length - left.prerelease.length;
  return comparePrereleases(left.prerelease.split('.'), right.prerelease.split('.'));
}

function comparePrereleases(left: readonly string[], right: readonly string[]): number {
  for (const [at, part] of left.entries()) {
    const other = right[at];
    if (other === undefined) return 1;
    if (part === other) continue;
    if (DIGITS.test(part) && DIGITS.test(other)) return Number(part) - Number(other);
    return part < other ? -1 : 1;
  }
  return left.length - right.length;
}

/** Undefined when the text is not a constraint of that flavour. Lists from several places are simply concatenated. */
export function parseConstraints(text: string, flavour: ConstraintFlavour): VersionConstraint[] | undefined {
  const constraints: VersionConstraint[] = [];
  for (const part of text.split(',').map((written) => written.trim())) {
    const [, operator = '', versionText = ''] = CONSTRAINT.exec(part) ?? [];
    const version = parseVersion(versionText);
    if (!version || (flavour === 'provider' && !PROVIDER_CONSTRAINT.test(part))) return undefined;
    constraints.push({ flavour, operator: operator || '=', version });
  }
  return constraints;
}

/** `required_version` may not name one. */
export function namesPrerelease(constraints: readonly VersionConstraint[]): boolean {
  return constraints.some(({ version }) => version.prerelease !== '');
}

/** A prerelease of a provider or module must be asked for exactly. One of the tool itself counts as its release. */
export function allowsVersion(constraints: readonly VersionConstraint[], version: Version): boolean {
  if (constraints[0]?.flavour === 'required_version') {
    return constraints.every((constraint) => holds(constraint, { ...version, prerelease: '' }));
  }
  if (version.prerelease !== '' && !constraints.some(({ operator }) => operator === '=')) return false;
  return constraints.every((constraint) => holds(constraint, version));
}

/** False for a text that is not a version. */
export function allowsVersionText(constraints: readonly VersionConstraint[], text: string): boolean {
  const version = parseVersion(text);
  return version !== undefined && allowsVersion(constraints, version);
}

function holds(constraint: VersionConstraint, version: Version): boolean {
  const order = compareVersions(version, constraint.version);
  if (constraint.operator === '!=') return order !== 0;
  if (constraint.operator === '~>') {
    return order >= 0 && fixedNumbers(constraint).every((number, at) => (version.numbers[at] ?? 0) === number);
  }
  return constraint.operator.includes(order < 0 ? '<' : order > 0 ? '>' : '=');
}

/** `~>` lets only the last number grow. So `~> 1` fixes nothing, except for a provider, where it means `~> 1.0`. */
function fixedNumbers({ flavour, version: { numbers } }: VersionConstraint): readonly number[] {
  return flavour === 'provider' && numbers.length === 1 ? numbers : numbers.slice(0, -1);
}

/** Texts that are not versions are passed over. */
export function newestAllowed(texts: Iterable<string>, constraints: readonly VersionConstraint[]): string | undefined {
  let newest: { text: string; version: Version } | undefined;
  for (const text of texts) {
    const version = parseVersion(text);
    if (!version || !allowsVersion(constraints, version)) continue;
    if (!newest || compareVersions(version, newest.version) > 0) newest = { text, version };
  }
  return newest?.text;
}

/** The oldest version that meets them all, if any does. It can only be `from`, one that they name, or the next patch. */
export function lowestAllowed(
  constraints: readonly VersionConstraint[],
  from: Version = { numbers: [0], prerelease: '' },
): Version | undefined {
  const candidates = constraints.flatMap(({ version }): Version[] => {
    const [major = 0, minor = 0, patch = 0] = version.numbers;
    return [version, { ...version, prerelease: '' }, { numbers: [major, minor, patch + 1], prerelease: '' }];
  });
  return [from, ...candidates]
    .filter((version) => compareVersions(version, from) >= 0)
    .sort(compareVersions)
    .find((version) => allowsVersion(constraints, version));
}

export function areSatisfiable(constraints: readonly VersionConstraint[]): boolean {
  return lowestAllowed(constraints) !== undefined;
}

/** With three numbers: `1.5.0`. */
export function versionText({ numbers: [major = 0, minor = 0, patch = 0] }: Version): string {
  return `${major}.${minor}.${patch}`;
}

/** Texts that are not versions are dropped. */
export function oldestFirst(texts: readonly string[]): string[] {
  const releases = texts.flatMap((text) => {
    const version = parseVersion(text);
    return version === undefined ? [] : [{ text, version }];
  });
  return releases.sort((a, b) => compareVersions(a.version, b.version)).map(({ text }) => text);
}

export interface PinnedVersion {
  readonly text: string;
  /** Where a version file says so. */
  readonly range?: Range;
}
