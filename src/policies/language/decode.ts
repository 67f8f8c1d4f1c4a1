import { isError, limitExceeded, LIMITS, type Diagnostics } from '../../diagnostics/index.js';
import {
  ANY_CONSTRAINT,
  asList,
  bodySchema,
  conform,
  decodeTypeConstraint,
  evaluateConstant,
  readAttributes,
  readBody,
  type Attribute,
  type Block,
  type Body,
  type ParsedFile,
} from '../../hcl/index.js';
import { convert, MARK, nullValue, types, UNKNOWN, withMarks, type Value } from '../../values/index.js';
import * as messages from './messages.js';
import {
  OPERATIONS,
  type Enforcement,
  type GivenInput,
  type TeamPolicy,
  type SubjectKind,
  type PolicyOperation,
  type SharedDeclarations,
} from './model.js';
import { checkNames } from './names.js';

const KINDS = new Map<string, SubjectKind>([
  ['resource_policy', 'resource'],
  ['module_policy', 'module'],
  ['provider_policy', 'provider'],
]);

const POLICY_OUTLINE = { optional: ['enforcement_level', 'filter'], blocks: { enforce: [], locals: [] } };

const SCHEMAS = {
  file: bodySchema({
    blocks: {
      policy: [],
      input: ['name'],
      locals: [],
      resource_policy: ['type', 'name'],
      module_policy: ['source', 'name'],
      provider_policy: ['type', 'name'],
    },
  }),
  settings: bodySchema({ blocks: { plugins: [], required_providers: [], terraform_config: [] } }),
  input: bodySchema({ optional: ['type', 'default', 'description', 'nullable', 'sensitive'] }),
  resource: bodySchema({ ...POLICY_OUTLINE, optional: [...POLICY_OUTLINE.optional, 'operations'] }),
  module: bodySchema(POLICY_OUTLINE),
  provider: bodySchema(POLICY_OUTLINE),
  enforce: bodySchema({ required: ['condition'], optional: ['error_message', 'info_message'] }),
};

const DEFAULT_OPERATIONS: readonly PolicyOperation[] = ['create', 'update', 'no-op'];

export interface DecodedPolicyFile {
  /** None if the file has a mistake, since what was meant is then not known. */
  readonly policies: readonly TeamPolicy[];
  readonly inputNames: readonly string[];
}

/** Reads a `*.policy.hcl` file, and reports every mistake in it that takes no plan to see. */
export function decodePolicyFile(
  { file, body, hasSyntaxErrors }: ParsedFile,
  given: ReadonlyMap<string, GivenInput>,
  origin: string | undefined,
  diagnostics: Diagnostics,
): DecodedPolicyFile {
  if (hasSyntaxErrors) return { policies: [], inputNames: [] };
  if (declarationsIn(body) > LIMITS.policyDeclarations.most) {
    diagnostics.push(limitExceeded('policyDeclarations', { file, start: 0, end: 0 }));
    return { policies: [], inputNames: [] };
  }
  const before = diagnostics.length;
  const { blocks } = readBody(body, SCHEMAS.file, diagnostics);
  const inputs = new Map<string, Value>();
  for (const block of blocks.filter(({ type }) => type === 'input')) {
    const [name = ''] = block.labels;
    if (inputs.has(name)) diagnostics.push(messages.duplicateInPolicyFile('an input', name, block.header));
    else inputs.set(name, valueOfInput(block, given.get(name), diagnostics));
  }
  const shared = { inputs, locals: localsIn(blocks, diagnostics), plugins: pluginsIn(blocks, diagnostics), origin };
  const policies = new Map<string, TeamPolicy>();
  for (const block of blocks) {
    const kind = KINDS.get(block.type);
    const policy = kind && decodePolicy(kind, block, shared, diagnostics);
    const key = JSON.stringify([kind, ...block.labels]);
    if (policy && policies.has(key)) {
      diagnostics.push(messages.duplicateInPolicyFile('such a policy', policy.name, block.header));
    } else if (policy) policies.set(key, policy);
  }
  checkNames(shared, [...policies.values()], diagnostics);
  const isBroken = diagnostics.slice(before).some(isError);
  return { policies: isBroken ? [] : [...policies.values()], inputNames: [...inputs.keys()] };
}

function declarationsIn(body: Body): number {
  const blocks = body.kind === 'native' ? body.blocks : [];
  const sizeOf = ({ type, body: inner }: Block): number =>
    type === 'locals' ? readAttributes(inner, []).size : 1 + declarationsIn(inner);
  return blocks.reduce((sum, block) => sum + sizeOf(block), 0);
}

export function localsIn(blocks: readonly Block[], diagnostics: Diagnostics): Map<string, Attribute> {
  const locals = new Map<string, Attribute>();
  for (const { body } of blocks.filter(({ type }) => type === 'locals')) {
    for (const [name, attribute] of readAttributes(body, diagnostics)) {
      if (locals.has(name)) diagnostics.push(messages.duplicateInPolicyFile('a local', name, attribute.nameRange));
      else locals.set(name, attribute);
    }
  }
  return locals;
}

/** The other settings say which tool and which schemas HashiCorp's own runner takes. Ours are those of each root. */
function pluginsIn(blocks: readonly Block[], diagnostics: Diagnostics): Set<string> {
  return new Set(
    blocks
      .filter(({ type }) => type === 'policy')
      .flatMap(({ body }) => readBody(body, SCHEMAS.settings, diagnostics).blocks)
      .flatMap(({ type, body }) => (type === 'plugins' ? [...readAttributes(body, diagnostics).keys()] : [])),
  );
}

function valueOfInput({ labels, header, body }: Block, given: GivenInput | undefined, diagnostics: Diagnostics): Value {
  const [name = ''] = labels;
  const { attributes } = readBody(body, SCHEMAS.input, diagnostics);
  const [type, fallback] = [attributes.get('type')?.expression, attributes.get('default')?.expression];
  const constraint = type ? decodeTypeConstraint(type, diagnostics) : ANY_CONSTRAINT;
  const isSensitive = flagOf(attributes.get('sensitive'), diagnostics);
  const isNullable = flagOf(attributes.get('nullable'), diagnostics);
  const written = given ?? (fallback && { value: evaluateConstant(fallback, diagnostics), range: fallback.range });
  if (!written && !isNullable) diagnostics.push(messages.missingInput(name, header));
  const value = conform(written?.value ?? nullValue(), constraint);
  if (value.kind !== 'failure') return withMarks(value, isSensitive ? MARK.sensitive : MARK.none);
  diagnostics.push(messages.unsuitableInput(name, value, isSensitive, written?.range ?? header));
  return UNKNOWN;
}

/** False for an argument that is left out. */
export function flagOf(attribute: Attribute | undefined, diagnostics: Diagnostics): boolean {
  if (!attribute) return false;
  const { name, expression } = attribute;
  const given = evaluateConstant(expression, diagnostics);
  const flag = convert(given, types.bool);
  if (flag.kind === 'failure') {
    diagnostics.push(messages.wrongKindOfValue(name, 'true or false', given, expression.range));
  }
  return flag.kind === 'bool' && flag.value;
}

function decodePolicy(
  kind: SubjectKind,
  block: Block,
  shared: SharedDeclarations,
  diagnostics: Diagnostics,
): TeamPolicy {
  const { labels, labelRanges, header, body } = block;
  const [target = '', name = ''] = labels;
  const before = diagnostics.length;
  const { attributes, blocks } = readBody(body, SCHEMAS[kind], diagnostics);
  const enforcements = blocks.flatMap((each) => (each.type === 'enforce' ? decodeEnforcement(each, diagnostics) : []));
  if (enforcements.length === 0 && diagnostics.length === before) {
    diagnostics.push(messages.nothingEnforced(name, header));
  }
  return {
    ...{ kind, target, targetRange: labelRanges[0] ?? header, name, header, enforcements, shared },
    operations: operationsOf(attributes.get('operations'), diagnostics),
    level: attributes.get('enforcement_level')?.expression,
    filter: attributes.get('filter')?.expression,
    locals: localsIn(blocks, diagnostics),
  };
}

function decodeEnforcement({ body }: Block, diagnostics: Diagnostics): Enforcement[] {
  const { attributes } = readBody(body, SCHEMAS.enforce, diagnostics);
  const condition = attributes.get('condition')?.expression;
  const message = (attributes.get('error_message') ?? attributes.get('info_message'))?.expression;
  return condition ? [{ condition, message }] : [];
}

function operationsOf(attribute: Attribute | undefined, diagnostics: Diagnostics): readonly PolicyOperation[] {
  if (!attribute) return DEFAULT_OPERATIONS;
  const { name, expression } = attribute;
  const items = asList(expression);
  if (!items) {
    const given = evaluateConstant(expression, diagnostics);
    if (given.kind !== 'unknown') diagnostics.push(messages.wrongKindOfValue(name, 'a list', given, expression.range));
    return [];
  }
  // The language reads an empty list as no restriction.
  if (items.length === 0) return OPERATIONS;
  return items.flatMap((item) => {
    const given = evaluateConstant(item, diagnostics);
    const operation = OPERATIONS.find((each) => given.kind === 'string' && given.value === each);
    if (!operation && given.kind !== 'unknown') {
      diagnostics.push(messages.notOneOf(name, given, OPERATIONS, item.range));
    }
    return operation ?? [];
  });
}
