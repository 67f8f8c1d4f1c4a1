import {
  isError,
  noProblems,
  quote,
  startOf,
  type Diagnostics,
  type Problems,
  type Range,
} from '../../diagnostics/index.js';
import { Budget } from '../../hcl/index.js';
import { absolutePath, parentOf } from '../../host/index.js';
import {
  childAt,
  childValues,
  equals,
  FunctionError,
  isMapping,
  objectValue,
  UNKNOWN,
  type Value,
} from '../../values/index.js';
import type { PolicySurroundings } from '../language/functions.js';
import { Judge, type Judged } from '../language/judge.js';
import { selectMatching } from '../language/matching.js';
import * as messages from '../language/messages.js';
import { matchesTarget, OPERATIONS, type PolicyOperation, type TeamPolicy } from '../language/model.js';
import { loadPolicies, parseForPolicies, type PolicySourceFile } from '../load.js';
import { metaOf } from '../plan/subject.js';
import { decodePolicyTest, type Mock } from './mocks.js';

export interface MockResult {
  /** `aws_s3_bucket.unencrypted`. */
  readonly name: string;
  readonly header: Range;
  /** `not-run` when a condition rests on what tfwalk does not call, such as a plugin. */
  readonly status: 'pass' | 'fail' | 'error' | 'not-run';
  readonly reason?: string;
  /** Where the errors are that it failed with. */
  readonly causes: readonly Range[];
}

/** Where a test finds its policies. */
export interface TestTargets {
  /** Those of a file, or of a folder at any depth. */
  at(path: string): readonly PolicySourceFile[];
  /** For a test that names none. */
  byDefault(): readonly PolicySourceFile[];
}

const NO_DEPLOYMENT = { name: UNKNOWN, workspace: UNKNOWN, path: UNKNOWN };

/** Holds each mock of a `*.policytest.hcl` file to the policies that it targets. */
export async function runPolicyTest(
  test: PolicySourceFile,
  available: TestTargets,
  problems: Problems,
): Promise<MockResult[]> {
  const { diagnostics } = problems;
  const before = diagnostics.length;
  const parsed = await parseForPolicies(test, problems);
  if (!parsed || parsed.hasSyntaxErrors) return [];
  const budget = new Budget();
  const { targets, mocks } = decodePolicyTest(parsed, budget, diagnostics);
  const targeted = targets?.flatMap(({ path, range }) => {
    const found = available.at(absolutePath(parentOf(test.path), path));
    if (found.length === 0) diagnostics.push(messages.missingTarget(path, range));
    return found;
  });
  const texts = [...new Map((targeted ?? available.byDefault()).map((each) => [each.path, each])).values()];
  if (texts.length === 0 && !targets?.length) diagnostics.push(messages.nothingToTest(startOf(test.path)));
  const ofFile = diagnostics.slice(before).filter(isError);
  const judge = new Judge(surroundingsOf(mocks), NO_DEPLOYMENT, budget);
  const byInputs = new Map<Mock['inputs'], { policies: readonly TeamPolicy[]; mistakes: Diagnostics }>();
  const results: MockResult[] = [];
  for (const mock of mocks.filter(({ isJudged }) => isJudged)) {
    if (ofFile.length === 0 && !byInputs.has(mock.inputs)) {
      const own = noProblems();
      const policies = await loadPolicies(texts, mock.inputs, own);
      diagnostics.push(...own.diagnostics);
      byInputs.set(mock.inputs, { policies, mistakes: own.diagnostics.filter(isError) });
    }
    const { policies = [], mistakes = ofFile } = byInputs.get(mock.inputs) ?? {};
    const { errors, ...outcome } =
      mistakes.length > 0 ? ({ status: 'error', errors: mistakes } as const) : outcomeOf(mock, policies, judge);
    if (mistakes.length === 0) diagnostics.push(...errors);
    results.push({ name: nameOf(mock), header: mock.header, ...outcome, causes: errors.map(({ subject }) => subject) });
  }
  if (judge.limit) diagnostics.push(judge.limit);
  return results;
}

function nameOf({ kind, target, name }: Mock): string {
  return kind === 'resource' ? `${target}.${name}` : `${kind}.${name}`;
}

function outcomeOf(
  mock: Mock,
  policies: readonly TeamPolicy[],
  judge: Judge,
): Pick<MockResult, 'status' | 'reason'> & { readonly errors: Diagnostics } {
  const { kind, target, header, expectsFailure } = mock;
  const operation = operationOf(mock);
  const subject = subjectOf(mock, operation);
  const judgements = policies
    .filter((each) => each.kind === kind && matchesTarget(each.target, target) && each.operations.includes(operation))
    .map((policy) => ({ policy, ...judge.judge(policy, subject) }));
  const mistakes: Diagnostics = judgements.flatMap((each) => each.mistakes);
  const related = [{ message: 'The policy was checking this mock', range: header }];
  if (mistakes.length > 0 || judge.limit) {
    return { status: 'error', errors: mistakes.map((each) => ({ ...each, related })) };
  }
  const failed = judgements.find(({ violations }) => violations.length > 0);
  const open = judgements.find(({ undecided }) => undecided);
  if (!failed && open) {
    return {
      status: 'not-run',
      reason: `The policy ${quote(open.policy.name)} needs a value that is not known.`,
      errors: [],
    };
  }
  if (expectsFailure === (failed !== undefined)) return { status: 'pass', errors: [] };
  const surprise = failed
    ? messages.mockFailed(failed.policy.name, failed.violations[0]?.message, header)
    : messages.mockDidNotFail(judgements.length, header);
  return { status: 'fail', errors: [surprise] };
}

/** Where the mock does not say, it follows from which of its values are given. */
function operationOf({ attrs, priorAttrs, meta }: Mock): PolicyOperation {
  const named = childAt(meta, 'operation');
  const given = OPERATIONS.find((each) => named?.kind === 'string' && named.value === each);
  if (given || !priorAttrs || priorAttrs.kind === 'null') return given ?? 'create';
  return attrs && childValues(attrs).some(({ kind }) => kind !== 'null') ? 'update' : 'delete';
}

function subjectOf(mock: Mock, operation: PolicyOperation): Judged {
  const { kind, target, attrs = objectValue(new Map()), priorAttrs, meta } = mock;
  const address = nameOf(mock);
  const implied = {
    resource: { address, operation, type: target, module_path: '.', provider_type: target.split('_', 1)[0] },
    module: { address, source: target, version: undefined },
    provider: {
      type: target,
      name: target,
      alias: undefined,
      namespace: undefined,
      source: undefined,
      version: undefined,
    },
    data: {},
  }[kind];
  return {
    attrs,
    priorAttrs,
    meta: metaOf({ ...implied, ...(meta && isMapping(meta) && Object.fromEntries(meta.entries)) }),
  };
}

function surroundingsOf(mocks: readonly Mock[]): PolicySurroundings {
  const areEqual = (a: Value, b: Value): boolean | undefined => {
    const verdict = equals(a, b);
    return verdict.kind === 'bool' ? verdict.value : undefined;
  };
  const select = (kind: Mock['kind'], type: string, filter: Value): Value => {
    const candidates = mocks.flatMap(({ attrs, ...mock }) =>
      attrs && mock.kind === kind && mock.target === type ? { attrs, certain: true } : [],
    );
    return selectMatching(candidates, filter, { areEqual, mayBeMore: false });
  };
  return {
    areEqual,
    resources: (type, filter) => select('resource', type, filter),
    dataSource(type, filter) {
      const found = select('data', type, filter);
      const [first] = childValues(found);
      if (!first && found.kind !== 'unknown') throw new FunctionError(`no "data" block of the test matches`);
      return first ?? UNKNOWN;
    },
  };
}
