import type { Diagnostics } from '../../diagnostics/index.js';
import { referenceOf } from '../../graph/index.js';
import { evaluate, traversalsOf, type Expression, type Scope, type Traversal } from '../../hcl/index.js';
import { UNKNOWN, type Value } from '../../values/index.js';
import { echoOfUnreadable } from '../messages/references.js';
import type { Frame } from '../scope/frame.js';

const NAMESPACES = new Set(['var', 'local', 'module', 'data', 'count', 'each', 'path', 'terraform']);

/**
 * Evaluates a condition, its message, or a dynamic block's `for_each`. The reference tools evaluate these even once a bad
 * reference among `sharingScope` has left them with no names in scope, and so report that mistake again on each name.
 */
export function evaluateWithEchoes(
  frame: Frame,
  expression: Expression,
  sharingScope = traversalsOf(expression),
): Value {
  const value = frame.evaluate(expression);
  const flawed = frame.walk.planning ? [] : sharingScope.filter((traversal) => frame.mistakeIn(traversal));
  const fatal = flawed.find((traversal) => namesBlock(frame, traversal));
  const cause = fatal ?? flawed.find((traversal) => isStrayName(frame, traversal));
  const mistake = cause && frame.mistakeIn(cause);
  if (!mistake) return value;
  const scope: Scope = {
    findFunction: (call) => frame.findFunction(call, []),
    resolve(traversal, diagnostics) {
      const isLost = fatal !== undefined || isStrayName(frame, traversal);
      if (!isLost || frame.context.iterators?.has(traversal.root)) return frame.resolve(traversal, []);
      diagnostics.push(echoOfUnreadable('Unknown variable', traversal.rootRange, mistake));
      return UNKNOWN;
    },
  };
  const echoes: Diagnostics = [];
  evaluate(expression, scope, echoes);
  for (const { summary, subject } of echoes) frame.report(echoOfUnreadable(summary, subject, mistake));
  return value;
}

function namesBlock({ walk }: Frame, traversal: Traversal): boolean {
  const kind = referenceOf(traversal, walk.dialect)?.kind;
  return kind === 'resource' || kind === 'module' || kind === 'self';
}

function isStrayName({ walk }: Frame, traversal: Traversal): boolean {
  return !referenceOf(traversal, walk.dialect) && !NAMESPACES.has(traversal.root);
}
