import type { ProviderNeed } from '../config/index.js';
import { error, messageOf, warning, type Diagnostic } from '../diagnostics/index.js';
import { InstallError } from '../install/index.js';
import { PluginError } from './plugin/errors.js';
import type { Provider, Unanswered } from './provider.js';

export function pluginFailed(need: ProviderNeed, version: string | undefined, failure: unknown): Diagnostic {
  const name = version === undefined ? need.address : `${need.address} ${version}`;
  const detail = `${name} could not be used, so its blocks were not checked. ${describeFailure(failure)}`;
  const summary = failure instanceof InstallError ? 'Failed to install provider' : 'Failed to load plugin schemas';
  return error('provider-unavailable', summary, detail, need.range);
}

/** Why, by choice, a plugin is not started. */
export interface Restriction {
  readonly reason: string;
  report(need: ProviderNeed, provider: Provider | undefined): Diagnostic;
}

export const NOT_ALLOWED = distrust(
  'Its plugin is not among the allowed providers.',
  () => 'If you trust it, add it to allowed-providers (--allow-provider).',
);

export const INSIDE_CHECKOUT = distrust(
  'Its plugin lies inside the checkout, where a pull request could have put it.',
  () => 'Take it from a registry, or from a mirror outside the checkout.',
);

export const TRACKED = distrust(
  'Its plugin comes from the repository, where a pull request could have put it.',
  (address) => `If you trust it, name ${address} in allowed-providers (--allow-provider).`,
);

export const ADDED = distrust(
  'This machine has no sandbox for its plugin, and the pull request may have added this provider.',
  (address) => `If you trust it, name ${address} in allowed-providers, beside the others that you use.`,
);

export const OFFLINE: Restriction = {
  reason: 'This run is offline, so no plugin is started.',
  report(need, provider) {
    const summary = provider ? 'Provider checked by its schema only' : 'Provider not checked';
    const detail = `${whatWasChecked(need, provider)} ${OFFLINE.reason} Run without --offline to check the rest.`;
    return warning('provider-offline', summary, detail, need.range);
  },
};

function distrust(reason: string, advice: (address: string) => string): Restriction {
  return {
    reason,
    report(need, provider) {
      const detail = `${whatWasChecked(need, provider)} ${reason} ${advice(need.address)}`;
      return warning('provider-not-allowed', 'Provider not allowed', detail, need.range);
    },
  };
}

function whatWasChecked({ address }: ProviderNeed, provider: Provider | undefined): string {
  if (provider === undefined) return `The blocks of ${address} were not checked.`;
  const of = provider.version === undefined ? '' : ` of version ${provider.version}`;
  const substitution = provider.substituteFor === undefined ? '' : `, standing in for ${provider.substituteFor}`;
  return `The blocks of ${address} were checked against the schema${of}${substitution}, but its own validators did not run.`;
}

/** Why a plugin could not be had or gave no answer, in whole sentences. */
export function describeFailure(failure: unknown): string {
  if (failure instanceof InstallError) return failure.message;
  return `The plugin ${failure instanceof PluginError ? failure.message : `could not be asked: ${messageOf(failure)}`}.`;
}

/** For a question that holds a secret, which a crashing plugin may print. */
export function describeFailureDiscreetly(failure: unknown): string {
  if (failure instanceof InstallError || (failure instanceof PluginError && failure.fault === 'hung')) {
    return describeFailure(failure);
  }
  return 'The plugin failed. What it said is left out, since it was given a sensitive value.';
}

export const NOT_PLANNED = 'It cannot be planned without the service behind its provider.';
export const READ_NEEDS_KNOWN = 'It can be read only when its arguments and its region are known.';
export const DOUBTFUL_ERROR =
  'The provider gave an error that may come from an unknown value, or from having no cloud.';
export const UNREADABLE_PLAN = "The provider's plan does not fit its schema, or is too large.";

export const SECRET_WITHHELD: Unanswered = {
  kind: 'unanswered',
  reason: 'A provider that the pull request adds is given no secret, unless allowed-providers names it.',
  failed: false,
  // Once it is merged, the same files get an answer.
  isTransient: true,
};

export const PLAN_WITHHELD: Unanswered = {
  kind: 'unanswered',
  reason:
    'This machine has no sandbox, so this provider is not asked to plan. If you trust it, name it in allowed-providers.',
  failed: false,
  isTransient: true,
};

export const LOOKS_AT_FILES: Unanswered = {
  kind: 'unanswered',
  reason: "It looks at files, and a plugin sees none of the root's.",
  failed: false,
};

export function cannotPlan(reason: string): Unanswered {
  return { kind: 'unanswered', reason, failed: false };
}
