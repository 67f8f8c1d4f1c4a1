import { groupBy } from '../../diagnostics/index.js';
import type { OutputChange, RootReport, RunReport } from '../../findings/index.js';
import { DEFAULT_DEPLOYMENT } from '../coverage.js';
import { countChanges, gravityOf, isRisky } from './counts.js';
import { isDeployed, labeller, type DeploymentLabel } from './labels.js';
import { rowsOf, type ChangeRow } from './rows.js';

/** The result of a comparison, arranged for a reader. */
export interface ArrangedPrediction {
  /** One for each set of deployments of which the same is to be said, the gravest first. */
  readonly headlines: readonly Headline[];
  readonly rows: readonly ChangeRow[];
  readonly outputRows: readonly { readonly change: OutputChange; readonly deployments: readonly DeploymentLabel[] }[];
  /** The deployments that have any change. A row that reaches them all need not name them. */
  readonly changing: readonly DeploymentLabel[];
}

export interface Headline {
  readonly deployments: readonly DeploymentLabel[];
  /** Follows their names: `1 to replace, 41 to change. Needs approval.` */
  readonly text: string;
  readonly isGrave: boolean;
}

export const PREDICTED = 'Predicted from the files, taking the base as applied. No state and no cloud was read.';
const UNMANAGED = 'no longer managed, so what was deployed stays as it is';

/** Undefined when nothing was compared. */
export function arrangePrediction(report: RunReport): ArrangedPrediction | undefined {
  const labelOf = labeller(report);
  const held = new Set(
    report.approval?.givenBy === undefined
      ? report.approval?.items.map(({ root, deployment }) => `${root} ${deployment ?? ''}`)
      : [],
  );
  const unseen = new Set(report.notPredicted?.map(({ root }) => root));
  const each = report.roots.flatMap((root) =>
    deploymentNames(root).flatMap((name) => {
      const own = <Item extends { deployment: string }>(items: readonly Item[] = []): Item[] =>
        items.filter(({ deployment }) => deployment === name);
      const [changes, outputs] = [own(root.changes), own(root.outputChanges)];
      const counts = countChanges(changes, outputs);
      // "No changes" is a proof, so it is not said of a root that was seen only in part.
      const caveats = [
        ...own(root.caveats).map(({ text }) => text),
        ...(unseen.has(root.root) ? ['as far as it could be checked'] : []),
      ];
      const approval = held.has(`${root.root} ${name}`) ? '. Needs approval.' : '';
      const text =
        [counts || (caveats.length > 0 ? 'nothing differs' : 'no changes'), ...caveats].join(', ') + approval;
      const gravity = changes.reduce(
        (gravest, change) => Math.min(gravest, gravityOf(change)),
        counts === '' && caveats.length === 0 ? Infinity : 100,
      );
      return {
        label: labelOf(root.root, name),
        changes,
        outputs,
        text,
        gravity,
        isGrave: changes.some(isRisky) || caveats.length > 0,
      };
    }),
  );
  const gone = (report.noLongerManaged ?? []).map(({ root, deployment }) => labelOf(root, deployment));
  if (each.length + gone.length === 0) return undefined;

  const ordered = each.toSorted((a, b) => (a.gravity === b.gravity ? 0 : a.gravity - b.gravity));
  const headlines = Array.from(
    groupBy(ordered, ({ text }) => text),
    ([text, alike]) => ({
      text,
      deployments: alike.map(({ label }) => label),
      isGrave: alike.some(({ isGrave }) => isGrave),
    }),
  );
  const outputs = each.flatMap(({ label, outputs: changes }) => changes.map((change) => ({ change, label })));
  const alikeOutputs = groupBy(outputs, ({ change: { name, action, edits } }) => JSON.stringify([name, action, edits]));
  return {
    headlines: [...headlines, ...(gone.length > 0 ? [{ deployments: gone, text: UNMANAGED, isGrave: true }] : [])],
    rows: rowsOf(ordered.flatMap(({ label, changes }) => changes.map((change) => ({ change, label })))),
    outputRows: [...alikeOutputs.values()].flatMap(([first, ...others]) =>
      first ? { change: first.change, deployments: [first, ...others].map(({ label }) => label) } : [],
    ),
    changing: each.filter(({ changes, outputs: own }) => changes.length + own.length > 0).map(({ label }) => label),
  };
}

function deploymentNames(root: RootReport): string[] {
  const { changes, outputChanges = [], deployments } = root;
  if (changes === undefined) return [];
  const names = new Set([
    ...deployments.map(({ name }) => name),
    ...[...changes, ...outputChanges].map(({ deployment }) => deployment),
  ]);
  return names.size === 0 && isDeployed(root) ? [DEFAULT_DEPLOYMENT] : [...names];
}
