import { TOPICS, type Diagnostic, type RuleCode, type Topic } from '../diagnostics/index.js';
import * as listed from './list.js';
import type { AnyRule, Rule, RuleInputs } from './rule.js';

export interface CodeEntry {
  readonly code: string;
  readonly topic: Topic;
  readonly meaning: string;
}

const RULES = Object.values<AnyRule>(listed);

/** Every code: first those of the engine, then those of the rules. */
export const REGISTRY: readonly CodeEntry[] = [
  ...(Object.keys(TOPICS) as Topic[]).flatMap((topic) =>
    Object.entries<{ meaning: string }>(TOPICS[topic]).map(([code, { meaning }]) => ({ code, topic, meaning })),
  ),
  ...RULES.flatMap(({ code, topic, meaning }) => (topic === undefined ? [] : [{ code, topic, meaning }])),
];

export const CODES: readonly string[] = REGISTRY.map(({ code }) => code);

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
