import { distance } from 'fastest-levenshtein';
import { nearestName, type Diagnostic } from '../../diagnostics/index.js';
import { traversalsOf, type Traversal } from '../../hcl/index.js';
import type { Provider } from '../../providers/index.js';
import { elementOf, isCollectionType, type Type } from '../../values/index.js';
import { readNeverSucceeds, targetNeverMatches } from '../language/messages.js';
import type { TeamPolicy } from '../language/model.js';
import { ownExpressionsOf } from '../language/names.js';

// Two slips never fail: a misspelt attribute inside `core::try` gives the default, and a misspelt type matches nothing.
// Either name may also belong to another version of the provider, so it takes a near name to warn of it.

const LETTERS_PER_EDIT = 4;

/** For a policy that names one resource type, whose objects are of this type. */
export function misspeltAttributes(policy: TeamPolicy, type: Type): Diagnostic[] {
  return ownExpressionsOf(policy)
    .flatMap((expression) => traversalsOf(expression))
    .filter(({ root }) => root === 'attrs' || root === 'prior_attrs')
    .flatMap((traversal) => misspellingIn(traversal, type, policy) ?? []);
}

function misspellingIn({ steps }: Traversal, whole: Type, { target }: TeamPolicy): Diagnostic | undefined {
  let type = whole;
  for (const step of steps) {
    if (isCollectionType(type)) type = elementOf(type);
    else if (type.kind === 'object' && step.kind === 'attribute') {
      const inner = type.attributes.get(step.name);
      const nearest = inner ? undefined : slipOf(step.name, type.attributes.keys());
      if (!inner) return nearest === undefined ? undefined : readNeverSucceeds(target, step.name, nearest, step.range);
      type = inner;
    } else break;
  }
  return undefined;
}

/** Stricter than a suggestion beside an error: `name` is no slip for `ami`. */
function slipOf(name: string, candidates: Iterable<string>): string | undefined {
  const nearest = nearestName(name, candidates);
  return nearest !== undefined && distance(name, nearest) * LETTERS_PER_EDIT <= nearest.length ? nearest : undefined;
}

/** By the type that was most likely meant. */
export function misspeltTargets(policies: readonly TeamPolicy[], provider: Provider): [string, Diagnostic][] {
  const types = new Set(provider.typeNames('managed'));
  const prefixes = new Set(Array.from(types, (type) => type.split('_', 1)[0]));
  return policies.flatMap(({ target, targetRange }) => {
    if (target.includes('*') || types.has(target) || !prefixes.has(target.split('_', 1)[0])) return [];
    const nearest = slipOf(target, types);
    return nearest === undefined ? [] : [[nearest, targetNeverMatches(target, nearest, targetRange)]];
  });
}
