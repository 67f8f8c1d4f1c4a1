import type { Dialect, MockProvider, MockValues, Override } from '../config/index.js';
import type { Range } from '../diagnostics/index.js';
import { addressOfTarget, describeAddress, describeBlock, type Address } from '../plan/index.js';
import { objectValue, type Value } from '../values/index.js';
import type { FileScope } from './file-scope.js';
import type { RunNotes } from './notes.js';
import * as reasons from './reasons.js';

/** Mocked values, evaluated. */
export interface Replacement {
  readonly values: Value;
  /** A resource has them in a plan already. */
  readonly isKnownInPlan: boolean;
  /** Where they are written. */
  readonly range: Range | undefined;
}

export interface EvaluatedMock {
  /** By mode and type. */
  readonly defaults: ReadonlyMap<string, Replacement>;
  readonly overrides: Overrides;
}

/** By the address of the target. */
export type Overrides = ReadonlyMap<string, Replacement>;

export const NO_VALUES: Replacement = { values: objectValue(new Map()), isKnownInPlan: false, range: undefined };

export function evaluateMock(
  { defaults, overrides, forEach, header }: MockProvider,
  scope: FileScope,
  notes: RunNotes,
): EvaluatedMock {
  if (forEach) notes.doubts.push(reasons.repeatedMock(header));
  // The first of a kind wins, and a map keeps the last.
  const entries = defaults.map((each) => [`${each.mode} ${each.type}`, replacementOf(each, scope, notes)] as const);
  return { defaults: new Map(entries.reverse()), overrides: evaluateOverrides(overrides, scope, notes) };
}

/** Where two have the same target, the first wins. */
export function evaluateOverrides(overrides: readonly Override[], scope: FileScope, notes: RunNotes): Overrides {
  const entries = overrides.map(
    (each) => [describeAddress(addressOfTarget(each.target)), replacementOf(each, scope, notes)] as const,
  );
  return new Map(entries.reverse());
}

function replacementOf(written: MockValues, scope: FileScope, notes: RunNotes): Replacement {
  const isKnownInPlan = written.during === 'plan' || scope.dialect.testRuns.composesMocksInEveryPlan;
  return { values: scope.mockValues(written, notes), isKnownInPlan, range: written.values?.range };
}

/** The override of an instance of a resource or a module: one that names its key, or else one that names its block. */
export function overrideAt(address: Address, overrides: Overrides, { testRuns }: Dialect): Replacement | undefined {
  if (overrides.size === 0) return undefined;
  if (testRuns.overridesEveryInstance) return overrides.get(describeBlock(address));
  const block = address.map((step, at) => (at === address.length - 1 ? { name: step.name, key: undefined } : step));
  return overrides.get(describeAddress(address)) ?? overrides.get(describeAddress(block));
}
