import { isError, problemKey, type Diagnostic } from '../../diagnostics/index.js';
import type { Host } from '../../host/index.js';
import { outputNotYetApplied } from '../messages.js';
import type { DeployedSide } from './sides.js';

/** The places where a unit reads an output that its dependency gains in this very change. */
export async function outputsNotYetApplied(
  head: DeployedSide,
  baseHost: Host,
  known: readonly Diagnostic[],
): Promise<Diagnostic[]> {
  if (!head.root.open.unit?.readsOutputs) return [];
  const { unit } = (await head.root.varied({ dependencyHost: baseHost })).open;
  const { configuration } = await head.root.prepare(head.given);
  const told = new Set(known.map(problemKey));
  const failures = unit?.check(configuration, head.given.variableSet).diagnostics ?? [];
  return failures
    .filter((each) => isError(each) && MISSING_PART.has(each.code) && !told.has(problemKey(each)))
    .map(outputNotYetApplied);
}

const MISSING_PART = new Set<string>(['unsupported-attribute', 'invalid-index']);
