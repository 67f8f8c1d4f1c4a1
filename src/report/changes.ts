import { groupBy } from '../diagnostics/index.js';
import { mayDestroy, type Change, type ChangeAction, type RootReport, type RunReport } from '../findings/index.js';
import { DEFAULT_DEPLOYMENT } from './coverage.js';
import { shortList, type Voice } from './voice.js';

/** The result of a comparison, arranged for a reader. */
interface Prediction {
  /** One for each set of deployments with the same changes, those that destroy first. */
  readonly outcomes: readonly Outcome[];
  /** Each change once, however many deployments have it, the gravest first. */
  readonly rows: readonly ChangeRow[];
  readonly noLongerManaged: readonly Label[];
}

/** A deployment, with only as much of its name as tells it from the others. */
interface Label {
  readonly root: string | undefined;
  readonly name: string | undefined;
}

interface Outcome {
  readonly deployments: readonly Label[];
  readonly changes: readonly Change[];
}

export interface ChangeRow extends Change {
  /** Empty when every deployment with changes has the same ones. */
  readonly deployments: readonly Label[];
}

/** In the order in which a line counts them. */
const COUNTED_AS: Record<ChangeAction, string> = {
  create: 'to add',
  update: 'to change',
  replace: 'to replace',
  destroy: 'to destroy',
  move: 'to move',
  import: 'to import',
  forget: 'to forget',
  unknown: 'uncertain',
};

const GRAVEST_FIRST: readonly ChangeAction[] = [
  'destroy',
  'replace',
  'unknown',
  'forget',
  'update',
  'move',
  'import',
  'create',
];
const MOST_DEPLOYMENTS_NAMED = 20;

export const PREDICTED = 'Predicted from the files, taking the base as applied. No state and no cloud was read.';

export function changesOf({ roots }: RunReport): Change[] {
  return roots.flatMap(({ changes = [] }) => changes);
}

/** Undefined when nothing was compared. */
export function predictionOf(report: RunReport): Prediction | undefined {
  const compared = report.roots.filter(({ changes }) => changes !== undefined);
  const gone = report.noLongerManaged ?? [];
  const folders = new Set([...report.roots.filter(isDeployed), ...gone].map(({ root }) => root));
  const isOneRoot = folders.size + report.skippedRoots.length <= 1;
  const labelOf = (root: string, name: string): Label => {
    if (name === DEFAULT_DEPLOYMENT && root !== '.') return { root, name: undefined };
    return { root: isOneRoot || root === '.' ? undefined : root, name };
  };
  const each = compared.flatMap((root) =>
    Array.from(changesByDeployment(root), ([name, changes]) => ({ label: labelOf(root.root, name), changes })),
  );
  if (each.length + gone.length === 0) return undefined;
  const outcomes = Array.from(groupBy(each, ({ changes }) => changes.map(keyOf).sort().join()).values(), (same) => ({
    deployments: same.map(({ label }) => label),
    changes: same[0]?.changes ?? [],
  })).sort((a, b) => gravityOf(a.changes) - gravityOf(b.changes));
  return { outcomes, rows: rowsOf(outcomes), noLongerManaged: gone.map((it) => labelOf(it.root, it.deployment)) };
}

function isDeployed({ role }: RootReport): boolean {
  return role === 'root' || role === 'unit';
}

function changesByDeployment(root: RootReport): Map<string, Change[]> {
  const unchanged = root.deployments.map(({ name }): [string, Change[]] => [name, []]);
  const all = new Map([...unchanged, ...groupBy(root.changes ?? [], ({ deployment }) => deployment)]);
  return all.size === 0 && isDeployed(root) ? new Map([[DEFAULT_DEPLOYMENT, []]]) : all;
}

function keyOf({ action, atWorst, address, previousAddress, because }: Change): string {
  return JSON.stringify([action, atWorst, address, previousAddress, because]);
}

/** Lower is graver. */
function gravityOf(changes: readonly Change[]): number {
  const rank = (change: Change): number => GRAVEST_FIRST.indexOf(change.action) + (mayDestroy(change) ? 0 : 0.5);
  return changes.reduce((gravest, change) => Math.min(gravest, rank(change)), GRAVEST_FIRST.length);
}

function rowsOf(outcomes: readonly Outcome[]): ChangeRow[] {
  const changing = outcomes.filter(({ changes }) => changes.length > 0);
  const rows = new Map<string, ChangeRow>();
  for (const { deployments, changes } of changing) {
    // Instances with private keys look alike, and each keeps its row.
    for (const [key, alike] of groupBy(changes, keyOf)) {
      for (const [at, change] of alike.entries()) {
        const earlier = rows.get(`${key} ${at}`);
        const names = changing.length > 1 ? [...(earlier?.deployments ?? []), ...deployments] : [];
        rows.set(`${key} ${at}`, { ...(earlier ?? change), deployments: names });
      }
    }
  }
  return [...rows.values()].sort((a, b) => gravityOf([a]) - gravityOf([b]));
}

/** `dev and prod`, or with several roots `app (dev and prod) and network`. */
export function describeDeployments(labels: readonly Label[], voice: Voice, most?: number): string {
  const parts = [...groupBy(labels, ({ root = '' }) => root)].flatMap(([root, ofRoot]) => {
    const names = ofRoot.map(({ name = DEFAULT_DEPLOYMENT }) => name);
    if (root === '') return names;
    return ofRoot.every(({ name }) => name === undefined) ? root : `${root} (${shortList(names, String, most)})`;
  });
  return shortList(parts, voice.text, most);
}

/** `prod: 2 to add, 1 to replace, 1 to destroy`. */
export function describeOutcome({ deployments, changes }: Outcome, voice: Voice): string {
  if (changes.length === 0) return `${describeDeployments(deployments, voice)}: no changes`;
  const byAction = groupBy(changes, ({ action }): string => action);
  const counts = Object.entries(COUNTED_AS).flatMap(([action, words]) => {
    const count = byAction.get(action)?.length;
    return count === undefined ? [] : [`${count} ${words}`];
  });
  return `${describeDeployments(deployments, voice, MOST_DEPLOYMENTS_NAMED)}: ${counts.join(', ')}`;
}

export function describeUnmanaged(deployments: readonly Label[], voice: Voice): string[] {
  if (deployments.length === 0) return [];
  return [
    `${describeDeployments(deployments, voice, MOST_DEPLOYMENTS_NAMED)}: no longer managed, so what was deployed stays as it is`,
  ];
}

/** `replace`, or `may replace` where the files cannot tell. */
export function describeAction({ action, atWorst }: Change): string {
  return action === 'unknown' ? `may ${atWorst ?? 'change'}` : action;
}

/** The attributes that cause a change, and where the instance moves from. */
export function describeReasons({ because, previousAddress }: Change, voice: Voice): string {
  const moved = previousAddress === undefined ? [] : [`from ${voice.name(previousAddress)}`];
  return [...moved, ...(because.length > 0 ? [shortList(because, voice.name, 8)] : [])].join('; ');
}
