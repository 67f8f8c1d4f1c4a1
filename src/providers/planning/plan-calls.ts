import type { ResourceMode } from '../../config/index.js';
import { holdsPrivate, isMapping, objectValue, type Path, type Value } from '../../values/index.js';
import { answerKey } from '../answer-key.js';
import type { Answerer } from '../cached-plugin.js';
import type { PlanningProfile } from '../known/profile.js';
import { NOT_PLANNED } from '../messages.js';
import type { ProviderDiagnostic, Unanswered } from '../provider.js';
import { impliedType } from '../schema/implied-type.js';
import type { BlockSchema } from '../schema/schema.js';
import { configRevealsSecret } from '../secrets.js';
import type { StandIn } from './stand-in.js';

export interface Subject {
  readonly mode: ResourceMode;
  readonly type: string;
  readonly schema: BlockSchema;
  readonly standIn: StandIn | undefined;
  readonly profile: PlanningProfile;
}

/** Without `prior`, `proposed` is the configuration. */
export interface ProposedChange {
  readonly config: Value;
  readonly prior?: Value;
  readonly proposed?: Value;
}

/** What a plugin planned, in terms of what it was sent. */
export interface RawPlan {
  readonly kind: 'raw';
  /** An attribute that is as it was proposed is that very value. */
  readonly planned: Value;
  readonly requiresReplace: readonly Path[];
  readonly errors: readonly ProviderDiagnostic[];
  readonly isLegacy: boolean;
}

/** Only the attributes that differ from the proposal are kept, as msgpack in Base64. */
type StoredPlan = readonly [
  added: string,
  requiresReplace: readonly Path[],
  errors: readonly ProviderDiagnostic[],
  isLegacy: boolean,
];

export async function askForPlan(
  answer: Answerer,
  subject: Subject,
  change: ProposedChange,
): Promise<RawPlan | Unanswered> {
  const { mode, type, schema, standIn } = subject;
  const { config, prior, proposed = config } = change;
  const slot = impliedType(schema);
  const sent = prior ? [config, prior] : [config];
  const wire = await import('../plugin/wire-values.js');
  const stored = await answer<StoredPlan>({
    key: answerKey(
      `plan ${mode} ${standIn?.key ?? ''}`,
      type,
      sent.map((value) => ({ value, slot })),
    ),
    revealsSecret: () => sent.some((value) => configRevealsSecret(value, schema)),
    thisRunOnly: sent.some(holdsPrivate),
    isPlan: true,
    async ask(service, program) {
      const written = wire.encodeValue(config, slot);
      const proposal = proposed === config ? written : wire.encodeValue(proposed, slot);
      const { planned, requiresReplace, errors, isLegacy } = await service.ask(program, 'plan', {
        type,
        standIn: await standIn?.sent(),
        config: written,
        change: mode === 'managed' ? { prior: prior && wire.encodeValue(prior, slot), proposed: proposal } : undefined,
      });
      const added = errors.length > 0 ? '' : Buffer.from(wire.withoutUnchanged(planned, proposal)).toString('base64');
      return [added, requiresReplace, errors, isLegacy];
    },
  });
  // A blind plugin panics where it reaches for its service, which is no fault to tell of.
  if ('kind' in stored) return subject.profile.isBlind && stored.isPanic ? { ...stored, reason: NOT_PLANNED } : stored;
  const [added, requiresReplace, errors, isLegacy] = stored;
  const parts = added === '' ? [proposed] : [proposed, wire.decodeValue(Buffer.from(added, 'base64'), slot)];
  const planned = objectValue(new Map(parts.flatMap((part) => (isMapping(part) ? [...part.entries] : []))));
  return { kind: 'raw', planned, requiresReplace, errors, isLegacy };
}
