import type { InstanceDraft } from '../../changes/index.js';
import { isError } from '../../diagnostics/index.js';
import type { ResourceVertex } from '../../graph/index.js';
import type { Planned, Rejected, Unanswered } from '../../providers/index.js';
import { isWhollyKnown, UNKNOWN, type Value } from '../../values/index.js';
import type { Frame } from '../scope/frame.js';
import type { DecodedBody } from '../scope/visit.js';
import { askValidators, reportProblems, reportUnanswered } from '../validators.js';
import { valueFromSchema } from './planned-value.js';
import { waitsUntilApply } from './timing.js';

export interface Creation {
  readonly value: Value;
  /** Undefined when the provider planned it, or was not asked. */
  readonly objection?: Rejected | Unanswered | undefined;
}

/** What a first plan makes of an instance: the provider's answer where it can give one, or else what its schema tells. */
export async function planCreation(
  frame: Frame,
  vertex: ResourceVertex,
  draft: InstanceDraft,
  body: DecodedBody,
): Promise<Creation> {
  const { provider, config } = body;
  const { mode, type } = draft.resource;
  const waits = waitsUntilApply(frame, vertex, draft);
  const canPlan = provider.canPlan(mode, type) && !provider.plansBlind;
  const guess = (): Value => valueFromSchema(vertex, config, waits, canPlan);
  if (!canPlan || !isWorthAsking(frame, draft, waits)) return { value: guess() };
  if (frame.walk.state === 'unknown' && provider.isSlowToPlan(type)) return { value: guess() };

  const validated = await askValidators(frame, body);
  // A real plan stops at these errors, which are reported with all others of the validators.
  if (!('kind' in validated) && validated.some(isError)) return { value: guess() };
  const providerConfig = draft.provider?.config ?? UNKNOWN;
  // Why the validators gave no answer is reported with them, once.
  const answer: Planned | Rejected | Unanswered =
    'kind' in validated
      ? { ...validated, failed: false, isUnannounced: false }
      : await provider.plan({ mode, type, config, providerConfig });
  if (answer.kind === 'planned') return { value: answer.value };
  if (answer.kind === 'unanswered' && answer.failed) return { value: guess(), objection: answer };
  // An imported object is not created, and a data source that is not read is unknown like most.
  const isBesideThePoint = draft.isImported || (mode === 'data' && answer.kind === 'unanswered');
  return { value: guess(), objection: isBesideThePoint ? undefined : answer };
}

function isWorthAsking(
  { walk }: Frame,
  { resource, config, certain, isImported, isOneOfMany }: InstanceDraft,
  waits: boolean,
): boolean {
  if (walk.mode.asks === 'nothing' || isOneOfMany) return false;
  if (resource.mode === 'data' && (waits || !isWhollyKnown(config))) return false;
  // The plan of an object that may never be created is of use only against a known state.
  return walk.state !== 'unknown' || (certain && !isImported);
}

export function reportObjection(frame: Frame, body: DecodedBody, objection: Rejected | Unanswered): void {
  if (objection.kind === 'rejected') {
    reportProblems(frame, body, objection.problems);
    return;
  }
  const { provider, header: subject } = body;
  const what = `What ${provider.address} checks while it plans this resource, and others like it`;
  reportUnanswered(frame, what, objection, subject, `${what}\n${objection.reason}`);
}
