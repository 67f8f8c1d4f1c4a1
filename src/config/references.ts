import { spanning, type Diagnostics, type Range } from '../diagnostics/index.js';
import { traversalsOf, type Expression, type Step, type Traversal } from '../hcl/index.js';
import { num, type Value } from '../values/index.js';
import type { Dialect } from './dialect/dialect.js';
import { bareName, incompleteReference, invalidInstanceKey, reservedSymbol } from './messages/references.js';
import type { ResourceMode } from './model.js';

interface ReferenceBase {
  /** Of the address. For a resource or module it covers the instance key, and for a module the output's name. */
  readonly range: Range;
  /** The steps after the name. For a resource or module they start with the instance key, if there is one. */
  readonly rest: readonly Step[];
}

export interface NamedReference extends ReferenceBase {
  readonly kind: 'variable' | 'local' | 'count' | 'each' | 'path' | 'terraform';
  readonly name: string;
  /** `var.name`. */
  readonly address: string;
}

/** To the instance that an expression belongs to, or in an action to the one that triggers it. */
interface SelfReference extends ReferenceBase {
  readonly kind: 'self';
  readonly word: 'self' | 'caller';
}

export interface ResourceReference extends ReferenceBase {
  readonly kind: 'resource';
  readonly mode: ResourceMode;
  readonly type: string;
  readonly name: string;
  readonly address: string;
}

export interface ModuleReference extends ReferenceBase {
  readonly kind: 'module';
  readonly name: string;
  /** Of the call: `module.name`. */
  readonly address: string;
}

export type Reference = NamedReference | SelfReference | ResourceReference | ModuleReference;

export function resourceAddress(mode: ResourceMode, type: string, name: string): string {
  return mode === 'managed' ? `${type}.${name}` : `${mode}.${type}.${name}`;
}

export function isInstanceKey(key: Value): boolean {
  return key.kind === 'string' || (key.kind === 'number' && num.isInteger(key.value));
}

/** The references of an expression that are well formed. The others are reported. */
export function referencesIn(expression: Expression, diagnostics: Diagnostics, dialect: Dialect): Reference[] {
  return traversalsOf(expression).flatMap((traversal) => parseReference(traversal, diagnostics, dialect) ?? []);
}

/** What a traversal refers to, by its shape alone. Whether that is declared is for the caller to say. */
export function parseReference(
  traversal: Traversal,
  diagnostics: Diagnostics,
  dialect: Dialect,
): Reference | undefined {
  const { root } = traversal;
  switch (root) {
    case 'var':
      return parseNamed('variable', traversal, diagnostics);
    case 'local':
    case 'count':
    case 'each':
    case 'path':
    case 'terraform':
      return parseNamed(root, traversal, diagnostics);
    case 'self':
      return { kind: 'self', word: root, range: traversal.rootRange, rest: traversal.steps };
    case 'module':
      return parseModule(traversal, diagnostics);
    case 'resource':
      return parsePrefixedResource('managed', traversal, diagnostics);
    case 'data':
    case 'ephemeral':
      return parsePrefixedResource(root, traversal, diagnostics);
    case 'template':
    case 'lazy':
    case 'arg':
      diagnostics.push(reservedSymbol(root, traversal.rootRange));
      return undefined;
    default:
      if (root === 'tofu' && dialect.hasTofuSymbol) return parseNamed('terraform', traversal, diagnostics);
      if (root === 'caller' && dialect.hasActions) {
        return { kind: 'self', word: root, range: traversal.rootRange, rest: traversal.steps };
      }
      if (root === 'list' && dialect.readsQueryFiles && traversal.steps.length > 1) {
        return parsePrefixedResource(root, traversal, diagnostics);
      }
      if (root === 'action' && dialect.hasActions) return parsePrefixedResource(root, traversal, diagnostics);
      return parseResource('managed', root, traversal.steps, traversal, diagnostics);
  }
}

function parseNamed<Kind extends string>(
  kind: Kind,
  { root, rootRange, steps }: Traversal,
  diagnostics: Diagnostics,
): (Omit<NamedReference, 'kind'> & { readonly kind: Kind }) | undefined {
  const first = steps[0];
  if (first?.kind !== 'attribute') {
    diagnostics.push(incompleteReference(`${root}.NAME`, first?.range ?? rootRange));
    return undefined;
  }
  const { name } = first;
  return { kind, name, address: `${root}.${name}`, range: spanning(rootRange, first.range), rest: steps.slice(1) };
}

function parseModule(traversal: Traversal, diagnostics: Diagnostics): ModuleReference | undefined {
  const call = parseNamed('module', traversal, diagnostics);
  if (!call) return undefined;
  const first = call.rest[0];
  const second = call.rest[1];
  if (!first) return call;
  if (!hasValidKey(first, diagnostics)) return undefined;
  const last = first.kind === 'index' && second ? second : first;
  if (last !== first && last.kind === 'index') {
    diagnostics.push(incompleteReference(`module.${call.name}[KEY].OUTPUT`, last.range));
    return undefined;
  }
  return { ...call, range: spanning(call.range, last.range) };
}

function parsePrefixedResource(
  mode: ResourceMode,
  traversal: Traversal,
  diagnostics: Diagnostics,
): ResourceReference | undefined {
  const [type, ...steps] = traversal.steps;
  if (type?.kind === 'attribute' && steps.length > 0) {
    return parseResource(mode, type.name, steps, traversal, diagnostics);
  }
  const subject = type && steps.length > 0 ? type.range : traversal.range;
  diagnostics.push(incompleteReference(`${traversal.root}.TYPE.NAME`, subject));
  return undefined;
}

function parseResource(
  mode: ResourceMode,
  type: string,
  steps: readonly Step[],
  traversal: Traversal,
  diagnostics: Diagnostics,
): ResourceReference | undefined {
  const name = steps[0];
  const rest = steps.slice(1);
  if (name?.kind !== 'attribute') {
    const form = resourceAddress(mode, type, 'NAME');
    diagnostics.push(name ? incompleteReference(form, name.range) : bareName(type, traversal.range));
    return undefined;
  }
  const key = rest[0]?.kind === 'index' ? rest[0] : undefined;
  if (key && !hasValidKey(key, diagnostics)) return undefined;
  const range = spanning(traversal.rootRange, (key ?? name).range);
  return {
    kind: 'resource',
    mode,
    type,
    name: name.name,
    address: resourceAddress(mode, type, name.name),
    range,
    rest,
  };
}

function hasValidKey(step: Step, diagnostics: Diagnostics): boolean {
  if (step.kind === 'attribute' || isInstanceKey(step.key)) return true;
  diagnostics.push(invalidInstanceKey(step.range));
  return false;
}
