import type { Range } from '../../diagnostics/index.js';
import {
  bodySchema,
  callsOf,
  readPartialBody,
  traversalsOf,
  traversalText,
  type Body,
  type BodySchema,
  type Expression,
} from '../../hcl/index.js';
import type { Module, Resource } from '../model.js';
import { OPENTOFU_RELEASES, TERRAFORM_RELEASES, type Feature } from './releases.js';

export interface FeatureUse {
  readonly feature: Feature;
  readonly range: Range;
}

const FEATURES = new Set([...TERRAFORM_RELEASES.keys(), ...OPENTOFU_RELEASES.keys()]);

/** The labels of the blocks that features name, where they have any. */
const LABELS = new Map<string, readonly string[]>([
  ...['resource', 'data', 'ephemeral', 'action'].map((type) => [type, ['type', 'name']] as const),
  ...['variable', 'output', 'module', 'provider', 'check', 'provisioner'].map((type) => [type, ['name']] as const),
]);

/** What to look for in a body, by the path that leads to it. The top of a file has an empty one. */
const SCHEMAS = schemasOf(FEATURES);

const STORE_SCHEMA = bodySchema({ blocks: { store: [], dynamic: ['type'] } });

/** Roots share modules, so each is searched only once. */
const usesByModule = new WeakMap<Module, readonly FeatureUse[]>();

/** The blocks, arguments, functions and symbols of a module that some release lacks, whichever tool it was decoded for. */
export function namedFeaturesOf(module: Module): readonly FeatureUse[] {
  const uses = usesByModule.get(module) ?? [
    ...module.files.flatMap(({ body }) => [
      ...inBody(body, []),
      ...Array.from(expressionsIn(body), inExpression).flat(),
    ]),
    ...[...module.resources.values()].flatMap((resource) => [...inResource(resource)]),
  ];
  usesByModule.set(module, uses);
  return uses;
}

/** Every expression that is not inside another, but for the arguments and blocks in `skipped`. A JSON file is one. */
export function* expressionsIn(body: Body, skipped?: ReadonlySet<string>): Generator<Expression> {
  if (body.kind === 'json') yield body.value;
  if (body.kind !== 'native') return;
  for (const { name, expression } of body.attributes.values()) if (!skipped?.has(name)) yield expression;
  for (const block of body.blocks) {
    if (!block.broken && !skipped?.has(block.type)) yield* expressionsIn(block.body, skipped);
  }
}

function* inBody(body: Body, path: readonly string[]): Generator<FeatureUse> {
  const schema = SCHEMAS.get(path.join('.'));
  if (!schema) return;
  const { attributes, blocks } = readPartialBody(body, schema, []);
  for (const { name, nameRange } of attributes.values()) {
    yield { feature: `argument ${[...path, name].join('.')}`, range: nameRange };
  }
  for (const { type, labels, header, body: inner, broken } of blocks) {
    const below = [...path, type === 'backend' ? (labels[0] ?? type) : type];
    const feature = `block ${below.join('.')}` as const;
    if (FEATURES.has(feature)) yield { feature, range: header };
    if (!broken) yield* inBody(inner, below);
  }
}

function* inResource({ mode, type, body, actionTriggers, preventDestroyWhen }: Resource): Generator<FeatureUse> {
  if (preventDestroyWhen) yield { feature: 'computed prevent_destroy', range: preventDestroyWhen.range };
  for (const { events, header } of actionTriggers) {
    if (events.some((event) => event.endsWith('_destroy'))) yield { feature: 'destroy event', range: header };
  }
  for (const block of type === 'terraform_data' ? readPartialBody(body, STORE_SCHEMA, []).blocks : []) {
    if ((block.labels[0] ?? block.type) === 'store') yield { feature: 'terraform_data store', range: block.header };
  }
  for (const { root, range } of mode === 'action' ? [...expressionsIn(body)].flatMap(traversalsOf) : []) {
    if (root === 'caller') yield { feature: 'caller', range };
  }
}

function inExpression(expression: Expression): FeatureUse[] {
  const uses: FeatureUse[] = [];
  for (const { name, nameRange } of callsOf(expression)) {
    const feature = name.startsWith('provider::') ? 'provider function' : (`function ${name}` as const);
    if (FEATURES.has(feature)) uses.push({ feature, range: nameRange });
  }
  for (const traversal of traversalsOf(expression)) {
    const text = traversal.root === 'tofu' || traversal.root === 'terraform' ? traversalText(traversal) : '';
    if (text === 'tofu.workspace' || text === 'terraform.applying') {
      uses.push({ feature: text, range: traversal.range });
    }
  }
  return uses;
}

function schemasOf(features: Iterable<Feature>): Map<string, BodySchema> {
  const outlines = new Map<string, { optional: string[]; blocks: Record<string, readonly string[]> }>();
  for (const feature of features) {
    const [, kind, dotted = ''] = /^(block|argument) (.*)$/.exec(feature) ?? [];
    const path = kind === undefined ? [] : dotted.split('.');
    path.forEach((name, depth) => {
      const above = path.slice(0, depth).join('.');
      const outline = outlines.get(above) ?? { optional: [], blocks: {} };
      outlines.set(above, outline);
      if (kind === 'argument' && depth === path.length - 1) outline.optional.push(name);
      else outline.blocks[name] = LABELS.get(name) ?? [];
      if (above === 'terraform') outline.blocks.backend = ['type'];
    });
  }
  return new Map(Array.from(outlines, ([path, outline]) => [path, bodySchema(outline)]));
}
