import { groupBy } from '../diagnostics/index.js';
import {
  describeAddress,
  describeBlock,
  isDestructive,
  isGuardedAt,
  mayCoincide,
  type InstanceChange,
  type PlannedAction,
} from '../plan/index.js';
import { childAt, termsIn, tupleValue } from '../values/index.js';
import { byAddress, type Comparison } from './comparison.js';

const GRAVITY: readonly PlannedAction[] = [
  'none',
  'read',
  'move',
  'create',
  'import',
  'update',
  'forget',
  'replace',
  'destroy',
];

/**
 * Where tfwalk had to guess that some inputs have their defaults, the pipeline may pass other values. So the two commits
 * are compared twice: with the defaults `taken`, and with those inputs `open`. What both are sure of stays sure. Every
 * other change may happen, and names the inputs that decide it.
 */
export function underOtherValues(taken: Comparison, open: Comparison, inputs: ReadonlySet<string>): Comparison {
  const [takenFor, openFor] = [counterpartFinder(taken.changes), counterpartFinder(open.changes)];
  // A doubt that the defaults leave as it is does not come from them.
  const isAsTaken = (change: InstanceChange): boolean =>
    takenFor(change).some(
      (other) => isSameInstance(other, change) && other.action === change.action && other.sure === change.sure,
    );
  const own = new Map(
    open.changes.flatMap((change) => (isAsTaken(change) ? [] : [[change, decidingInputs(change, inputs)]])),
  );
  // A change that follows from another rests on that one's inputs.
  const ofAny = [...new Set([...own.values()].flat())];
  const dependsOn = (change: InstanceChange): readonly string[] => {
    const names = own.get(change);
    return names?.length === 0 ? ofAny : (names ?? []);
  };
  const kept = taken.changes.map((found): InstanceChange => {
    const change: InstanceChange =
      found.guard && !isGuardedAt(open.plan.root, found.address) ? { ...found, guard: 'guessed' } : found;
    const others = openFor(change);
    const doubt = others.find((other) => !other.sure && dependsOn(other).length > 0);
    const worst = others.find((other) => isSameInstance(other, change) && isGraver(other, change)) ?? change;
    if (!doubt) return change;
    return {
      ...change,
      action: worst.action,
      guard: worst.guard,
      causes: worst.causes,
      sure: false,
      dependsOn: dependsOn(doubt),
    };
  });
  const added = open.changes.filter(
    (change) =>
      dependsOn(change).length > 0 &&
      takenFor(change).every((other) => !isSameInstance(other, change) && isGraver(change, other)),
  );
  const names = new Set(taken.outputs.map(({ name }) => name));
  return {
    ...taken,
    changes: byAddress([...kept, ...added.map((change) => ({ ...change, sure: false, dependsOn: dependsOn(change) }))]),
    outputs: [
      ...taken.outputs,
      ...open.outputs.filter(({ name }) => !names.has(name)).map((output) => ({ ...output, sure: false })),
    ],
    secretTexts: [...taken.secretTexts, ...open.secretTexts],
    privateKeys: [...taken.privateKeys, ...open.privateKeys],
  };
}

/** For a deployment that may or may not be one of several that the base has. Each address keeps its gravest change. */
export function anyOf(first: Comparison, ...others: readonly Comparison[]): Comparison {
  const all = [first, ...others];
  const alike = groupBy(
    all.flatMap(({ changes }) => changes),
    ({ address }) => describeAddress(address),
  );
  const gravest = [...alike.values()].map((changes) =>
    changes.reduce((worst, each) => (isGraver(each, worst) ? each : worst)),
  );
  return {
    ...first,
    changes: byAddress(gravest.map((change) => ({ ...change, sure: false }))),
    outputs: first.outputs.map((output) => ({ ...output, sure: false })),
    secretTexts: all.flatMap(({ secretTexts }) => secretTexts),
    privateKeys: all.flatMap(({ privateKeys }) => privateKeys),
  };
}

/** A plan of a new state creates everything. If the old state is migrated to it first, what `migrated` destroys goes. */
export function withOldStateLeft(fresh: Comparison, migrated: Comparison): Comparison {
  const losses = migrated.changes.filter(isDestructive).map((change) => ({ ...change, sure: false }));
  const addresses = new Set(losses.map(({ address }) => describeAddress(address)));
  const creations = fresh.changes.filter(({ address }) => !addresses.has(describeAddress(address)));
  return { ...migrated, changes: byAddress([...creations, ...losses]), outputs: [], diagnostics: [] };
}

function isGraver(change: InstanceChange, other: InstanceChange): boolean {
  return GRAVITY.indexOf(change.action) > GRAVITY.indexOf(other.action);
}

function isSameInstance(a: InstanceChange, b: InstanceChange): boolean {
  return describeAddress(a.address) === describeAddress(b.address);
}

/** Finds the changes that may be to the same instance as a given one. */
function counterpartFinder(changes: readonly InstanceChange[]): (change: InstanceChange) => InstanceChange[] {
  const isUncounted = ({ address }: InstanceChange): boolean => address.some((step) => step.isUncounted);
  const exact = groupBy(changes, ({ address }) => describeAddress(address));
  const [all, uncounted] = [changes, changes.filter(isUncounted)].map((some) =>
    groupBy(some, ({ address }) => describeBlock(address)),
  );
  return (change) => {
    const { address } = change;
    const candidates = (isUncounted(change) ? all : uncounted)?.get(describeBlock(address)) ?? [];
    return [
      ...new Set([
        ...(exact.get(describeAddress(address)) ?? []),
        ...candidates.filter((other) => mayCoincide(other.address, address)),
      ]),
    ];
  };
}

/** Those of `inputs` that the number of instances rests on, or the arguments that change. */
function decidingInputs(
  { instance, stored, before, after, changed }: InstanceChange,
  inputs: ReadonlySet<string>,
): string[] {
  const counts = [...(stored?.openCounts ?? []), ...(instance?.openCounts ?? [])];
  const parts = changed.flatMap((name) =>
    [before, after].flatMap((version) => childAt(version?.arguments, name) ?? []),
  );
  const terms = [...termsIn(tupleValue([...counts, ...parts]))];
  return [
    ...new Set(terms.flatMap((term) => (term.kind === 'input' && inputs.has(term.name) ? term.name : []))),
  ].sort();
}
