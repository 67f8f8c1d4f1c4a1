import { groupBy, listOf, placeKey, quote, type Range } from '../../diagnostics/index.js';
import type { HiddenFinding } from '../../findings/index.js';
import type { TeamPolicy } from '../../policies/index.js';
import { identical } from '../../values/index.js';
import type { RetiredPolicies } from '../policies/team-policies.js';
import type { CheckedChange, Suppression } from './suppression.js';

const MOST_NAMED = 10;

/** The policies that the change removes or edits. What they hide shows when the change is checked under the base's. */
export async function retiredPolicies(change: CheckedChange): Promise<Suppression[]> {
  const { discovery, reports, retired, recheck } = change;
  if (!retired) return [];
  const { titleOfFailure } = await import('../../policies/index.js');
  const isCompared = discovery.settings.compare !== undefined;
  const policySets = [{ ...retired.former.set, edited: isCompared ? [] : undefined }];
  const { findings } = await recheck(
    { ...discovery, settings: { ...discovery.settings, policySets } },
    discovery.roots,
  );
  // A new wording gives a finding a new fingerprint, but hides nothing.
  const shown = new Set(reports.flatMap((report) => report.findings.map(keyOf)));
  const hidden = findings.filter((finding) => !shown.has(keyOf(finding)));
  const retirements = retired.policies.map((policy) => retirementOf(policy, retired, change));
  const byPlace = groupBy(retirements, ({ subject, verb }) => `${placeKey(subject)} ${verb}`);
  return [...byPlace.values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const names = [...new Set([first, ...others].map(({ policy }) => quote(policy.name)))];
    const titles = new Set([first, ...others].map(({ policy }) => titleOfFailure(policy.name)));
    const rest = names.splice(MOST_NAMED).length;
    const listed = listOf(rest > 0 ? [...names, `${rest} more`] : names);
    return {
      subject: first.subject,
      act: `${first.verb} the ${names.length > 1 ? 'policies' : 'policy'} ${listed}`,
      hidden: { findings: hidden.filter(({ summary = '' }) => titles.has(summary)) },
    };
  });
}

function keyOf({ severity, summary, location }: HiddenFinding): string {
  return [severity, summary, location.path, location.start.byte].join('\n');
}

interface Retirement {
  readonly policy: TeamPolicy;
  readonly verb: 'edits' | 'removes';
  readonly subject: Range;
}

/** It stands on the policy, or else on the line of .tfwalk.hcl that no longer brings it in or that sets its input. */
function retirementOf(
  policy: TeamPolicy,
  { former, successors }: RetiredPolicies,
  { base, survey }: CheckedChange,
): Retirement {
  const successor =
    successors.find(
      ({ kind, name, target }) => kind === policy.kind && name === policy.name && target === policy.target,
    ) ?? successors.find(({ name, header }) => name === policy.name && header.file.path === policy.header.file.path);
  const { header } = successor ?? policy;
  const verb = successor ? 'edits' : 'removes';
  if (base.changedPaths.includes(header.file.path)) return { policy, verb, subject: header };
  const { config } = survey;
  const folder = former.folders.find(({ policies }) => policies.some(({ path }) => path === policy.header.file.path));
  const isStillNamed = config.written.policies.some(({ text }) => text === folder?.source.text);
  const [input] = [...config.policyInputs, ...former.inputs].filter(
    ([name]) => policy.shared.inputs.has(name) && differs(name),
  );
  function differs(name: string): boolean {
    const [now, before] = [config.policyInputs.get(name)?.value, former.inputs.get(name)?.value];
    return !now || !before || !identical(now, before);
  }
  const line = input?.[1].nameRange ?? (isStillNamed || folder?.source.isFlag ? undefined : folder?.source.range);
  return { policy, verb, subject: line ?? header };
}
