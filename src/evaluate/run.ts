import { describeLimit, LimitError, limitExceeded } from '../diagnostics/index.js';
import type { Vertex } from '../graph/index.js';
import type { WalkResult } from './result.js';
import { visitInOrder } from './schedule.js';
import type { Frame, WalkStage } from './scope/frame.js';
import { openFrame, withinLimits } from './scope/open-frame.js';
import { Visit, type VertexWork } from './scope/visit.js';
import type { Walk } from './scope/walk.js';
import { Reach, overridesModule } from './under-harness.js';
import { validateBodies } from './validators.js';

/** Visits every vertex, and then has the providers validate what was decoded. */
export async function runWalk(walk: Walk, stage: WalkStage): Promise<WalkResult> {
  const visits = new Map(walk.graph.order.map((vertex) => [vertex, new Visit(vertex)]));
  const { harness } = walk.inputs;
  const reach = harness && new Reach(walk, harness.targets);
  let isAbandoned = false;
  await visitInOrder(walk.graph, (vertex, sequel) => {
    const visit = visits.get(vertex);
    if (!visit || isAbandoned || (!sequel && reach?.leavesOut(vertex))) return undefined;
    try {
      const next = visit.attempt(sequel ?? firstWork(walk, stage, visit), walk.instances);
      if (!next) reach?.noteEndOf(visit);
      return next;
    } catch (thrown) {
      if (!(thrown instanceof LimitError)) throw thrown;
      isAbandoned = true;
      abandon(visit, stage);
      return undefined;
    }
  });
  const all = [...visits.values()];
  const bodies = all.flatMap((visit) =>
    visit.bodies.map(({ body, ...site }) => ({ body, frame: openFrame({ walk, stage, visit }, site) })),
  );
  if (walk.mode.asks === 'everything') await validateBodies(bodies);
  return {
    diagnostics: all.flatMap(({ diagnostics }) => diagnostics),
    unchecked: all.flatMap(({ unchecked }) => unchecked),
    secretTexts: [...walk.secretTexts],
    privateKeys: [...walk.privateKeys],
  };
}

function firstWork(walk: Walk, stage: WalkStage, visit: Visit): VertexWork {
  const { vertex } = visit;
  const visitor = stage.visitors[vertex.kind] as (frame: Frame, vertex: Vertex) => void;
  return () => {
    for (const module of walk.instancesOf(vertex.node)) {
      const frame = openFrame({ walk, stage, visit }, module.siteOf(vertex.name));
      withinLimits(frame, () => {
        if (!overridesModule(frame, vertex)) visitor(frame, vertex);
      });
    }
  };
}

function abandon({ vertex: { range }, diagnostics, unchecked }: Visit, { name }: WalkStage): void {
  diagnostics.push({ ...limitExceeded('walkSteps', range), stage: name });
  const reason = `It takes ${describeLimit('walkSteps')}.`;
  unchecked.push({ what: `The rest of what "${name}" checks`, reason, subject: range, failed: true });
}
