import {
  expressionsIn,
  isComputedExpression,
  namedFeaturesOf,
  type Feature,
  type FeatureUse,
  type Module,
} from '../../config/index.js';
import { contains, type Range } from '../../diagnostics/index.js';
import { callsOf, evaluateConstant, traversalsOf, traversalText, type Body, type Expression } from '../../hcl/index.js';
import { compareStrings, num } from '../../values/index.js';
import { shortCircuitsIn } from './short-circuits.js';

/** What Terraform asked of a validation's message before 1.2. */
const SENTENCE = /^(?!\p{Ll}).*[.?!]$/su;

/** Many roots may call one module. */
const known = new WeakMap<Module, readonly FeatureUse[]>();

/** Everything in a module that some release lacks, in the order of its files. */
export function featuresOf(module: Module): readonly FeatureUse[] {
  const features = known.get(module) ?? findFeatures(module);
  known.set(module, features);
  return features;
}

function findFeatures(module: Module): FeatureUse[] {
  const expressions = module.files.flatMap(({ body }) => [...expressionsIn(body)]);
  const calls = expressions.flatMap(callsOf);
  const attempts = calls.filter(({ name }) => name === 'try' || name === 'can');
  // An old release fails there too, but the failure is caught. Only a provider's function does not even parse.
  const isCaught = ({ feature, range }: FeatureUse): boolean =>
    feature !== 'provider function' && attempts.some((attempt) => contains(attempt.range, range));
  const negative = calls.filter(({ name, args: [, index] }) => name === 'element' && index && isNegative(index));
  const optional = calls.filter(({ name }) => name === 'optional');
  const shortCircuits = expressions.flatMap((expression) => shortCircuitsIn(expression, module));
  return [
    ...namedFeaturesOf(module),
    ...inDeclarations(module),
    ...uses('optional attribute', optional),
    ...uses('negative element index', negative),
    ...uses('short circuit', shortCircuits),
  ]
    .filter((use) => !isCaught(use))
    .sort((a, b) => compareStrings(a.range.file.path, b.range.file.path) || a.range.start - b.range.start);
}

function uses(feature: Feature, places: readonly { readonly range: Range }[]): FeatureUse[] {
  return places.map(({ range }) => ({ feature, range }));
}

function inDeclarations(module: Module): FeatureUse[] {
  const { variables, calls, imports, moves, requiredProviders } = module;
  const resources = [...module.resources.values()].filter(({ mode }) => mode === 'managed');
  const messages = [...variables.values()].flatMap(({ rules }) => rules.map(({ message }) => message));
  const otherReferences = [...variables.values()].flatMap(({ name, rules }) =>
    rules
      .flatMap(({ condition, message }) => [...traversalsOf(condition), ...traversalsOf(message)])
      .filter(({ root, steps }) => traversalText({ root, steps: steps.slice(0, 1) }) !== `var.${name}`),
  );
  const sources = [...calls.values()].flatMap(({ source, version }) =>
    [source ?? [], version?.expression ?? []].flat(),
  );
  const importIds = imports.flatMap(({ id, forEach }) => (id && !forEach ? id : []));
  const retyped = moves.filter(({ from, to }) => from.resource?.type !== to.resource?.type).map(({ to }) => to);
  const aliased = [...requiredProviders.values()].filter((each) => each.configurationAliases.length > 0);
  const underscored = [...requiredProviders.values()].filter(({ address }) => address.includes('_'));
  const builtIn = resources.flatMap(({ type, typeRange }) => (type === 'terraform_data' ? { range: typeRange } : []));
  const writeOnly = resources.flatMap(({ body }) => writeOnlyArguments(body, module));
  return [
    ...uses('computed error message', messages.filter(isComputedExpression)),
    ...uses('free error message', messages.filter(isNoSentence)),
    ...uses('validation with other references', otherReferences),
    ...uses('computed import id', importIds.filter(isComputedExpression)),
    ...uses('computed module source', sources.filter(isComputedExpression)),
    ...uses('move to another type', retyped),
    ...uses('configuration aliases', aliased),
    ...uses('underscore in a namespace', underscored),
    ...uses('terraform_data resource', builtIn),
    ...uses('write-only argument', writeOnly),
  ];
}

function isNoSentence(message: Expression): boolean {
  const value = evaluateConstant(message, []);
  return value.kind === 'string' && !SENTENCE.test(value.value.trim());
}

function isNegative(index: Expression): boolean {
  const value = evaluateConstant(index, []);
  return value.kind === 'number' && num.toFloat(value.value) < 0;
}

/** Providers end their names in `_wo`. An old release refuses one only when it has a value. */
function writeOnlyArguments(body: Body, module: Module): { readonly range: Range }[] {
  if (body.kind !== 'native') return [];
  const own = [...body.attributes.values()].filter(
    ({ name, expression }) => name.endsWith('_wo') && hasValue(expression, module),
  );
  const nested = body.blocks
    .filter(({ type }) => type !== 'dynamic')
    .flatMap((block) => writeOnlyArguments(block.body, module));
  return [...own.map(({ nameRange }) => ({ range: nameRange })), ...nested];
}

function hasValue(expression: Expression, { variables }: Module): boolean {
  if (expression.kind === 'call') return !['try', 'lookup', 'one'].includes(expression.name);
  if (expression.kind !== 'traversal') return ['template', 'object', 'tuple'].includes(expression.kind);
  const [step, further] = expression.steps;
  const variable =
    expression.root === 'var' && step?.kind === 'attribute' && !further ? variables.get(step.name) : undefined;
  return variable
    ? variable.default?.value.kind !== 'null'
    : !['var', 'local', 'each', 'module'].includes(expression.root);
}
