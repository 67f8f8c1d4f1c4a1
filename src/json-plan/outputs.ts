import type { Comparison } from '../comparison/index.js';
import type { PlannedOutput } from '../plan/index.js';
import { holdsPending, typeToJson, type Value } from '../values/index.js';
import type { Json, JsonObject } from './json.js';
import type { PlanSecrets } from './secrets.js';
import { marksAny, splitPlain, wholeOf, type SplitValue } from './values.js';

/** One output of the root in the three places where the format has it. */
export interface OutputEntry {
  readonly change: JsonObject;
  readonly prior: JsonObject | undefined;
  readonly planned: JsonObject | undefined;
}

const ACTIONS = { none: 'no-op', create: 'create', update: 'update', destroy: 'delete' } as const;

/** By name. As for resources, the comparison has the last word on the actions, and its plan gives the values. */
export function outputEntries({ plan, outputs }: Comparison, secrets: PlanSecrets): Map<string, OutputEntry> {
  const decided = new Map(outputs.map((output) => [output.name, output]));
  return new Map(
    plan.outputs.map((output) => {
      const { action = 'none', sure = true } = decided.get(output.name) ?? {};
      const after = action === 'none' ? (output.before ?? output.after) : output.after;
      const isDeclared = plan.root.node.module.outputs.get(output.name)?.sensitive === true;
      return [output.name, entryOf({ ...output, action, sure, after }, isDeclared, secrets)];
    }),
  );
}

function entryOf(
  { action, sure, before, after }: PlannedOutput,
  isDeclared: boolean,
  secrets: PlanSecrets,
): OutputEntry {
  const split = (value: Value | undefined, other: Value | undefined): SplitValue | undefined =>
    value && splitPlain(secrets.concealer.concealBeside(other, { value }), isDeclared);
  const [was, is] = [split(before, after), split(after, before)];
  // An output has one mark for all of it, and for both sides.
  const sensitive = isDeclared || marksAny(was?.sensitive) || marksAny(is?.sensitive);
  const listed = (side: SplitValue | undefined, value: Value | undefined): JsonObject | undefined => {
    const whole = side && wholeOf(side);
    return (
      value && { sensitive, value: whole, type: whole === undefined ? undefined : (typeToJson(value.type) as Json) }
    );
  };
  const unknownOf = (side: SplitValue | undefined): Json | undefined =>
    marksAny(side?.unknown) ? side?.unknown : undefined;
  return {
    change: {
      actions: [ACTIONS[action]],
      before: was?.known ?? null,
      after: is ? is.known : null,
      before_unknown: unknownOf(was),
      after_unknown: unknownOf(is) ?? false,
      before_sensitive: sensitive,
      after_sensitive: sensitive,
      tfwalk: { sure },
    },
    // Terraform has the new value there too, as soon as it knows that.
    prior: after && after.kind !== 'null' && !holdsPending(after) ? listed(is, after) : listed(was, before),
    planned: listed(is, after),
  };
}
