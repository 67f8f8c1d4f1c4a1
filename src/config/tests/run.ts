import type { Diagnostics, Range } from '../../diagnostics/index.js';
import {
  bodySchema,
  readAttributes,
  readBody,
  type Attribute,
  type Block,
  type Content,
  type Traversal,
} from '../../hcl/index.js';
import { decodeBool, decodeConstraint, decodeString } from '../decode/constants.js';
import { blocksOf, checkName, labelOf, onlyIf, perDialect, soleBlock, type Decoding } from '../decode/decoding.js';
import { decodePassedProviders } from '../decode/provider-reference.js';
import { decodeRules } from '../decode/rules.js';
import { decodeKeyword, decodeReferenceList } from '../decode/static-forms.js';
import { decodeTarget } from '../decode/targets.js';
import { decodeModuleSource, type Origin } from '../load/early-checks.js';
import { invalidSource } from '../messages/modules.js';
import {
  experimentalInTest,
  notCheckable,
  refreshOnlyWithoutRefresh,
  runModuleWithoutSource,
} from '../messages/test-files.js';
import type { PassedProvider, ConditionBlock, Target } from '../model.js';
import { parseReference } from '../references.js';
import { decodeOverrides, OVERRIDE_BLOCKS, type Override } from './overrides.js';

export interface RunBlock {
  readonly name: string;
  readonly nameRange: Range;
  readonly header: Range;
  readonly command: 'plan' | 'apply';
  readonly stateKey: string | undefined;
  /** The module that it runs: the root unless it has a `module` block, and undefined if that block is wrong. */
  readonly module: Origin | 'root' | undefined;
  readonly providers: readonly PassedProvider[];
  readonly overrides: readonly Override[];
  readonly variables: ReadonlyMap<string, Attribute>;
  readonly assertions: readonly ConditionBlock[];
  readonly expectedFailures: readonly Traversal[];
  readonly options: PlanOptions;
}

export interface PlanOptions {
  readonly isRefreshOnly: boolean;
  readonly replace: readonly Target[];
  readonly target: readonly Target[];
}

const NO_OPTIONS: PlanOptions = { isRefreshOnly: false, replace: [], target: [] };

const runSchema = perDialect(({ testFiles: { hasExtensions } }) =>
  bodySchema({
    optional: [
      'command',
      'providers',
      'expect_failures',
      ...onlyIf(hasExtensions, 'state_key', 'parallel', 'skip_cleanup'),
    ],
    blocks: {
      plan_options: [],
      assert: [],
      variables: [],
      module: [],
      ...OVERRIDE_BLOCKS,
      ...(hasExtensions && { backend: ['name'] }),
    },
  }),
);
const PLAN_OPTIONS_SCHEMA = bodySchema({ optional: ['mode', 'refresh', 'replace', 'target'] });
const MODULE_SCHEMA = bodySchema({ optional: ['source', 'version'] });

export function decodeRun(block: Block, decoding: Decoding): RunBlock {
  const { diagnostics, dialect } = decoding;
  const content = readBody(block.body, runSchema(dialect), diagnostics);
  const { attributes } = content;
  const label = labelOf(block);
  checkName(label, 'Invalid run block name', diagnostics);
  const command = decodeKeyword(
    attributes.get('command')?.expression,
    ['apply', 'plan'],
    'Invalid "command" keyword',
    diagnostics,
  );
  const stateKey = decodeString(attributes.get('state_key'), decoding);
  checkScheduling(content, decoding);
  const variables = decodeVariablesBlock(content, diagnostics);
  const assertions = decodeRules(blocksOf(content, 'assert'), decoding);
  const expectedFailures = decodeReferenceList(attributes.get('expect_failures'), diagnostics);
  for (const failure of expectedFailures) checkExpectedFailure(failure, decoding);
  const options = soleBlock(content, 'plan_options', 'Multiple "plan_options" blocks', diagnostics);
  const module = soleBlock(content, 'module', 'Multiple "module" blocks', diagnostics);
  const providers = attributes.get('providers');
  return {
    name: label.text,
    nameRange: label.range,
    header: block.header,
    command: command ?? 'apply',
    ...{ stateKey, variables, assertions, expectedFailures },
    options: options ? decodePlanOptions(options, decoding) : NO_OPTIONS,
    module: module ? decodeRunModule(module, decoding) : 'root',
    providers: providers ? decodePassedProviders(providers, decoding).passed : [],
    overrides: decodeOverrides(content, decoding),
  };
}

/** What a `run` block shares with the `test` block, and what only experimental builds allow. */
export function checkScheduling(content: Content, decoding: Decoding): void {
  const { diagnostics } = decoding;
  decodeBool(content.attributes.get('parallel'), decoding);
  const skipCleanup = content.attributes.get('skip_cleanup');
  if (skipCleanup) diagnostics.push(experimentalInTest('Invalid attribute', skipCleanup.name, skipCleanup.nameRange));
  for (const { type, header } of blocksOf(content, 'backend')) {
    diagnostics.push(experimentalInTest('Invalid block', type, header));
  }
}

export function decodeVariablesBlock(content: Content, diagnostics: Diagnostics): ReadonlyMap<string, Attribute> {
  const block = soleBlock(content, 'variables', 'Multiple "variables" blocks', diagnostics);
  return block ? readAttributes(block.body, diagnostics) : new Map();
}

function checkExpectedFailure(traversal: Traversal, { diagnostics, dialect }: Decoding): void {
  // Only tests can refer to outputs and checks, which are named as variables are.
  const isTestOnly = traversal.root === 'output' || traversal.root === 'check';
  const reference = parseReference(isTestOnly ? { ...traversal, root: 'var' } : traversal, diagnostics, dialect);
  if (!reference) return;
  const isRun = traversal.root === 'run' && dialect.testFiles.hasExtensions;
  if (isRun || (reference.kind !== 'variable' && reference.kind !== 'resource')) {
    diagnostics.push(notCheckable(reference.range));
  }
}

function decodePlanOptions({ body }: Block, decoding: Decoding): PlanOptions {
  const { diagnostics } = decoding;
  const { attributes } = readBody(body, PLAN_OPTIONS_SCHEMA, diagnostics);
  const mode = decodeKeyword(
    attributes.get('mode')?.expression,
    ['normal', 'refresh-only'],
    'Invalid "mode" keyword',
    diagnostics,
  );
  const refresh = attributes.get('refresh');
  if (refresh && decodeBool(refresh, decoding) === false && mode === 'refresh-only') {
    diagnostics.push(refreshOnlyWithoutRefresh(refresh.range));
  }
  // What is no address fails only when the run starts, so it is no mistake of the file.
  const targetsOf = (name: string): Target[] =>
    decodeReferenceList(attributes.get(name), diagnostics).flatMap(
      (traversal) => decodeTarget(traversal, 'instance', { ...decoding, diagnostics: [] }) ?? [],
    );
  return { isRefreshOnly: mode === 'refresh-only', replace: targetsOf('replace'), target: targetsOf('target') };
}

function decodeRunModule({ body, header }: Block, decoding: Decoding): Origin | undefined {
  const { diagnostics, dialect } = decoding;
  const { attributes } = readBody(body, MODULE_SCHEMA, diagnostics);
  const before = diagnostics.length;
  const constraint = decodeConstraint(attributes.get('version'), diagnostics)?.text;
  const written = attributes.get('source');
  if (!written) diagnostics.push(runModuleWithoutSource(header));
  const text = decodeString(written, decoding);
  if (!written || text === undefined) return undefined;
  const { range } = written;
  const source = decodeModuleSource(text, attributes.has('version'), range, dialect, diagnostics);
  if (source && source.kind !== 'local' && source.kind !== 'registry' && !dialect.testFiles.allowsUrlSources) {
    diagnostics.push(invalidSource('A test can run only a local module or one from a registry.', range));
  }
  return source && diagnostics.length === before ? { source, constraint, range } : undefined;
}
