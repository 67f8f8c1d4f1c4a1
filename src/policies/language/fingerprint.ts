import { hash } from 'node:crypto';
import { textOf } from '../../diagnostics/index.js';
import type { Expression } from '../../hcl/index.js';
import { valueKey } from '../../values/index.js';
import type { TeamPolicy } from './model.js';
import { membersRead, ownExpressionsOf } from './names.js';

/** The locals of its file that a policy reads, however indirectly. */
export function sharedLocalsOf(policy: TeamPolicy): Map<string, Expression> {
  const found = new Map<string, Expression>();
  const names = new Set(
    ownExpressionsOf(policy)
      .flatMap((expression) => membersRead('local', expression))
      .filter((name) => !policy.locals.has(name)),
  );
  // The set grows while it is walked.
  for (const name of names) {
    const expression = policy.shared.locals.get(name)?.expression;
    if (!expression) continue;
    found.set(name, expression);
    for (const further of membersRead('local', expression)) names.add(further);
  }
  return found;
}

/**
 * The same for two policies that say the same: it covers the block, and the locals and inputs that the block reads. Its
 * file, its neighbours, its indentation and the comments between its arguments make no difference.
 */
export function fingerprintOfPolicy(policy: TeamPolicy): string {
  const { kind, target, name, operations, level, filter, locals, shared } = policy;
  const sharedLocals = sharedLocalsOf(policy);
  const expressions = [...ownExpressionsOf(policy), ...sharedLocals.values()];
  const inputs = expressions.flatMap((each) => membersRead('input', each)).map((input) => shared.inputs.get(input));
  const facts = [
    [kind, target, name, operations, level !== undefined, filter !== undefined, [...locals.keys()]],
    policy.enforcements.map(({ message }) => message !== undefined),
    expressions.map(({ range }) => textOf(range).replace(/\r?\n[ \t]*/g, '\n')),
    inputs.map((value) => value && valueKey(value)),
  ];
  return hash('sha256', JSON.stringify(facts));
}
