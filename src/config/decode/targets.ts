import { spanning, textOf, type Diagnostic, type Range } from '../../diagnostics/index.js';
import type { Expression, Step } from '../../hcl/index.js';
import { num } from '../../values/index.js';
import type { Dialect } from '../dialect/dialect.js';
import { invalidModuleStep, invalidResourceAddress, keyInAddress } from '../messages/targets.js';
import type { ResourceMode, Target } from '../model.js';
import { isInstanceKey, resourceAddress } from '../references.js';
import type { Decoding } from './decoding.js';
import { decodeTraversal } from './static-forms.js';

/** One name or one key of an address. */
interface Segment {
  readonly name?: string;
  readonly key?: Expression;
  readonly range: Range;
}

/** An address stands either for instances, and so may have keys, or for a whole block. */
type AddressKind = 'instance' | 'block';

const RESERVED_WORDS = new Set([
  'count',
  'each',
  'local',
  'module',
  'path',
  'self',
  'terraform',
  'var',
  'template',
  'lazy',
  'arg',
]);

function segmentOf(step: Step): Segment {
  const { range } = step;
  return step.kind === 'attribute'
    ? { name: step.name, range }
    : { key: { kind: 'literal', value: step.key, range }, range };
}

/** Undefined when the expression is anything but names and keys. */
export function segmentsOf(expression: Expression): Segment[] | undefined {
  switch (expression.kind) {
    case 'traversal':
      return [{ name: expression.root, range: expression.rootRange }, ...expression.steps.map(segmentOf)];
    case 'selection':
      return segmentsOf(expression.source)?.concat(expression.steps.map(segmentOf));
    case 'index':
      return segmentsOf(expression.collection)?.concat({ key: expression.key, range: expression.bracketRange });
    default:
      return undefined;
  }
}

/** An address with no computed keys. */
export function decodeTarget(
  expression: Expression | undefined,
  kind: AddressKind,
  decoding: Decoding,
): Target | undefined {
  const traversal = expression && decodeTraversal(expression, decoding.diagnostics);
  const segments = traversal && segmentsOf(traversal);
  return segments && parseTarget(segments, traversal.range, kind, decoding);
}

export function parseTarget(
  segments: readonly Segment[],
  range: Range,
  kind: AddressKind,
  { diagnostics, dialect }: Decoding,
): Target | undefined {
  const parsed = parseSegments(segments, kind, dialect);
  if ('modules' in parsed) return { ...parsed, range };
  diagnostics.push(parsed);
  return undefined;
}

function parseSegments(
  segments: readonly Segment[],
  kind: AddressKind,
  dialect: Dialect,
): Omit<Target, 'range'> | Diagnostic {
  const modules: Target['modules'][number][] = [];
  let rest = segments;
  while (rest[0]?.name === 'module') {
    const [, call, next] = rest;
    if (call?.name === undefined) return invalidModuleStep((call ?? rest[0]).range);
    const index = next?.key && next;
    const problem = moduleKeyProblem(index, kind, dialect);
    if (problem) return problem;
    modules.push({ name: call.name, key: index?.key });
    rest = rest.slice(index ? 3 : 2);
  }
  const [first] = rest;
  if (!first) return { modules, resource: undefined };
  const resource = first.key ? invalidModuleStep(first.range) : parseResource(first, rest, kind, dialect);
  return 'address' in resource ? { modules, resource } : resource;
}

function hasUsableKey({ key }: Segment): boolean {
  return key !== undefined && (key.kind !== 'literal' || isInstanceKey(key.value));
}

function moduleKeyProblem(index: Segment | undefined, kind: AddressKind, dialect: Dialect): Diagnostic | undefined {
  if (!index) return undefined;
  if (kind === 'block') return keyInAddress(dialect.titles.moduleKeyInAddress, index.range);
  return hasUsableKey(index) ? undefined : invalidModuleStep(index.range);
}

function parseResource(
  first: Segment,
  segments: readonly Segment[],
  kind: AddressKind,
  dialect: Dialect,
): NonNullable<Target['resource']> | Diagnostic {
  const prefix = (kind === 'block' ? dialect.removedPrefixes : dialect.addressPrefixes).find(
    (word) => word === first.name,
  );
  const [type = first, name, index, surplus] = segments.slice(prefix === undefined ? 0 : 1);
  const isReserved =
    kind === 'instance' && dialect.reservesAddressWords && !prefix && RESERVED_WORDS.has(type.name ?? '');
  if (!name || type.name === undefined || isReserved) return invalidResourceAddress(type.range);
  if (name.name === undefined) return invalidResourceAddress(name.range);
  if (index && kind === 'block') {
    return keyInAddress(dialect.titles.resourceKeyInAddress, spanning(index.range, (surplus ?? index).range));
  }
  if (index && (surplus || !hasUsableKey(index))) return invalidResourceAddress((surplus ?? index).range);
  const mode: ResourceMode = prefix === 'data' || prefix === 'ephemeral' ? prefix : 'managed';
  return { mode, type: type.name, address: resourceAddress(mode, type.name, name.name), key: index?.key };
}

function keyText(key: Expression | undefined): string {
  if (key?.kind !== 'literal') return key ? `[${textOf(key.range)}]` : '';
  const { value } = key;
  return `[${value.kind === 'number' ? num.format(value.value) : JSON.stringify(value.kind === 'string' ? value.value : null)}]`;
}

/** `module.a[0].aws_vpc.main`, or without its keys. */
export function targetText({ modules, resource }: Target, kind: AddressKind): string {
  const withKey = (text: string, key: Expression | undefined): string =>
    text + (kind === 'instance' ? keyText(key) : '');
  const steps = modules.map(({ name, key }) => withKey(`module.${name}`, key));
  return (resource ? [...steps, withKey(resource.address, resource.key)] : steps).join('.');
}

export function hasComputedKey({ modules, resource }: Target): boolean {
  return [...modules, resource].some((step) => step?.key !== undefined && step.key.kind !== 'literal');
}
