import { nullValue, objectValue, stringValue, tupleValue, UNKNOWN, type Value } from '../../../values/index.js';
import { isStackFile } from '../file-names.js';
import { dependencyOutputs } from './dependencies.js';
import { sectionsIn } from './document.js';
import type { EvaluatedFile } from './evaluated-file.js';
import { itemsOf, type EvaluatedBlock } from './field.js';
import {
  generateBlocksOf,
  inputsOf,
  lastField,
  namedBlocks,
  remoteStateOf,
  type Config,
  type Layer,
} from './layers.js';
import { objectOf } from './members.js';
import type { UnitReading } from './reading.js';
import { BLOCK_SCHEMAS, UNIT_SETTINGS } from './schema.js';

/** An object whose entries are worked out only when they are read, since one may depend on the file that reads another. */
export interface Parts {
  names(): Iterable<string>;
  get(name: string): Value | Parts | undefined;
}

export function wholeOf(parts: Value | Parts): Value {
  if (!('names' in parts)) return parts;
  return objectValue(new Map(Array.from(parts.names(), (name) => [name, wholeOf(parts.get(name) ?? UNKNOWN)])));
}

export function objectWith(attributes: Record<string, Value>): Value {
  return objectValue(new Map(Object.entries(attributes)));
}

/** What `read_terragrunt_config` gives. */
export function exposedConfig(config: Config): Value {
  if (!config.isWhole) return UNKNOWN;
  if (!isStackFile(config.own.path)) return wholeOf(exposedParts(config, config.layers));
  const locals = localsOf(config.own, config.reading);
  return objectWith({ local: locals, locals, unit: UNKNOWN, stack: UNKNOWN });
}

/** Some layers of a configuration as other files see them. The locals are those of its own file, or else of the last. */
export function exposedParts(config: Config, layers: readonly Layer[]): Parts {
  const { reading } = config;
  const file = (layers.find((layer) => layer.file === config.own) ?? layers.at(-1))?.file ?? config.own;
  const has = (type: string): boolean => layers.some((layer) => sectionsIn(layer.file.document, type).length > 0);
  const hasState =
    layers.some(({ file: { document } }) => document.attributes.has('remote_state')) || has('remote_state');
  const parts = new Map<string, () => Value>([
    ['locals', () => (file.locals.size > 0 || has('locals') ? localsOf(file, reading) : nullValue())],
    ['inputs', () => (lastField(layers, 'inputs') ? objectOf(inputsOf(layers, reading), reading) : nullValue())],
    [
      'dependency',
      () => byName(namedBlocks(layers, 'dependency').values(), (block) => exposedDependency(block, config)),
    ],
    ['dependencies', () => (has('dependencies') || has('dependency') ? exposedPaths(layers) : nullValue())],
    ['feature', () => byName(namedBlocks(layers, 'feature').values(), (block) => exposedBlock(block, 'feature'))],
    ['generate', () => exposedGenerate(layers, reading)],
    ...UNIT_SETTINGS.map((name) => [name, () => lastField(layers, name)?.value ?? UNKNOWN] as const),
  ]);
  if (hasState) parts.set('remote_state', () => exposedBlock(remoteStateOf(layers), 'remote_state'));
  if (has('terraform')) parts.set('terraform', () => exposedTerraform(layers));
  for (const type of ['exclude', 'errors', 'engine', 'catalog'].filter(has)) parts.set(type, () => UNKNOWN);
  return { names: () => parts.keys(), get: (name) => (file.document.isWhole ? parts.get(name)?.() : UNKNOWN) };
}

export function localsOf(file: EvaluatedFile, reading: UnitReading): Value {
  const fields = [...file.locals.keys()].flatMap((name) => file.local(name) ?? []);
  const members = { byName: new Map(fields.map((field) => [field.name, field])), isOpen: !file.document.isWhole };
  return objectOf(members, reading);
}

export function exposedDependency(block: EvaluatedBlock, config: Config): Value {
  return exposedBlock(block, 'dependency', {
    outputs: dependencyOutputs(block, config),
    inputs: UNKNOWN,
    skip: UNKNOWN,
  });
}

function exposedGenerate(layers: readonly Layer[], reading: UnitReading): Value {
  const { blocks, isOpen } = generateBlocksOf(layers, reading);
  return isOpen ? UNKNOWN : byName(blocks, (block) => exposedBlock(block, 'generate'));
}

function exposedTerraform(layers: readonly Layer[]): Value {
  const get: EvaluatedBlock['get'] = (name) => lastField(layers, name, 'terraform');
  const nested = ['extra_arguments', 'before_hook', 'after_hook', 'error_hook'].map((type) => {
    const blocks = namedBlocks(layers, type, 'terraform').values();
    return [type, byName(blocks, (block) => exposedBlock(block, type))] as const;
  });
  return exposedBlock({ name: '', get }, 'terraform', Object.fromEntries(nested));
}

function exposedPaths(layers: readonly Layer[]): Value {
  const lists = layers.flatMap(({ file }) => file.blocks('dependencies')).map((block) => itemsOf(block.get('paths')));
  // Terragrunt adds the paths of the dependency blocks, in an order of its own.
  const isKnown = !lists.includes(undefined) && namedBlocks(layers, 'dependency').size === 0;
  const paths = isKnown ? tupleValue(lists.flatMap((items) => items ?? []).map(({ value }) => value)) : UNKNOWN;
  return objectWith({ paths });
}

function exposedBlock(
  block: Omit<EvaluatedBlock, 'header'> | undefined,
  type: string,
  more: Record<string, Value> = {},
): Value {
  const schema = BLOCK_SCHEMAS.get(type);
  const names = typeof schema === 'object' ? [...schema.attributes.keys()] : [];
  const entries = new Map(names.map((name) => [name, block?.get(name)?.value ?? nullValue()]));
  if (block?.name) entries.set('name', stringValue(block.name));
  return objectValue(new Map([...entries, ...Object.entries(more)]));
}

function byName(blocks: Iterable<EvaluatedBlock>, expose: (block: EvaluatedBlock) => Value): Value {
  return objectValue(new Map(Array.from(blocks, (block) => [block.name, expose(block)])));
}
