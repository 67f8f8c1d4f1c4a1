import type { Diagnostics, Range } from '../../diagnostics/index.js';
import {
  applySteps,
  asList,
  bodySchema,
  callsOf,
  evaluate,
  evaluateConstant,
  readAttributes,
  readBody,
  traversalText,
  type Attribute,
  type Block,
  type Budget,
  type Call,
  type Callable,
  type Content,
  type Expression,
  type ParsedFile,
  type Scope,
  type Traversal,
} from '../../hcl/index.js';
import { childAt, UNKNOWN, type Value } from '../../values/index.js';
import { flagOf, localsIn } from '../language/decode.js';
import { NEVER_CALLED, NOTHING_AROUND, pluginOf, policyFunctions } from '../language/functions.js';
import * as messages from '../language/messages.js';
import type { GivenInput, SubjectKind } from '../language/model.js';
import { checkCall } from '../language/names.js';

const MOCK_OUTLINE = { optional: ['attrs', 'meta', 'expect_failure'], blocks: { inputs: [] } };

const SCHEMAS = {
  file: bodySchema({
    blocks: {
      policytest: [],
      inputs: [],
      locals: [],
      resource: ['type', 'name'],
      data: ['type', 'name'],
      module: ['source', 'name'],
      provider: ['type', 'name'],
    },
  }),
  policytest: bodySchema({ optional: ['targets'], blocks: { plugins: [], terraform_config: [] } }),
  resource: bodySchema({ ...MOCK_OUTLINE, optional: [...MOCK_OUTLINE.optional, 'prior_attrs', 'skip'] }),
  module: bodySchema(MOCK_OUTLINE),
  provider: bodySchema(MOCK_OUTLINE),
  data: bodySchema({ required: ['attrs'] }),
};

const MOCK_KINDS = ['resource', 'module', 'provider', 'data'] as const;

export interface Mock {
  readonly kind: SubjectKind | 'data';
  readonly target: string;
  readonly name: string;
  readonly header: Range;
  readonly attrs: Value | undefined;
  readonly priorAttrs: Value | undefined;
  readonly meta: Value | undefined;
  /** Its own, over those of the file. */
  readonly inputs: ReadonlyMap<string, GivenInput>;
  readonly expectsFailure: boolean;
  /** False for one that is there only to be found by `core::getresources` or `core::getdatasource`. */
  readonly isJudged: boolean;
}

export interface PolicyTestFile {
  /** Files and folders, from the file's own folder. Undefined for all the policies of the run. */
  readonly targets: readonly { readonly path: string; readonly range: Range }[] | undefined;
  readonly mocks: readonly Mock[];
}

/** Reads a `*.policytest.hcl` file, and evaluates its mocks. */
export function decodePolicyTest({ body }: ParsedFile, budget: Budget, diagnostics: Diagnostics): PolicyTestFile {
  const { blocks } = readBody(body, SCHEMAS.file, diagnostics);
  const written = blocks.flatMap((block) => {
    const kind = MOCK_KINDS.find((each) => each === block.type);
    return kind ? { kind, block, content: readBody(block.body, SCHEMAS[kind], diagnostics) } : [];
  });
  const scope = new MockScope(budget, diagnostics);
  for (const [name, { expression }] of localsIn(blocks, diagnostics)) scope.declare(`local.${name}`, expression);
  for (const { kind, block, content } of written) {
    const attrs = content.attributes.get('attrs') ?? content.attributes.get('prior_attrs');
    const address = [...(kind === 'resource' ? [] : [kind]), ...block.labels].join('.');
    if (attrs) scope.declare(address, attrs.expression);
  }
  const inputsIn = (among: readonly Block[]): [string, GivenInput][] =>
    among
      .flatMap(({ type, body: inner }) => (type === 'inputs' ? [...readAttributes(inner, diagnostics).values()] : []))
      .map(({ name, nameRange, expression }) => [
        name,
        { value: scope.valueOf(expression), range: expression.range, nameRange },
      ]);
  const ofFile = new Map(inputsIn(blocks));
  const mocks = written.map(({ kind, block: { labels, header }, content }): Mock => {
    const [target = '', name = ''] = labels;
    const valueAt = (argument: string): Value | undefined => {
      const expression = content.attributes.get(argument)?.expression;
      return expression && scope.valueOf(expression);
    };
    const own = inputsIn(content.blocks);
    return {
      ...{ kind, target, name, header },
      ...{ attrs: valueAt('attrs'), priorAttrs: valueAt('prior_attrs'), meta: valueAt('meta') },
      inputs: own.length > 0 ? new Map([...ofFile, ...own]) : ofFile,
      expectsFailure: flagOf(content.attributes.get('expect_failure'), diagnostics),
      isJudged: kind !== 'data' && !flagOf(content.attributes.get('skip'), diagnostics),
    };
  });
  const settings: Content[] = blocks.flatMap(({ type, body: inner }) =>
    type === 'policytest' ? readBody(inner, SCHEMAS.policytest, diagnostics) : [],
  );
  return { targets: targetsOf(settings[0]?.attributes.get('targets'), diagnostics), mocks };
}

function targetsOf(attribute: Attribute | undefined, diagnostics: Diagnostics): PolicyTestFile['targets'] {
  if (!attribute) return undefined;
  const { name, expression } = attribute;
  const items = asList(expression);
  return (items ?? [expression]).flatMap((item) => {
    const value = evaluateConstant(item, diagnostics);
    if (items && value.kind === 'string') return { path: value.value, range: item.range };
    diagnostics.push(messages.wrongKindOfValue(name, 'a list of paths', value, item.range));
    return [];
  });
}

/** Lets the mocks and locals of a test file read each other, in any order. */
class MockScope implements Scope {
  readonly #budget: Budget;
  readonly #diagnostics: Diagnostics;
  /** By address: `local.name`, `aws_vpc.main`, `data.aws_ami.base`. */
  readonly #declared = new Map<string, Expression>();
  /** Undefined while it is being evaluated. */
  readonly #values = new Map<Expression, Value | undefined>();

  constructor(budget: Budget, diagnostics: Diagnostics) {
    this.#budget = budget;
    this.#diagnostics = diagnostics;
  }

  declare(address: string, expression: Expression): void {
    this.#declared.set(address, expression);
  }

  valueOf(expression: Expression): Value {
    if (this.#values.has(expression)) return this.#values.get(expression) ?? UNKNOWN;
    this.#values.set(expression, undefined);
    for (const call of callsOf(expression)) if (!pluginOf(call)) checkCall(call, new Set(), this.#diagnostics);
    const value = evaluate(expression, this, this.#diagnostics, { budget: this.#budget });
    this.#values.set(expression, value);
    return value;
  }

  resolve(traversal: Traversal, diagnostics: Diagnostics): Value {
    const { root, steps, range } = traversal;
    const length = root === 'data' ? 2 : 1;
    const address = traversalText({ root, steps: steps.slice(0, length) });
    const expression = this.#declared.get(address);
    if (!expression) {
      this.#diagnostics.push(messages.unknownMock(address, this.#declared.keys(), range));
      return UNKNOWN;
    }
    if (this.#values.has(expression) && !this.#values.get(expression)) {
      this.#diagnostics.push(messages.circularDeclaration(address, range));
    }
    const value = this.valueOf(expression);
    const [first, ...rest] = steps.slice(length);
    // Both `aws_vpc.main.id` and `aws_vpc.main.attrs.id` are in use.
    const isSpeltOut =
      root !== 'local' && first?.kind === 'attribute' && first.name === 'attrs' && !childAt(value, 'attrs');
    return applySteps(value, isSpeltOut ? rest : steps.slice(length), diagnostics);
  }

  findFunction({ name }: Call): Callable {
    return policyFunctions(NOTHING_AROUND).get(name) ?? NEVER_CALLED;
  }
}
