import {
  childAt,
  childEntries,
  childValues,
  deepMarks,
  holdsPending,
  isAbsent,
  isWhollyKnown,
  mapChildren,
  unknownValue,
  untilApply,
  withMarks,
  type Path,
  type Value,
} from '../../values/index.js';
import type { Answerer } from '../cached-plugin.js';
import { cannotPlan, DOUBTFUL_ERROR } from '../messages.js';
import type { Planned, PriorObject, Unanswered } from '../provider.js';
import { placeIn, topOf, type SchemaPlace } from '../schema/place.js';
import { revealsSecret } from '../secrets.js';
import { argumentsBehind, asPrivate, withoutMadeUp } from './additions.js';
import { isAlike, type Likeness } from './differences.js';
import { memberLike, partsAt } from './parts.js';
import { askForPlan, type RawPlan, type Subject } from './plan-calls.js';
import { PriorState, proposedState } from './prior-state.js';
import { reconcile } from './reconcile.js';

/**
 * Plans an existing instance against its new configuration. The state is partly made up, so no error counts.
 * What a reply with errors lists as forcing a replacement does, since a provider only ever adds to that list.
 */
export async function planUpdate(
  answer: Answerer,
  subject: Subject,
  config: Value,
  prior: PriorObject,
): Promise<Planned | Unanswered> {
  const top = topOf(subject.schema);
  const planFrom = async (priorState: PriorState): Promise<Planned | Unanswered> => {
    let forced: Planned | undefined;
    for (const { state, sent } of priorState.attempts()) {
      const proposed = proposedState(state, sent, top);
      const plan = await askForPlan(answer, subject, { config: sent, prior: state, proposed });
      if (plan.kind === 'unanswered') return forced ?? plan;
      const planned = interpret(plan, subject, { priorState, state, config, prior: prior.value });
      if (plan.errors.length === 0) return planned;
      if (planned.requiresReplace.length > 0) forced ??= planned;
    }
    return forced ?? cannotPlan(DOUBTFUL_ERROR);
  };
  const guessed = new PriorState(prior, config, subject, 'first');
  const first = await planFrom(guessed);
  if (!guessed.restsOnGuess || (first.kind === 'planned' && first.requiresReplace.length > 0)) return first;
  const second = await planFrom(new PriorState(prior, config, subject, 'second'));
  if (second.kind === 'unanswered') return first;
  if (first.kind === 'unanswered') return second;
  return second.requiresReplace.length > 0 || second.changed.length > first.changed.length ? second : first;
}

interface Update {
  readonly priorState: PriorState;
  readonly state: Value;
  readonly config: Value;
  readonly prior: Value;
}

function interpret(plan: RawPlan, subject: Subject, { priorState, state, config, prior }: Update): Planned {
  const { type, schema, profile } = subject;
  const leftOpen = new Set<Value>();
  const noteOpen = (part: Value): Value => {
    if (part.kind !== 'unknown') return mapChildren(part, noteOpen);
    const open = untilApply(part);
    leftOpen.add(open);
    return open;
  };
  const after = reconcile(plan.planned, priorState.config, topOf(schema), noteOpen, 'updated');
  const isNullLikeZero = plan.isLegacy;
  // What we do not know of the prior object cannot be said to change.
  const strictly: Likeness = { isNullLikeZero, unknownsMatch: (was) => was.kind === 'unknown' };
  const exceptOpen: Likeness = {
    isNullLikeZero,
    unknownsMatch: (was, is) => was.kind === 'unknown' || leftOpen.has(is),
  };
  const differsAt = (path: Path, other: Value, likeness: Likeness): boolean =>
    !isAlike(...partsAt(path, priorState.known, other), likeness);

  const names = childEntries(after).map(([name]) => String(name));
  // A plugin may keep a digest of an argument, which that of a placeholder does not match.
  const changed = names.filter((name) => differsAt([name], after, exceptOpen) && !priorState.isUnknownAsBefore(name));
  if (changed.length === 0) return { kind: 'planned', value: prior, changed, requiresReplace: [] };
  const known = changed.filter((name) => profile.replacingArguments?.test(name)).map((name) => [name]);
  const requiresReplace = [...plan.requiresReplace, ...known].filter(
    (path) => changed.includes(String(path[0])) && differsAt(path, after, strictly),
  );
  // A plugin that wants a replacement which we do not believe in has left everything open.
  const opensAnew = plan.requiresReplace.length === 0;
  const isSecret = (name: string): boolean =>
    [config, prior].some((side) => revealsSecret(argumentsBehind(type, name, side)));
  const value = mapChildren(after, (part, name) => {
    const [was, written] = [childAt(prior, name) ?? part, childAt(config, name) ?? part];
    if (changed.includes(String(name))) {
      const planned = withoutMadeUp(part, priorState.placeholders);
      if (written.kind === 'null') return isSecret(String(name)) ? asPrivate(planned) : planned;
      return withoutPlaceholders(planned, written, placeIn(topOf(schema), name));
    }
    // The plugin has worked it out again, which it may or may not have done to the real value.
    const isRecomputed =
      was.kind === 'unknown' && schema.attributes.get(String(name))?.optional === false && written.kind === 'null';
    if (
      isRecomputed &&
      opensAnew &&
      isWhollyKnown(part) &&
      !isAbsent(part) &&
      !isAlike(childAt(state, name) ?? part, part, strictly)
    ) {
      return withMarks(unknownValue(part.type), was.marks);
    }
    const isRenewed = opensAnew && leftOpen.has(part) && !isAbsent(childAt(state, name));
    return isRenewed ? part : withMarks(was, written.kind === 'null' ? 0 : deepMarks(written) & ~deepMarks(was));
  });
  return { kind: 'planned', value, changed, requiresReplace };
}

/** A placeholder that is no string cannot be told from a real value afterwards. */
function withoutPlaceholders(planned: Value, written: Value | undefined, place: SchemaPlace): Value {
  if (written === undefined || isWhollyKnown(written)) return planned;
  if (written.kind === 'unknown') return written;
  if (written.kind === 'set' && planned.kind === 'unknown' && holdsPending(written)) return planned;
  if (written.kind !== 'set') {
    return mapChildren(planned, (part, step) =>
      withoutPlaceholders(part, childAt(written, step), placeIn(place, step)),
    );
  }
  const inner = placeIn(place, 0);
  return mapChildren(written, (item) => {
    const member = item.kind === 'object' ? memberLike(item, childValues(planned), inner) : undefined;
    return member ? withoutPlaceholders(member, item, inner) : item;
  });
}
