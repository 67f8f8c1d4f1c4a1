import { listOf, startOf, warning, type Diagnostic, type Stage, type Unchecked } from '../../diagnostics/index.js';
import { locationOf, type UncheckedItem } from '../../findings/index.js';
import { headerAround } from '../../hcl/index.js';

/** A provider whose lowest allowed version is not the one in use. */
export interface Downgrade {
  readonly address: string;
  readonly from: string;
  readonly to: string;
}

export function newerThanRequiredProvider(
  mistake: Diagnostic,
  downgrades: readonly Downgrade[],
  stage: Stage,
): Diagnostic {
  const blamed = suspects(mistake, downgrades);
  const [lowest, inUse] = [blamed.map(({ address, to }) => `${address} ${to}`), blamed.map(({ from }) => from)];
  const detail = `The constraints allow ${listOf(lowest)}, with which this fails: ${mistake.summary.replace(/\.?$/, '.')} It passes with ${listOf(inUse)}. Raise the lowest version in required_providers.`;
  const { mayQuotePrivate } = mistake;
  return warning('newer-than-required-provider', 'Newer than the required provider version', detail, mistake.subject, {
    stage,
    mayQuotePrivate,
  });
}

/** Those that the enclosing block's type is named after, as `aws_vpc` is after `aws`; or else all. */
function suspects({ subject }: Diagnostic, downgrades: readonly Downgrade[]): readonly Downgrade[] {
  const [, prefix] =
    /^(?:resource|data|ephemeral|action|provider)\s+"?([a-z\d]+)/.exec(headerAround(subject) ?? '') ?? [];
  const named = downgrades.filter(({ address }) => /([^/-]+)[^/]*$/.exec(address)?.[1] === prefix);
  return named.length > 0 ? named : downgrades;
}

/** It keeps the run from passing only when the check was asked for. */
export function lowestLeftOut(item: Unchecked, wasAskedFor: boolean): Unchecked {
  return { ...item, what: `the lowest allowed version of ${item.what}`, failed: wasAskedFor };
}

export function offlineLeavesOutLowest(directory: string): UncheckedItem {
  const reason = 'This run is offline, so it cannot look for them or start their plugins.';
  return {
    what: 'the lowest allowed provider versions',
    reason,
    location: locationOf(startOf(directory)),
    failed: false,
  };
}
