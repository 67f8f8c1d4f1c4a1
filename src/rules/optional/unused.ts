import { modulesOf, outermostRemote, providerKey, type Module } from '../../config/index.js';
import { contains, groupBy, textOf, type Range } from '../../diagnostics/index.js';
import { callsOf, traversalsOf, type Body, type Expression, type ParsedFile } from '../../hcl/index.js';
import { defineRule } from '../rule.js';

interface Declaration {
  readonly noun: string;
  /** As a reference writes it. */
  readonly address: string;
  readonly subject: Range;
  /** Where a reference to it does not count as a use. */
  readonly own?: readonly Range[];
}

interface Use {
  /** The parts of the reference: `['var', 'name']`. */
  readonly names: readonly string[];
  readonly range: Range;
}

/** By what is written, and not by what is evaluated: a branch that no deployment takes still counts as a use. */
export const unused = defineRule({
  code: 'unused',
  topic: 'Checks that are off by default',
  meaning: 'Nothing reads this variable, local value, data source or provider alias; use it, or remove it.',
  reads: 'configuration',
  stage: 'validate',
  severity: 'warning',
  enabledBy: 'unused',
  check(configuration, report) {
    const nodes = modulesOf(configuration).filter((node) => !outermostRemote(node));
    const runByTests = new Set(configuration.testRoots.map(({ module }) => module));
    // A root with query files is there twice, and the copy that has them sees every use.
    for (const module of new Map(nodes.map(({ module }) => [module.directory, module])).values()) {
      const testers = runByTests.has(module) ? [module, configuration.root.module] : [module];
      const files = [...module.files, ...testers.flatMap((tester) => configuration.testFilesOf(tester))];
      // What could not be read may hold the use.
      if (files.some(({ hasSyntaxErrors }) => hasSyntaxErrors)) continue;
      const uses = usesIn(files);
      const providers = providersUsedIn(module, files);
      const isUsed = ({ address, own = [] }: Declaration): boolean =>
        uses.get(address)?.some((use) => !own.some((range) => contains(range, use.range))) ?? false;
      const idle = [
        ...valuesOf(module).filter((declaration) => !isUsed(declaration)),
        ...aliasesOf(module).filter(({ address }) => !providers.has(address)),
      ];
      for (const { noun, address, subject } of idle) {
        if (module.mayHaveLost(address.replace(/.*\./, ''))) continue;
        report({ summary: `Unused ${noun}`, detail: `Nothing in this module uses ${address}.`, subject });
      }
    }
  },
});

function valuesOf({ variables, locals, resources }: Module): Declaration[] {
  // One with conditions, or in a check block, is there to fail when it cannot be read or holds the wrong thing.
  const dataSources = [...resources.values()].filter(
    ({ mode, check, preconditions, postconditions }) =>
      mode === 'data' && check === undefined && preconditions.length + postconditions.length === 0,
  );
  return [
    ...[...variables.values()].map(({ name, header, rules }) => {
      const own = rules.flatMap(({ condition, message }) => [condition.range, message.range]);
      return { noun: 'variable', address: `var.${name}`, subject: header, own };
    }),
    ...[...locals].map(([name, { nameRange }]) => ({
      noun: 'local value',
      address: `local.${name}`,
      subject: nameRange,
    })),
    ...dataSources.map(({ address, header }) => ({ noun: 'data source', address, subject: header })),
  ];
}

function aliasesOf({ providerConfigs, requiredProviders }: Module): Declaration[] {
  const noun = 'provider alias';
  const configured = [...providerConfigs].filter(([, { alias }]) => alias !== undefined);
  return [
    ...configured.map(([address, { header }]) => ({ noun, address, subject: header })),
    ...[...requiredProviders.values()].flatMap(({ localName, configurationAliases, range }) =>
      configurationAliases
        .map((alias) => ({ noun, address: providerKey({ localName, alias }), subject: range }))
        .filter(({ address }) => !providerConfigs.has(address)),
    ),
  ];
}

function providersUsedIn({ resources, calls, imports }: Module, files: readonly ParsedFile[]): Set<string> {
  const references = [
    ...[...resources.values()].map(({ provider }) => provider),
    ...[...calls.values()].flatMap(({ providers = [] }) => providers.map(({ inParent }) => inParent)),
    ...imports.flatMap(({ provider }) => provider ?? []),
  ];
  // OpenTofu can call a function of one configuration: `provider::aws::west::arn_parse`.
  const called = files
    .flatMap(({ body }) => expressionsIn(body))
    .flatMap((expression) => callsOf(expression).map(({ name }) => name.split('::').slice(1, -1).join('.')));
  return new Set([...references.map(providerKey), ...called]);
}

/** The places that mention each address. Blocks that an override file replaces count, since that file may be absent. */
function usesIn(files: readonly ParsedFile[]): Map<string, Use[]> {
  const uses = files.flatMap(({ body }) => expressionsIn(body)).flatMap(usesInExpression);
  return groupBy(uses, ({ names }) => names.slice(0, names[0] === 'data' ? 3 : 2).join('.'));
}

function usesInExpression(expression: Expression): Use[] {
  const references = traversalsOf(expression).map(({ root, steps, range }) => ({
    names: [root, ...steps.map((step) => (step.kind === 'attribute' ? step.name : ''))],
    range,
  }));
  // JSON writes a reference in `depends_on` as a plain string, and so did early versions of the native syntax.
  const items = expression.kind === 'tuple' ? expression.items : [];
  return [...references, ...items.map(({ range }) => ({ names: textOf(range).split(/[.["]/).slice(1), range }))];
}

/** Every argument's expression. JSON does not tell blocks from objects, so there it is every value but an object. */
function expressionsIn(body: Body): Expression[] {
  if (body.kind === 'json') return valuesInJson(body.value);
  if (body.kind === 'overridden') return [body.base, body.override].flatMap(expressionsIn);
  const own = [...body.attributes.values()].map(({ expression }) => expression);
  return [...own, ...body.blocks.flatMap((block) => expressionsIn(block.body))];
}

function valuesInJson(value: Expression): Expression[] {
  if (value.kind === 'object') return value.items.flatMap((item) => [item.key, ...valuesInJson(item.value)]);
  return value.kind === 'tuple' ? [value, ...value.items.flatMap(valuesInJson)] : [value];
}
