import { childEntries, isMapping, isSequence, MARK, num, SECRET_MARKS, type Value } from '../../values/index.js';
import { answerKey } from '../answer-key.js';
import type { Answerer } from '../cached-plugin.js';
import { cannotPlan, DOUBTFUL_ERROR } from '../messages.js';
import { STAND_IN } from '../plugin/calls.js';
import type { MoveAnswer, MoveRequest, ProviderDiagnostic, Unanswered } from '../provider.js';
import { placeIn, topOf, type SchemaPlace } from '../schema/place.js';
import type { StandIn } from './stand-in.js';

/** How the two SDKs say that a type takes over no object of the other. Any other error may come of the made-up state. */
const UNSUPPORTED =
  /does not support moving resource state|implementation does not include (?:move resource state )?support/;

/** Asks a plugin to turn an object of another type into one of its own. */
export async function planMove(
  answer: Answerer,
  { type, from }: MoveRequest,
  standIn: StandIn | undefined,
): Promise<MoveAnswer | Unanswered> {
  const move = {
    type,
    fromProvider: from.provider,
    fromType: from.type,
    fromVersion: from.schema.version ?? 0,
    json: JSON.stringify(stored(from.value, topOf(from.schema))),
  };
  const reply = await answer<readonly [errors: readonly ProviderDiagnostic[] | null]>({
    key: answerKey(`move ${standIn?.key ?? ''}`, JSON.stringify(move), []),
    revealsSecret: () => false,
    isPlan: true,
    ask: async (service, program) => [await service.ask(program, 'move', { ...move, standIn: await standIn?.sent() })],
  });
  if ('kind' in reply) return reply;
  const [errors] = reply;
  if (errors === null) return { kind: 'refused', summary: 'Unsupported `moved` across resource types' };
  const refusal = errors.find(({ detail }) => UNSUPPORTED.test(detail));
  if (refusal) return { kind: 'refused', summary: refusal.summary };
  return errors.length > 0 ? cannotPlan(DOUBTFUL_ERROR) : { kind: 'moved' };
}

/** As a state file has it. What is unknown or secret is left out, and so is what would need its type beside it. */
function stored(value: Value, place: SchemaPlace): unknown {
  if (value.kind === 'unknown' && place.name === 'id') return STAND_IN;
  const { sensitive, type } = place.attribute ?? {};
  if (sensitive || type?.kind === 'dynamic' || (value.marks & SECRET_MARKS) !== MARK.none) return null;
  const parts = childEntries(value).map(([step, part]) => [step, stored(part, placeIn(place, step))] as const);
  if (isMapping(value)) return Object.fromEntries(parts);
  if (isSequence(value)) return parts.map(([, part]) => part);
  if (value.kind === 'number') return num.toFloat(value.value);
  return value.kind === 'string' || value.kind === 'bool' ? value.value : null;
}
