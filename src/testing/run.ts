import { mayExist, type ModuleNode, type RunBlock, type VariableSet } from '../config/index.js';
import { codeIs, isError, type Unchecked } from '../diagnostics/index.js';
import type { WalkDiagnostic, WalkResult } from '../evaluate/index.js';
import { addressOfTarget, EMPTY_STATE, type KnownState, type Plan } from '../plan/index.js';
import { mapValues, UNKNOWN, untilApply, type Value } from '../values/index.js';
import { obstaclesTo, stateOfTest } from './applying.js';
import { checkAssertions } from './assertions.js';
import { matchFailures } from './expected-failures.js';
import type { History, Legacy } from './history.js';
import * as messages from './messages.js';
import type { ModulesUnderTest } from './modules-under-test.js';
import { RunNotes } from './notes.js';
import { evaluateOverrides } from './overrides.js';
import * as reasons from './reasons.js';
import type { RunSetup } from './setup.js';
import { walkRun, type Walked } from './walk.js';

/** What the runs of a file have met that a report must keep secret, or that leaves it incomplete. */
export interface Traces {
  readonly secretTexts: Set<string>;
  readonly privateKeys: Set<string>;
  readonly variableSets: VariableSet[];
  readonly unchecked: Unchecked[];
}

/** What the runs of one file share. */
interface FileContext extends Pick<RunSetup, 'file' | 'scope' | 'mocks'> {
  readonly history: History;
  readonly modules: ModulesUnderTest;
  readonly traces: Traces;
}

export interface RunEnding extends Legacy {
  readonly errors: readonly WalkDiagnostic[];
  readonly reason?: string | undefined;
  /** It was not run, and would have left something on the machine. */
  readonly mayChangeMachine?: boolean;
}

/** Validates the module of a run, plans it, applies it if the run says so, and judges the result. */
export async function carryOut(run: RunBlock, context: FileContext): Promise<RunEnding> {
  const { file, modules, traces } = context;
  const node = file.modules.get(run);
  if (!node) return notRun(reasons.noModule('The module of this run'));
  const notes = new RunNotes();
  const setup = setUp(run, node, context, notes);
  if (!notes.isClean()) return endingOf(notes);
  traces.variableSets.push(setup.variableSet);
  const walk = async (carriesOut?: Plan): Promise<Walked> => {
    const walked = await walkRun(setup, carriesOut);
    keepTraces(walked.result, traces);
    return walked;
  };
  const [validated, planned] = await Promise.all([modules.validate(node, file, run), walk()]);
  keepTraces(validated, traces);
  notes.errors.push(...validated.diagnostics.filter((each) => isError(each) && !codeIs(each.code, 'incomplete')));
  if (!notes.isClean()) return endingOf(notes);
  planned.notes.doubts.push(...validated.unchecked.filter(({ failed }) => failed).map(reasons.unchecked));
  if (run.command === 'plan') return judge(setup, planned);
  // A failure stops an apply before it starts, even one that is expected.
  planned.notes.errors.push(...planned.failures.map((each) => messages.beforeApply(each, run)));
  const obstacles = obstaclesTo(planned.result.plan, planned.harness);
  planned.notes.doubts.unshift(...obstacles.map(({ reason }) => reason));
  if (planned.notes.isClean()) return judge(setup, await walk(planned.result.plan));
  const ending = endingOf(planned.notes);
  return {
    ...ending,
    mayChangeMachine: ending.status === 'not-run' && obstacles.some(({ changesMachine }) => changesMachine),
  };
}

function setUp(run: RunBlock, node: ModuleNode, context: FileContext, notes: RunNotes): RunSetup {
  const { file, scope, history, modules } = context;
  const state = history.stateOf(run);
  if ('lostIn' in state) notes.doubts.push(reasons.lostState(state.lostIn));
  if (run.options.isRefreshOnly) notes.doubts.push(reasons.REFRESH_ONLY);
  const namesInstance = run.options.target.some((target) =>
    addressOfTarget(target).some(({ key }) => key !== undefined),
  );
  if (namesInstance) notes.doubts.push(reasons.KEYED_TARGET);
  const written = [...run.overrides, ...file.overrides];
  if (scope.dialect.testRuns.refusesAbsentTargets) {
    notes.errors.push(...written.filter(({ target }) => !mayExist(target, node)).map(messages.absentTarget));
  }
  return {
    ...context,
    run,
    module: modules.forRun(node, file, run),
    overrides: evaluateOverrides(written, scope, notes),
    variableSet: scope.inputsOf(run, node.module, notes),
    state: 'lostIn' in state ? EMPTY_STATE : state,
    seed: history.outlives(run) ? run.name : '',
  };
}

async function judge(setup: RunSetup, { result, failures, notes }: Walked): Promise<RunEnding> {
  const { run, scope, state } = setup;
  const { plan, inspector, openConditions } = result;
  const { unexpected, missing } = matchFailures(run, failures, scope.dialect);
  // A condition that we cannot decide may be the expected failure, and a real plan would then stop short of the others.
  const mayStopEarlier = missing.length > 0 && openConditions.some(({ untilApply }) => !untilApply);
  if (!mayStopEarlier) notes.errors.push(...unexpected);
  if (!notes.isClean()) return endingOf(notes);
  const goesOn = run.command === 'apply' && scope.dialect.testRuns.outlivesMissingFailure;
  if (missing.length > 0 && !goesOn) return { status: 'error', errors: missing };
  const outputs = outputsOf(plan, state);
  const failed = [...missing, ...(await checkAssertions(setup, inspector, outputs, notes))];
  const hasErrors = notes.errors.length + notes.fileErrors.length > 0;
  if (hasErrors) notes.errors.push(...failed);
  // One false assertion fails the run, whatever the others come to.
  if (hasErrors || (failed.length === 0 && !notes.isClean())) return endingOf(notes);
  const handedOn = mapValues(plan.root.node.module.outputs, (_, name) => outputs.get(name) ?? untilApply(UNKNOWN));
  return {
    status: failed.length > 0 ? 'fail' : 'pass',
    errors: failed,
    outputs: handedOn,
    ...(run.command === 'apply' && { state: stateOfTest(plan, state) }),
  };
}

/** An output that the walk did not reach may have kept its value from an earlier run, or have lost it. */
function outputsOf({ root }: Plan, state: KnownState): Map<string, Value> {
  return new Map([...mapValues(state.outputs, () => UNKNOWN), ...root.outputs]);
}

function endingOf({ errors, fileErrors, doubts: [doubt] }: RunNotes): RunEnding {
  if (fileErrors.length > 0) return { status: 'skip', errors: fileErrors, reason: reasons.FILE_HAS_ERROR };
  return errors.length > 0 ? { status: 'error', errors } : notRun(doubt);
}

function notRun(reason: string | undefined): RunEnding {
  return { status: 'not-run', errors: [], reason };
}

function keepTraces({ secretTexts, privateKeys, unchecked }: WalkResult, traces: Traces): void {
  traces.unchecked.push(...unchecked);
  for (const text of secretTexts) traces.secretTexts.add(text);
  for (const key of privateKeys) traces.privateKeys.add(key);
}
