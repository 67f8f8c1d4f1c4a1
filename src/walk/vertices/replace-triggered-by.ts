import { referenceOf } from '../../graph/index.js';
import { jsonExpression, traversalsOf, type Expression, type Step } from '../../hcl/index.js';
import { UNKNOWN, type Value } from '../../values/index.js';
import { describeKey, keyFrom } from '../expansion.js';
import type { Frame } from '../frame.js';
import { nothingToWatch } from '../messages/first-plan.js';
import { namingProvider } from '../messages/providers.js';
import { checkSchemaPath } from '../references/schema-path.js';

/** What an entry of `replace_triggered_by` names must have a planned instance. `validate` does not look. */
export function checkReplacementTrigger(frame: Frame, written: Expression): void {
  const { walk, module } = frame;
  const entry = written.kind === 'json-string' ? (jsonExpression(written) ?? written) : written;
  const [traversal] = traversalsOf(entry);
  const reference = traversal && referenceOf(traversal, walk.dialect);
  if (!traversal || reference?.kind !== 'resource') return;
  const vertex = walk.graph.find(module.node, 'resource', reference.address);
  if (!vertex) {
    frame.checkReferences([traversal]);
    return;
  }
  const { key, steps } = splitEntry(frame, entry, reference.rest);
  const { layout, provider } = vertex.schemas ?? {};
  // A plan takes an attribute that does not exist, which then never changes.
  for (const problem of layout?.schema ? checkSchemaPath(layout.schema, steps, reference.type, walk.dialect) : []) {
    frame.report(namingProvider({ ...problem, severity: 'warning' }, provider));
  }
  const expansion = module.resources.get(reference.address)?.expansion;
  if (!expansion?.known || key?.kind === 'unknown') return;
  const isWhole = !key && steps.length === 0;
  if (expansion.members.some((member) => isWhole || member.key === keyFrom(key))) return;
  const address = reference.address + describeKey(keyFrom(key));
  frame.report(nothingToWatch(address, module.caller?.context.address ?? '', entry.range, walk.inputs));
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
