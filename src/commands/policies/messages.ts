import { error, quote, type Diagnostic, type Range, type Unchecked } from '../../diagnostics/index.js';
import type { PathKind } from '../../host/index.js';

export function noPolicies(source: string, kind: PathKind, subject: Range): Diagnostic {
  const problem =
    kind === 'directory'
      ? 'holds no file whose name ends in .policy.hcl'
      : kind === 'outside'
        ? 'lies outside the repository'
        : kind === 'withheld'
          ? 'is not tracked by git, so a privileged run does not read it'
          : 'is not a folder';
  const detail = `${quote(source)} ${problem}. Name a folder of policies, or a module source such as "git::https://host/policies.git?ref=v1".`;
  return error('invalid-policy-file', 'No policies found', detail, subject);
}

export function policiesNeedPlans(subject: Range): Unchecked {
  return {
    what: 'The policies',
    reason: 'Policies need a plan, and plan checks are off. Turn them on to check the policies.',
    subject,
    failed: false,
  };
}
