import { error, withNote, type Diagnostic, type Range } from '../../diagnostics/index.js';
import type { State } from '../../plan/index.js';

/** What an existing state may put right is an error only where the state is known. */
function onFirstPlan(diagnostic: Diagnostic, state: State): Diagnostic {
  return { ...withNote(diagnostic, 'first-plan'), severity: state === 'unknown' ? 'warning' : 'error' };
}

export function knownOnlyAfterApply(argument: string, subject: Range, state: State): Diagnostic {
  const summary = argument === 'condition' ? 'Condition must be known' : `Invalid ${argument} argument`;
  const detail =
    `The ${argument} must be known when planning, but this depends on something that is known only after apply. ` +
    'Derive it from variables or configured arguments instead.';
  return onFirstPlan(error('unknown-until-apply', summary, detail, subject), state);
}

export function nothingToWatch(address: string, module: string, subject: Range, state: State): Diagnostic {
  const summary = `no change found for ${address} in ${module || 'the root module'}`;
  const detail = `replace_triggered_by names ${address}, but no such instance is planned. Check its count or for_each.`;
  return onFirstPlan(error('invalid-instance-key', summary, detail, subject), state);
}
