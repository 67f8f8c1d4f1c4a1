import { Differences } from '../../changes/index.js';
import { proposedState, topOf, type BlockSchema, type PlanRequest, type Provider } from '../../providers/index.js';
import { childAt, childEntries, isMapping, UNKNOWN, type Value } from '../../values/index.js';
import * as messages from '../messages.js';
import type { Replacement } from '../overrides.js';
import * as reasons from '../reasons.js';
import { MockComposer, withComputedUnknown, withoutWriteOnly } from './mock-values.js';
import { NO_ANSWER, planned, withPlans, type Occasion, type PlanAnswer } from './wrapper.js';

/** A provider that plans, applies and reads one instance from the test's values alone. `seed` picks the made-up ones. */
export function mocked(provider: Provider, replacement: Replacement, seed: string, occasion: Occasion): Provider {
  return withPlans(provider, (request) => {
    const schema = provider.schema(request.mode, request.type);
    const isDecoded = schema !== undefined && isMapping(request.config);
    return Promise.resolve(isDecoded ? answer(request, schema, replacement, seed, occasion) : NO_ANSWER);
  });
}

function answer(
  { mode, config, prior }: PlanRequest,
  schema: BlockSchema,
  replacement: Replacement,
  seed: string,
  occasion: Occasion,
): PlanAnswer {
  const { dialect, applies, instance } = occasion;
  const { composesMocksInEveryPlan } = dialect.testRuns;
  const compose = (): Value => {
    const composer = new MockComposer(seed, dialect);
    const value = composer.compose(config, schema, replacement.values);
    const subject = replacement.range ?? instance.resource.header;
    const errors = composer.problems.map((each) => messages.badMockValue(instance, each, subject, dialect));
    occasion.remark({ errors });
    return value;
  };
  if (mode === 'action') return NO_ANSWER;
  if (mode === 'ephemeral') {
    occasion.remark({ doubt: reasons.mocksEphemeral(instance.address) });
    return NO_ANSWER;
  }
  if (!prior) {
    const isKnown = mode === 'data' || applies || replacement.isKnownInPlan;
    return planned(isKnown ? compose() : withComputedUnknown(config, schema));
  }
  // A mock never replaces an object.
  const value = composesMocksInEveryPlan
    ? compose()
    : proposedState(prior.value, withoutWriteOnly(config, schema), topOf(schema));
  const differences = new Differences();
  const changed = childEntries(value).filter(
    ([name, part]) => differences.relate(childAt(prior.value, name) ?? UNKNOWN, part) !== 'same',
  );
  return planned(
    value,
    changed.map(([name]) => String(name)),
  );
}
