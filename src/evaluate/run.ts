import { describeLimit, LimitError, limitExceeded } from '../diagnostics/index.js';
import type { ConfigGraph, Vertex } from '../graph/index.js';
import { Frame } from './scope/frame.js';
import type { FunctionTable } from './scope/function-table.js';
import { Walk, type WalkInputs } from './scope/walk.js';
import { checkImportedInstances, checkMoves, checkRemovals } from './stages/refactoring.js';
import { SharedChecks } from './stages/shared-checks.js';
import { visitCheck } from './vertices/check.js';
import { visitImport } from './vertices/import.js';
import { visitCall } from './vertices/module-call.js';
import { visitProvider } from './vertices/provider.js';
import { visitResource } from './vertices/resource.js';
import { visitTrigger } from './vertices/trigger.js';
import { visitLocal, visitOutput } from './vertices/values.js';
import { visitValidation, visitVariable } from './vertices/variable.js';

/** Each round answers one more link in a chain of provider functions that feed one another. */
const MOST_ROUNDS = 32;

/** Walks the graph until no function waits for an answer. */
export async function runWalk(graph: ConfigGraph, functions: FunctionTable, inputs: WalkInputs): Promise<Walk> {
  let walk = walkOnce(graph, functions, inputs);
  for (let round = 1; round < MOST_ROUNDS && (await functions.answerPending()); round++) {
    walk = walkOnce(graph, functions, inputs);
  }
  return walk;
}

function walkOnce(graph: ConfigGraph, functions: FunctionTable, inputs: WalkInputs): Walk {
  const walk = new Walk(graph, functions, inputs);
  const shared = new SharedChecks(walk);
  for (const vertex of graph.order) {
    walk.visiting = vertex;
    for (const module of walk.instancesOf(vertex.node)) {
      const frame = Frame.of(walk, module, vertex.name);
      try {
        shared.visit(frame, vertex, visit);
      } catch (thrown) {
        if (!(thrown instanceof LimitError)) throw thrown;
        if (thrown.limit === 'walkSteps') return abandon(walk, vertex);
        frame.report(limitExceeded(thrown.limit, vertex.range));
      }
    }
  }
  if (walk.planning) for (const check of [checkImportedInstances, checkMoves, checkRemovals]) check(walk);
  return walk;
}

/** A plan's walk is an extra, so a root that is only too large for it still passes, with a warning. */
function abandon(walk: Walk, { range }: Vertex): Walk {
  const problem = limitExceeded('walkSteps', range);
  walk.diagnostics.push(walk.planning ? { ...problem, severity: 'warning', stage: 'plan' } : problem);
  walk.leaveUnchecked(
    `The rest of what "${walk.inputs.stage}" checks`,
    `It takes ${describeLimit('walkSteps')}.`,
    range,
  );
  return walk;
}

function visit(frame: Frame, vertex: Vertex): void {
  const visitor = VISITORS[vertex.kind] as (frame: Frame, vertex: Vertex) => void;
  visitor(frame, vertex);
}

const VISITORS: { readonly [Each in Vertex as Each['kind']]: (frame: Frame, vertex: Each) => void } = {
  variable: visitVariable,
  validation: visitValidation,
  local: visitLocal,
  output: visitOutput,
  resource: visitResource,
  trigger: visitTrigger,
  provider: visitProvider,
  call: visitCall,
  'call-end': () => undefined,
  check: visitCheck,
  import: visitImport,
};
