import type { ModuleNode } from '../config/index.js';
import { contains, withDoubt, type Diagnostic } from '../diagnostics/index.js';
import { createFunctions, findBuiltIn, unknownFunction } from '../functions/index.js';
import { callsIn } from '../graph/index.js';
import { arityProblem, type Call } from '../hcl/index.js';
import { functionContextOf } from './scope/function-context.js';
import type { Walk } from './scope/walk.js';

const FORGIVING = new Set(['try', 'can']);

/**
 * The calls that fail whatever their arguments are, even in a loop that is empty today or a branch that is not taken.
 * They are warnings, which give way to the error where a walk reaches the call.
 */
export function faultyCalls(walk: Walk): Diagnostic[] {
  const { graph, dialect } = walk;
  const functions = createFunctions(functionContextOf(walk, { onUnreadable: () => undefined }));
  const problemOf = (call: Call, neighbours: readonly Call[]): Diagnostic | undefined => {
    const callable = findBuiltIn(functions, call.name);
    if (callable) return arityProblem(call, callable);
    // Authors try a function that only some versions have.
    const isTried = (): boolean =>
      neighbours.some(({ name, range }) => FORGIVING.has(name) && contains(range, call.range));
    return call.name.startsWith('provider::') || isTried()
      ? undefined
      : unknownFunction(call, functions.keys(), dialect.name);
  };
  // Every call of a module shares its lists of calls.
  const lists = new Set(graph.order.filter(({ node }) => !isDownloaded(node)).map(callsIn));
  return [...lists]
    .flatMap((calls) => calls.flatMap((call) => problemOf(call, calls) ?? []))
    .map((problem) => ({ ...withDoubt(problem, 'once-reached'), stage: 'plan' }));
}

function isDownloaded({ remote, parent }: ModuleNode): boolean {
  return remote !== undefined || (parent !== undefined && isDownloaded(parent));
}
