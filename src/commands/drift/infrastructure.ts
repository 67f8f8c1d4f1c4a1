import { withoutKeys, type ModuleNode } from '../../config/index.js';
import type { Root } from '../../deployments/index.js';
import { counted, type Range } from '../../diagnostics/index.js';
import type { Examination } from '../../findings/index.js';
import { parentOf } from '../../host/index.js';
import { UsageError } from '../../options/index.js';
import type { Session } from '../../session/index.js';
import { planIsPartial, resourceDrifted } from './messages.js';
import type { SavedPlan } from './plan-file.js';

const FIRST_CALL = /^module\.([^.]+)\.(.*)$/s;

/** Adds the plan's drift, each entry on the block that declares it, or as near to that as the configuration goes. */
export function withResourceDrift(examination: Examination, plan: SavedPlan): Examination {
  const { modules, start, diagnostics, unchecked } = examination;
  const drifted = plan.drift.map((drift) =>
    resourceDrifted(drift, declarationOf(withoutKeys(drift.address), modules[0]).header ?? start),
  );
  return {
    ...examination,
    diagnostics: [...diagnostics, ...drifted],
    unchecked: plan.isPartial ? [...unchecked, planIsPartial(start)] : unchecked,
  };
}

/** A plan does not name its root. It is the one that declares most of what drifted; in a tie, the one beside the file. */
export async function rootOfPlan(plan: SavedPlan, roots: readonly Root[], session: Session): Promise<Root | undefined> {
  const beside = (candidates: readonly Root[]): Root | undefined =>
    candidates.find(({ directory }) => directory === parentOf(plan.path));
  if (roots.length === 1 || plan.drift.length === 0) return beside(roots) ?? roots[0];
  const scores: number[] = [];
  for (const root of roots) {
    const { loader } = await session.examiner();
    const { configuration } = await loader.load(await loader.open(root, session.host));
    scores.push(
      plan.drift.filter(({ address }) => declarationOf(withoutKeys(address), configuration.root).isExact).length,
    );
  }
  const most = Math.max(...scores);
  const best = roots.filter((_, at) => scores[at] === most);
  const chosen = best.length === 1 ? best[0] : beside(best);
  if (chosen) return chosen;
  throw new UsageError(
    `The plan could belong to any of ${counted(best.length, 'root')}. Put the plan file in its root's folder, or check only that root.`,
  );
}

function declarationOf(address: string, node: ModuleNode | undefined): { header: Range | undefined; isExact: boolean } {
  const [, callName, rest = ''] = FIRST_CALL.exec(address) ?? [];
  if (callName === undefined) {
    const header = node?.module.resources.get(address)?.header;
    return { header, isExact: header !== undefined };
  }
  const { header, isExact } = declarationOf(rest, node?.children.get(callName));
  return { header: header ?? node?.module.calls.get(callName)?.header, isExact };
}
