import { randomUUID } from 'node:crypto';
import {
  childAt,
  isWhollyKnown,
  mapChildren,
  MARK,
  nullValue,
  withMarks,
  type Marks,
  type Value,
} from '../../values/index.js';
import type { Answerer } from '../cached-plugin.js';
import type { ApplyRequest, Planned, ProviderDiagnostic, Rejected, Unanswered } from '../provider.js';
import { impliedType } from '../schema/implied-type.js';
import type { BlockSchema } from '../schema/schema.js';
import { configRevealsSecret, revealsSecret } from '../secrets.js';
import { StandIn } from './stand-in.js';
import type { StandInProfile } from '../known/profile.js';

/** These providers plan without being configured, but some get their clock only then. */
const NO_SETTINGS: StandInProfile = { fixed: {}, surroundings: {}, locations: [], options: [], filled: [] };

/**
 * Has a plugin carry out its plan for one object, or open an ephemeral one. It is only for the types whose objects are nothing but their values,
 * such as a random string or a key. Each call makes new ones, so no answer is ever used again.
 */
export async function applyPlan(
  answer: Answerer,
  schema: BlockSchema,
  configSchema: BlockSchema,
  { mode, type, config, planned, prior }: ApplyRequest,
): Promise<Planned | Rejected | Unanswered> {
  const slot = impliedType(schema);
  const { encodeValue, decodeValue } = await import('../plugin/wire-values.js');
  const standIn = new StandIn(NO_SETTINGS, configSchema, nullValue());
  const reply = await answer<readonly [made: string, errors: readonly ProviderDiagnostic[]]>({
    key: randomUUID(),
    revealsSecret: () => configRevealsSecret(config, schema),
    thisRunOnly: true,
    async ask(service, program) {
      const change = {
        prior: prior && encodeValue(prior.value, slot),
        proposed: encodeValue(planned, slot),
      };
      const made = await service.ask(program, 'plan', {
        type,
        standIn: await standIn.sent(),
        config: encodeValue(config, slot),
        change,
        makes: mode === 'ephemeral' ? 'open' : 'apply',
      });
      return [Buffer.from(made.planned).toString('base64'), made.errors];
    },
  });
  if ('kind' in reply) return reply;
  const [made, problems] = reply;
  if (problems.length > 0) return { kind: 'rejected', problems };
  // What is computed from a secret may give it away.
  const marks = revealsSecret(config) ? MARK.private : MARK.none;
  const value = filledIn(planned, decodeValue(Buffer.from(made, 'base64'), slot), marks);
  return { kind: 'planned', value, changed: [], requiresReplace: [] };
}

/** The plan, whose marks a plugin does not see, with each unknown taken from what was made. */
function filledIn(planned: Value, made: Value | undefined, marks: Marks): Value {
  if (!made || isWhollyKnown(planned)) return planned;
  if (planned.kind === 'unknown' || planned.kind === 'set') return withMarks(made, planned.marks | marks);
  return mapChildren(planned, (part, step) => filledIn(part, childAt(made, step), marks));
}
