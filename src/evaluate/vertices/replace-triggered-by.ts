import type { ReplacementTrigger } from '../../changes/index.js';
import type { Diagnostic } from '../../diagnostics/index.js';
import { referenceOf } from '../../graph/index.js';
import { traversalsOf, type Expression, type Step } from '../../hcl/index.js';
import { describeKey } from '../../plan/index.js';
import { UNKNOWN, type Value } from '../../values/index.js';
import { nothingToWatch } from '../messages/first-plan.js';
import { namingProvider } from '../messages/providers.js';
import { computedTriggerKey, triggerIsNoAddress } from '../messages/triggers.js';
import { pathOf } from '../provenance/origins.js';
import { checkSchemaPath } from '../references/schema-path.js';
import { addressKeyFrom, keyFrom } from '../scope/expansion.js';
import type { Frame } from '../scope/frame.js';

/** An entry of `replace_triggered_by` must be the address of something that is planned. `validate` does not look. */
export function readReplacementTrigger(frame: Frame, entry: Expression): ReplacementTrigger {
  const problems = addressProblems(entry);
  for (const problem of problems) frame.report(problem);
  const watched = problems.length === 0 ? readWatched(frame, entry) : undefined;
  return { range: entry.range, instances: undefined, path: [], ...watched };
}

/** A plan reads the entry as an address, and evaluates no part of it but a key that is a bare reference. */
function addressProblems(entry: Expression): Diagnostic[] {
  if (entry.kind === 'traversal') return [];
  if (entry.kind === 'selection') return addressProblems(entry.source);
  if (entry.kind !== 'index') return [triggerIsNoAddress(entry.range)];
  const problems = addressProblems(entry.collection);
  return entry.key.kind === 'traversal' ? problems : [...problems, computedTriggerKey(entry.key.range)];
}

function readWatched(frame: Frame, entry: Expression): Omit<ReplacementTrigger, 'range'> | undefined {
  const { walk, module } = frame;
  const [traversal] = traversalsOf(entry);
  const reference = traversal && referenceOf(traversal, walk.dialect);
  if (!traversal || reference?.kind !== 'resource') return undefined;
  const vertex = walk.graph.find(module.node, 'resource', reference.address);
  if (!vertex) {
    frame.checkReferences([traversal]);
    return undefined;
  }
  const { key, steps } = splitEntry(frame, entry, reference.rest);
  const { layout, provider } = vertex.schemas ?? {};
  // Mostly only a warning: a first plan takes an attribute that does not exist.
  for (const problem of layout?.schema ? checkSchemaPath(layout.schema, steps, reference.type, walk.dialect) : []) {
    frame.report(
      namingProvider(walk.dialect.checksReplacementTriggers ? problem : { ...problem, severity: 'warning' }, provider),
    );
  }
  const watched = module.resources.get(reference.address);
  if (!watched?.expansion.known || key?.kind === 'unknown') return undefined;
  const isWhole = !key && steps.length === 0;
  const instances = isWhole ? [...watched.instances.values()] : [watched.instances.get(keyFrom(key)) ?? []].flat();
  if (instances.length === 0) {
    const address = reference.address + describeKey(addressKeyFrom(frame, key));
    frame.report(nothingToWatch(address, module.caller?.context.address ?? '', entry.range, walk.state));
  }
  return { instances, path: pathOf(steps) };
}

/** The instance key, whether written out or computed, and the steps after it. */
function splitEntry(frame: Frame, entry: Expression, rest: readonly Step[]): { key?: Value; steps: readonly Step[] } {
  const [first, ...others] = rest;
  if (first?.kind === 'index') return { key: first.key, steps: others };
  const source = entry.kind === 'selection' ? entry.source : entry;
  if (first || source.kind === 'traversal') return { steps: rest };
  if (source.kind !== 'index' || source.collection.kind !== 'traversal') return { key: UNKNOWN, steps: [] };
  return { key: frame.evaluate(source.key), steps: entry.kind === 'selection' ? entry.steps : [] };
}
