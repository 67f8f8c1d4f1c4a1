import { randomUUID } from 'node:crypto';
import { NOT_PLANNED, type PlanRequest, type Provider } from '../../providers/index.js';
import {
  holdsPending,
  isMapping,
  isWhollyKnown,
  mapChildren,
  mapUnknowns,
  stringValue,
  type Value,
} from '../../values/index.js';
import { presentTime } from '../functions.js';
import * as messages from '../messages.js';
import * as reasons from '../reasons.js';
import { readFromFiles } from './local-files.js';
import { withComputedUnknown } from './mock-values.js';
import { NO_ANSWER, planned, withPlans, type Occasion, type PlanAnswer } from './wrapper.js';

/**
 * The data sources that say who and where the caller is, or that only compute. With credentials they cannot fail, so a
 * run that does not look at their results can be decided without them.
 */
const ALWAYS_ANSWER = new Set([
  'aws_availability_zones',
  'aws_caller_identity',
  'aws_canonical_user_id',
  'aws_default_tags',
  'aws_elb_service_account',
  'aws_iam_policy_document',
  'aws_partition',
  'aws_region',
  'aws_service_principal',
  'azuread_client_config',
  'azurerm_client_config',
  'google_client_config',
  'google_iam_policy',
]);

/** What an apply adds to the objects that we make ourselves. A `time_sleep` would only wait. */
const OWN_IDS = new Map([
  ['terraform_data', randomUUID],
  ['time_sleep', presentTime],
]);

/** Whether an object of this type is nothing but its values, so that a test can make one. */
export function canMake(provider: Provider, type: string): boolean {
  return OWN_IDS.has(type) || provider.canApply(type);
}

/** A provider that the test does not mock. It plans with its stand-in, and applies only what `canMake` allows. */
export function real(provider: Provider, advice: string, occasion: Occasion): Provider {
  return withPlans(provider, async (request) => {
    if (!isMapping(request.config) || request.mode === 'action') return NO_ANSWER;
    const { address } = occasion.instance;
    occasion.remark({});
    if (request.mode === 'ephemeral') return open(provider, request, occasion);
    if (request.mode === 'data') return read(provider, request, advice, occasion);
    if (request.prior && !canMake(provider, request.type)) {
      occasion.remark({ doubt: reasons.needsService(address, advice) });
      return NO_ANSWER;
    }
    // A blind plan rejects nothing, so a run could pass on it that really fails.
    const answer = provider.plansBlind ? { ...NO_ANSWER, reason: NOT_PLANNED } : await provider.plan(request);
    if (answer.kind === 'unanswered') occasion.remark({ doubt: reasons.notPlanned(address, answer.reason, advice) });
    if (answer.kind !== 'planned') return answer;
    const isCarriedOut =
      occasion.applies && answer.requiresReplace.length === 0 && (!request.prior || answer.changed.length > 0);
    if (isCarriedOut) return { ...answer, value: await made(provider, request, answer.value, occasion) };
    return provider.origin === 'built-in' ? answer : { ...answer, value: withoutRefinements(answer.value) };
  });
}

/** What is known of an unknown does not survive the trip through a plugin. */
function withoutRefinements(value: Value): Value {
  return mapUnknowns(value, (unknown) => (holdsPending(unknown) ? { ...unknown, refinement: undefined } : unknown));
}

async function read(provider: Provider, request: PlanRequest, advice: string, occasion: Occasion): Promise<PlanAnswer> {
  const ofFiles = readFromFiles(request, occasion);
  if (ofFiles) return ofFiles;
  const answer = await provider.plan(request);
  if (answer.kind === 'rejected') {
    occasion.remark({
      errors: answer.problems.map((each) => messages.refusedByProvider(each, occasion.instance, request.config)),
    });
    return NO_ANSWER;
  }
  if (answer.kind === 'unanswered' && !ALWAYS_ANSWER.has(request.type)) {
    occasion.remark({ doubt: reasons.notRead(occasion.instance.address, advice) });
  }
  return answer;
}

async function open(provider: Provider, request: PlanRequest, occasion: Occasion): Promise<PlanAnswer> {
  const schema = provider.canApply(request.type) ? provider.schema(request.mode, request.type) : undefined;
  if (schema) return planned(await made(provider, request, withComputedUnknown(request.config, schema), occasion));
  occasion.remark({ doubt: reasons.opensEphemeral(occasion.instance.address) });
  return NO_ANSWER;
}

async function made(provider: Provider, request: PlanRequest, plan: Value, occasion: Occasion): Promise<Value> {
  const { instance } = occasion;
  const makeId = OWN_IDS.get(request.type);
  if (makeId) {
    return mapChildren(plan, (part, name) => (name === 'id' && part.kind === 'unknown' ? stringValue(makeId()) : part));
  }
  // The request has made-up text for what we do not know, and nothing may be computed from that.
  const answer = isWhollyKnown(instance.config) ? await provider.apply({ ...request, planned: plan }) : undefined;
  if (answer?.kind === 'planned') return answer.value;
  occasion.remark(
    answer?.kind === 'rejected'
      ? { errors: answer.problems.map((each) => messages.refusedByProvider(each, instance, request.config)) }
      : { doubt: reasons.notMade(instance.address, answer?.reason) },
  );
  return plan;
}
