import { parseReference, type Dialect, type RunBlock } from '../config/index.js';
import type { Diagnostic } from '../diagnostics/index.js';
import { keyFrom, type WalkDiagnostic } from '../evaluate/index.js';
import type { Traversal } from '../hcl/index.js';
import { describeKey } from '../plan/index.js';
import * as messages from './messages.js';

/** Holds the failures of a walk against a run's `expect_failures`. Only an author's own conditions can be expected to fail. */
export function matchFailures(
  { expectedFailures }: RunBlock,
  failures: readonly WalkDiagnostic[],
  dialect: Dialect,
): { unexpected: WalkDiagnostic[]; missing: Diagnostic[] } {
  const expected = expectedFailures.map((traversal) => ({ ...traversal, address: addressOf(traversal, dialect) }));
  const matches = (failure: WalkDiagnostic, address: string): boolean => {
    const owner = ownerOf(failure);
    return owner === address || owner?.startsWith(`${address}[`) === true;
  };
  return {
    unexpected: failures.filter((failure) => !expected.some(({ address }) => matches(failure, address))),
    missing: expected
      .filter(({ address }) => !failures.some((failure) => matches(failure, address)))
      .map(({ address, range }) => messages.missingFailure(address, range)),
  };
}

/** What follows the name of the object, and its key, makes no difference. */
function addressOf(traversal: Traversal, dialect: Dialect): string {
  const [first] = traversal.steps;
  const isNamed = ['var', 'output', 'check'].includes(traversal.root);
  if (isNamed) return `${traversal.root}.${first?.kind === 'attribute' ? first.name : ''}`;
  const reference = parseReference(traversal, [], dialect);
  if (reference?.kind !== 'resource') return '';
  const [step] = reference.rest;
  return reference.address + (step?.kind === 'index' ? describeKey(keyFrom(step.key)) : '');
}

/** Whatever fails in a `check` block is that block's failure. */
function ownerOf({ code, check, instances: [address] = [] }: WalkDiagnostic): string | undefined {
  if (check !== undefined) return address?.startsWith('module.') ? undefined : `check.${check}`;
  return code === 'variable-rule-failed' || code === 'condition-failed' ? address : undefined;
}
