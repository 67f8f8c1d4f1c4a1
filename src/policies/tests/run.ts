import { isError, noProblems, quote, type Diagnostics, type Problems, type Range } from '../../diagnostics/index.js';
import { Budget } from '../../hcl/index.js';
import { absolutePath, isWithin, parentOf } from '../../host/index.js';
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
import { matchesTarget, OPERATIONS, type TeamPolicy, type PolicyOperation } from '../language/model.js';
import { loadPolicies, parseForPolicies, type PolicySourceFile } from '../load.js';
import { metaOf } from '../plan/subject.js';
import { decodePolicyTest, type Mock } from './mocks.js';

export interface MockResult {
  /** `aws_s3_bucket.unencrypted`. */
  readonly name: string;
  readonly header: Range;
  /** `not-run` when a condition rests on what tfwalk does not call, such as a plugin. */
  readonly status: 'pass' | 'fail' | 'error' | 'not-run';
}

const NO_DEPLOYMENT = { name: UNKNOWN, workspace: UNKNOWN, path: UNKNOWN };

/** Holds each mock of a `*.policytest.hcl` file to the policies that it targets, among `texts`. */
export async function runPolicyTest(
  test: PolicySourceFile,
  texts: readonly PolicySourceFile[],
  problems: Problems,
): Promise<MockResult[]> {
  const { diagnostics } = problems;
  const before = diagnostics.length;
  const parsed = await parseForPolicies(test, problems);
  if (!parsed || parsed.hasSyntaxErrors) return [];
  const budget = new Budget();
  const { targets, mocks } = decodePolicyTest(parsed, budget, diagnostics);
  const targeted = targets?.flatMap(({ path, range }) => {
    const found = texts.filter((each) => isWithin(absolutePath(parentOf(test.path), path), each.path));
    if (found.length === 0) diagnostics.push(messages.missingTarget(path, range));
    return found;
  });
  const isBroken = diagnostics.slice(before).some(isError);
  const judge = new Judge(surroundingsOf(mocks), NO_DEPLOYMENT, budget);
  const byInputs = new Map<Mock['inputs'], readonly TeamPolicy[] | undefined>();
  const results: MockResult[] = [];
  for (const mock of mocks.filter(({ isJudged }) => isJudged)) {
    if (!isBroken && !byInputs.has(mock.inputs)) {
      const own = noProblems();
      const policies = await loadPolicies([...new Set(targeted ?? texts)], mock.inputs, own);
      diagnostics.push(...own.diagnostics);
      byInputs.set(mock.inputs, own.diagnostics.some(isError) ? undefined : policies);
    }
    const policies = byInputs.get(mock.inputs);
    const status = policies ? statusOf(mock, policies, judge, problems) : 'error';
    results.push({ name: nameOf(mock), header: mock.header, status });
  }
  if (judge.limit) diagnostics.push(judge.limit);
  return results;
}

function nameOf({ kind, target, name }: Mock): string {
  return kind === 'resource' ? `${target}.${name}` : `${kind}.${name}`;
}

function statusOf(mock: Mock, policies: readonly TeamPolicy[], judge: Judge, problems: Problems): MockResult['status'] {
  const { kind, target, header, expectsFailure } = mock;
  const operation = operationOf(mock);
  const subject = subjectOf(mock, operation);
  const judgements = policies
    .filter((each) => each.kind === kind && matchesTarget(each.target, target) && each.operations.includes(operation))
    .map((policy) => ({ policy, ...judge.judge(policy, subject) }));
  const mistakes: Diagnostics = judgements.flatMap((each) => each.mistakes);
  const related = [{ message: 'The policy was checking this mock', range: header }];
  problems.diagnostics.push(...mistakes.map((mistake) => ({ ...mistake, related })));
  if (mistakes.length > 0 || judge.limit) return 'error';
  const failed = judgements.find(({ violations }) => violations.length > 0);
  const open = judgements.find(({ undecided }) => undecided);
  if (!failed && open) {
    const reason = `The policy ${quote(open.policy.name)} needs a value that is not known.`;
    problems.unchecked.push({ what: `The mock ${nameOf(mock)}`, reason, subject: header, failed: false });
    return 'not-run';
  }
  if (expectsFailure === (failed !== undefined)) return 'pass';
  problems.diagnostics.push(
    failed
      ? messages.mockFailed(failed.policy.name, failed.violations[0]?.message, header)
      : messages.mockDidNotFail(judgements.length, header),
  );
  return 'fail';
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
