import type { Provisioner, Resource, ResourceMode } from '../../config/index.js';
import {
  error,
  listOf,
  quote,
  suggest,
  warning,
  withDoubt,
  withNote,
  type Diagnostic,
  type Range,
} from '../../diagnostics/index.js';
import type { Call } from '../../hcl/index.js';
import type { Provider, ProviderDiagnostic } from '../../providers/index.js';

const MODE_NAMES: Record<ResourceMode, string> = {
  managed: 'resource',
  data: 'data source',
  ephemeral: 'ephemeral resource',
  action: 'action',
  list: 'list resource',
};

function nameOf({ address, version }: Provider): string {
  const name = address.split('/').slice(1).join('/');
  return version === undefined ? name : `${name} ${version}`;
}

/** Says whose schema a problem comes from. One that is only a substitute for the version asked for proves nothing. */
export function namingProvider(diagnostic: Diagnostic, provider: Provider | undefined): Diagnostic {
  if (provider?.version === undefined) return diagnostic;
  const { substituteFor } = provider;
  if (substituteFor === undefined) return withNote(diagnostic, 'provider', nameOf(provider));
  const fix = diagnostic.fix && { ...diagnostic.fix, automatic: false };
  return withDoubt({ ...diagnostic, fix }, 'other-provider-version', nameOf(provider), substituteFor);
}

export function unknownResourceType(resource: Resource, provider: Provider): Diagnostic {
  const { mode, type, typeRange } = resource;
  const otherMode =
    mode === 'list'
      ? undefined
      : (['managed', 'data', 'ephemeral'] as const).find((each) => provider.schema(each, type));
  const { hint, fix } = suggest(type, provider.typeNames(mode), typeRange);
  const advice = otherMode ? ` It has a ${MODE_NAMES[otherMode]} of that name: change the kind of block.` : hint;
  const detail = `The provider has no ${MODE_NAMES[mode]} named ${quote(type)}.${advice}`;
  const summary = {
    managed: 'Invalid resource type',
    data: 'Invalid data source',
    ephemeral: 'Invalid ephemeral resource',
    list: 'Invalid list resource',
    action: `failed to read schema for ${resource.address} in ${provider.address}`,
  }[mode];
  return namingProvider(
    error('unknown-resource-type', summary, detail, typeRange, { fix: otherMode ? undefined : fix }),
    provider,
  );
}

/** Where a root has no block at all for the provider, its pipeline may well write one. */
export function unconfiguredProvider(
  provider: Provider,
  missing: readonly string[],
  subject: Range,
  hasBlock: boolean,
): Diagnostic {
  const detail = `The provider's default configuration is used, but nothing sets its ${listOf(missing.map(quote))}. Set that in a provider block with no alias, or name another configuration with "provider".`;
  const summary = 'Invalid provider configuration';
  return namingProvider((hasBlock ? error : warning)('missing-argument', summary, detail, subject), provider);
}

export function unknownProvisioner({ type, typeRange }: Provisioner, known: readonly string[]): Diagnostic {
  const { hint, fix } = suggest(type, known, typeRange);
  const detail = `There is no provisioner named ${quote(type)}. The built-in ones are ${known.join(', ')}.${hint}`;
  return error('unknown-provisioner', 'Missing required provisioner plugin', detail, typeRange, { fix });
}

/** The title and the detail are the provider's own. */
export function providerProblem(
  problem: ProviderDiagnostic,
  provider: Provider | undefined,
  subject: Range,
): Diagnostic {
  const { severity, summary, detail } = problem;
  if (severity === 'error') return namingProvider(error('provider-validation', summary, detail, subject), provider);
  const diagnostic = /deprecat/i.test(summary + detail)
    ? warning('deprecated', summary, detail, subject)
    : warning('provider-warning', summary, detail, subject);
  return namingProvider(diagnostic, provider);
}

export function pluginFailed(reason: string, subject: Range): Diagnostic {
  return error('plugin-failed', 'Provider plugin failed', reason, subject);
}

export function notAskedOffline(reason: string, subject: Range): Diagnostic {
  const detail = `The cache has no answer from the provider about this. ${reason} Run without --offline to check the rest.`;
  return warning('provider-offline', 'Provider checked by its schema only', detail, subject);
}

export function unknownProviderFunction(call: Call, name: string, provider: Provider): Diagnostic {
  const { hint, fix } = suggest(name, provider.functionNames(), call.nameRange);
  const detail = `The provider has no function named ${quote(name)}.${hint}`;
  return namingProvider(
    error('unknown-function', 'Unknown provider function', detail, call.nameRange, { fix }),
    provider,
  );
}

export function deprecatedWinRm(subject: Range): Diagnostic {
  const detail = 'OpenTofu 1.13 no longer connects over WinRM. Use SSH, which Windows has too.';
  return warning('deprecated', 'WinRM connection type is deprecated', detail, subject);
}
