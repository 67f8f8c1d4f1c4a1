import type { Diagnostic, RuleCode } from '../diagnostics/index.js';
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
