import {
  holdsUnknownToUs,
  isContainer,
  isWhollyKnown,
  mapChildren,
  unknownValue,
  untilApply,
  type Value,
} from '../../values/index.js';
import type { Answerer } from '../cached-plugin.js';
import { COME_WITH_THE_OBJECT } from '../known/lookup.js';
import { cannotPlan, DOUBTFUL_ERROR, READ_NEEDS_KNOWN } from '../messages.js';
import type { Planned, ProviderDiagnostic, Rejected, Unanswered } from '../provider.js';
import { placeIn, topOf, type SchemaPlace } from '../schema/place.js';
import { revealsSecret } from '../secrets.js';
import { argumentsBehind, asPrivate, withoutMadeUp } from './additions.js';
import { Placeholders } from './placeholders.js';
import { askForPlan, type Subject } from './plan-calls.js';
import { reconcile } from './reconcile.js';
import { holdsMarker } from './stand-in.js';
import { holdsDecidingUnknown } from './unknown-arguments.js';
import { planUpdate } from './update.js';

/** Go's messages for a network or a file that the plugin lacks here. The protocol gives an error no code, only text. */
const OUT_OF_REACH = /dial tcp|proxyconnect|no such host|no such file or directory|cannot find the (?:file|path)/;

/** Errors that apply only to new objects. We plan every object as new, but this one may exist already. */
const ONLY_FOR_NEW = /creation of new|when creating a new|no longer|retire|deprecat/i;

/** Plans a new instance of a resource, or reads a data source. */
export async function planCreation(
  answer: Answerer,
  subject: Subject,
  config: Value,
  isYetToBeMade = false,
): Promise<Planned | Rejected | Unanswered> {
  if (subject.mode === 'data' && !isWhollyKnown(config)) return cannotPlan(READ_NEEDS_KNOWN);
  const plan = await askForPlan(answer, subject, { config });
  if (plan.kind === 'unanswered') return plan;
  if (plan.errors.length > 0) {
    return subject.profile.isBlind ? cannotPlan(DOUBTFUL_ERROR) : judgeErrors(answer, subject, config, plan.errors);
  }
  const wanted = isYetToBeMade ? 'pending' : 'made';
  const value = reconcile(plan.planned, config, topOf(subject.schema), additionsTo(config, subject), wanted);
  return { kind: 'planned', value, changed: [], requiresReplace: [] };
}

function additionsTo(config: Value, { type, schema, standIn }: Subject): (planned: Value, place: SchemaPlace) => Value {
  const isSteered = holdsDecidingUnknown(config, topOf(schema), true);
  const isMadeUp = (text: string): boolean => standIn?.isMadeUp(text) ?? false;
  const visit = (planned: Value, place: SchemaPlace): Value => {
    if (place.inner && isContainer(planned)) {
      return mapChildren(planned, (part, step) => visit(part, placeIn(place, step)));
    }
    // What is not computed is a default that holds whatever else is set, or the argument in the provider's spelling.
    if (place.attribute?.computed === false) return planned;
    const isFilled = standIn?.profile.filled.includes(place.name) ?? false;
    // Had the provider known all that a real plan knows, it might have computed more, or something else.
    const isOpen = isFilled ? !isWhollyKnown(planned) && holdsUnknownToUs(config) : isSteered;
    const comesWithApply = planned.kind === 'unknown' && COME_WITH_THE_OBJECT.has(place.name);
    if (isOpen && !comesWithApply) return unknownValue(planned.type);
    const value = withoutMadeUp(untilApply(planned), standIn?.placeholders, isMadeUp);
    const isSecret = revealsSecret(argumentsBehind(type, place.name, config));
    return isSecret && !standIn?.location(place.name) ? asPrivate(value) : value;
  };
  return visit;
}

/**
 * An unknown may be known to a real plan, if only because what it refers to exists by now. So beside one, an error
 * counts only if no unknown can steer the provider, and it is raised both with those left unknown and with them set.
 */
async function judgeErrors(
  answer: Answerer,
  subject: Subject,
  config: Value,
  errors: readonly ProviderDiagnostic[],
): Promise<Rejected | Unanswered> {
  const textOf = ({ summary, detail }: ProviderDiagnostic): string => `${summary}\n${detail}`;
  const isMadeUp = (text: string): boolean =>
    OUT_OF_REACH.test(text) || (subject.standIn?.isMadeUp(text) ?? holdsMarker(text));
  let problems = errors.filter((error) => !isMadeUp(textOf(error)) && !ONLY_FOR_NEW.test(textOf(error)));
  if (holdsDecidingUnknown(config, topOf(subject.schema), false)) problems = [];
  if (problems.length > 0 && !isWhollyKnown(config)) {
    const filled = await askForPlan(answer, subject, { config: new Placeholders().filling(config) });
    if (filled.kind === 'unanswered') return filled;
    problems = problems.filter((problem) => filled.errors.some((error) => textOf(error) === textOf(problem)));
  }
  if (problems.length === 0) return cannotPlan(DOUBTFUL_ERROR);
  const isOnlyIfNew = subject.mode === 'managed' && (await plansOnceItExists(answer, subject, config));
  return { kind: 'rejected', problems: isOnlyIfNew ? problems.map((each) => ({ ...each, isOnlyIfNew })) : problems };
}

/** Whether the provider plans an object that exists with these very arguments. Some checks are for new ones only. */
async function plansOnceItExists(answer: Answerer, subject: Subject, config: Value): Promise<boolean> {
  const value = mapChildren(config, (part, name) =>
    part.kind === 'null' && subject.schema.attributes.get(String(name))?.computed ? unknownValue(part.type) : part,
  );
  return (await planUpdate(answer, subject, config, { value, config, isSame: Object.is })).kind === 'planned';
}
