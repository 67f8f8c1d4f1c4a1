import { gapsIn } from '../changes/index.js';
import { codeIs, isError, type Diagnostic } from '../diagnostics/index.js';
import type { PlanResult, WalkDiagnostic } from '../evaluate/index.js';
import { GAPS } from '../functions/index.js';
import { callStep, describeAddress, instanceStep, resourceAt, type Instances, type Plan } from '../plan/index.js';
import { runRules } from '../rules/index.js';
import { isMapping, UNKNOWN, waitsForApply } from '../values/index.js';
import * as messages from './messages.js';
import { commonInputs } from './modules-under-test.js';
import type { RunNotes } from './notes.js';
import * as reasons from './reasons.js';
import { RunHarness } from './run-harness.js';
import type { RunSetup } from './setup.js';

/** One walk of a run, with what a real one would fail on and what keeps us from knowing. */
export interface Walked {
  readonly result: PlanResult;
  readonly harness: RunHarness;
  /** Expected or not. */
  readonly failures: readonly WalkDiagnostic[];
  readonly notes: RunNotes;
}

/** Plans the module of a run. With `carriesOut`, it applies that plan. */
export async function walkRun(setup: RunSetup, carriesOut?: Plan): Promise<Walked> {
  const { run, module, variableSet, state, scope } = setup;
  const { dialect, machine } = scope;
  const harness = new RunHarness(setup, carriesOut);
  const inputs = { ...commonInputs(dialect), variableSet, harness, workingDirectory: machine.startDirectory };
  const applies = carriesOut !== undefined;
  const result = await module.evaluator.plan(inputs, state, { applies, asks: 'everything', knowsTime: true });
  const { notes } = harness;
  // An apply run counts its checks only once it has applied.
  const counts = ({ check }: { check?: string | undefined }): boolean =>
    check === undefined || applies || run.command === 'plan';
  const open = result.openConditions.filter(counts);
  const remarks = [...harness.remarks].map(([address, remark]) => ({ address, ...remark }));
  notes.doubts.push(
    ...remarks.flatMap(({ doubt }) => doubt ?? []),
    ...doubtsOf(result, harness),
    ...open.filter(({ untilApply }) => !untilApply).map(({ range }) => reasons.openCondition(range)),
  );
  const failures: WalkDiagnostic[] = [
    ...result.diagnostics.filter((each) => isError(each) || each.code === 'check-failed'),
    ...remarks.flatMap(({ errors = [], address, check }) =>
      errors.map((each) => ({ ...each, check, instances: [address] })),
    ),
    ...open.flatMap(({ check, untilApply, range, address }) =>
      check !== undefined && untilApply ? [{ ...messages.checkNotKnown(range), check, instances: [address] }] : [],
    ),
    ...(applies ? [] : refusalsOf(result.plan)),
  ];
  // Where a provider gave no answer, we cannot tell what it would have left unknown.
  const isSure = ({ code }: WalkDiagnostic): boolean =>
    !codeIs(code, 'incomplete') && (code !== 'unknown-until-apply' || notes.doubts.length === 0);
  const sure = failures.filter((each) => counts(each) && isSure(each));
  return { result, harness, notes, failures: sure.map((each) => ({ ...each, severity: 'error' })) };
}

/** What a real plan refuses once it has walked everything. */
function refusalsOf(plan: Plan): Diagnostic[] {
  const hasMoves = plan.modules.some(({ node: { module } }) => module.moves.length + module.removals.length > 0);
  const guarded = plan.changes.filter(({ guard, sure }) => guard === 'sure' && sure);
  return [
    ...(hasMoves ? runRules('plan', plan) : []).filter((each) => isError(each) && each.stage === 'plan'),
    ...guarded.flatMap(({ address }) => {
      const block = resourceAt(plan.root.node, address);
      return block ? [messages.guarded(address, block.header)] : [];
    }),
  ];
}

function doubtsOf({ plan, unchecked }: PlanResult, harness: RunHarness): string[] {
  const { instances, changes, modules } = plan;
  const writesFiles = instances.some(
    ({ resource, address }) => resource.type === 'archive_file' && !harness.isMocked(address),
  );
  const gaps = unchecked.filter(({ reason }) => reason !== GAPS.generated.reason || !writesFiles);
  const isUncounted = ({ known, byKey }: Instances<unknown>): boolean => !known && byKey.size > 0;
  return [
    ...instances
      .filter(({ provider }) => !provider || provider.provider.substituteFor !== undefined)
      .map(reasons.noProvider),
    ...gapsIn(plan)
      .filter(({ call }) => call !== undefined)
      .map(({ address }) => reasons.noModule(describeAddress(address))),
    ...gaps.map(reasons.unchecked),
    ...modules
      .flatMap(({ address, resources, calls }) => [
        ...[...resources].flatMap(([name, each]) =>
          isUncounted(each) && !waitsForApply(each.source ?? UNKNOWN)
            ? [[...address, instanceStep(name, undefined)]]
            : [],
        ),
        ...[...calls].flatMap(([name, each]) =>
          isUncounted(each) && !waitsForApply(each.source ?? UNKNOWN) ? [[...address, callStep(name)]] : [],
        ),
      ])
      .map(reasons.uncounted),
    ...instances.filter(({ isOneOfMany }) => isOneOfMany).map(({ address }) => reasons.tooMany(address)),
    ...changes.filter(({ action }) => action === 'import').map(({ address }) => reasons.imports(address)),
    ...changes.flatMap(({ sure, instance, address }) =>
      !sure && instance?.certain && isMapping(instance.config) ? [reasons.unsureChange(address)] : [],
    ),
  ];
}
