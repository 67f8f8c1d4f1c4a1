import { isError, placeKey, type Diagnostic, type RuleCode, type Unchecked } from '../diagnostics/index.js';
import type { Plan } from '../plan/index.js';
import { findLateRefusals, type RootFiles } from './apply/random/refusals.js';
import * as listed from './list.js';
import type { AnyRule, Rule, RuleInputs } from './rule.js';

const RULES = Object.values<AnyRule>(listed);

/** Runs every rule that reads this kind of input. `checks` names those that are on though off by default. */
export function runRules<Reads extends keyof RuleInputs>(
  reads: Reads,
  input: RuleInputs[Reads],
  checks: readonly string[] = [],
): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const rules = RULES.filter((rule): rule is AnyRule & Rule<Reads> => rule.reads === reads);
  for (const { code, stage, severity, enabledBy, check } of rules as Rule<Reads>[]) {
    if (enabledBy !== undefined && !checks.includes(enabledBy)) continue;
    check(input, (violation) => {
      diagnostics.push({ ...violation, severity: violation.severity ?? severity, code: code as RuleCode, stage });
    });
  }
  return diagnostics;
}

/** Runs the rules on a plan, with the questions to providers that they need. `found` is what planning has found. */
export async function runPlanRules(
  plan: Plan,
  found: readonly Diagnostic[],
  root: RootFiles,
  checks: readonly string[],
): Promise<{ diagnostics: Diagnostic[]; unchecked: readonly Unchecked[] }> {
  const { refusals, unchecked } = await findLateRefusals(plan, root);
  const late = runRules('late-refusals', refusals);
  // A name that the provider itself refuses is one mistake, which its own message tells.
  const site = ({ subject, instances = [] }: Diagnostic): string => `${placeKey(subject)} ${instances.join()}`;
  const refused = new Set([...found.filter(isError), ...late].map(site));
  const others = runRules('plan', plan, checks).filter(
    (each) => each.code !== 'refused-name' || !refused.has(site(each)),
  );
  return { diagnostics: [...late, ...others], unchecked };
}
