import { counted, groupBy } from '../../diagnostics/index.js';
import { mayDestroy, type Change, type OutputChange, type RunReport } from '../../findings/index.js';

/** The gravest first. */
const COUNTED_AS: readonly (readonly [action: string, words: string])[] = [
  ['destroy', 'to destroy'],
  ['replace', 'to replace'],
  ['may destroy', 'may be destroyed'],
  ['may replace', 'may be replaced'],
  ['forget', 'to forget'],
  ['may forget', 'may be forgotten'],
  ['update', 'to change'],
  ['may update', 'may change'],
  ['create', 'to add'],
  ['may create', 'may be added'],
  ['import', 'to import'],
  ['may import', 'may be imported'],
  ['move', 'to move'],
  ['may move', 'may move'],
];

/** It may destroy something, and that is not in the usual course of things. */
export function isRisky(change: Change): boolean {
  return mayDestroy(change) && change.isRoutine !== true;
}

export function changesOf({ roots }: RunReport): Change[] {
  return roots.flatMap(({ changes = [] }) => changes);
}

/** `replace`, or `may replace` where the files cannot tell. */
export function describeAction({ action, atWorst }: Change): string {
  return action === 'unknown' ? `may ${atWorst ?? 'update'}` : action;
}

/** Lower is graver. What loses data comes first, and what is routine after every other destruction. */
export function gravityOf(change: Change): number {
  const rank = COUNTED_AS.findIndex(([action]) => action === describeAction(change));
  if (change.loses !== undefined) return rank - COUNTED_AS.length;
  return change.isRoutine ? 3.5 : rank;
}

/** `1 to replace, 41 to change`. Empty when nothing changes. */
export function countChanges(changes: readonly Change[], outputs: readonly OutputChange[]): string {
  const byAction = groupBy(changes, describeAction);
  const counts = COUNTED_AS.flatMap(([action, words]) =>
    byAction.has(action) ? `${byAction.get(action)?.length ?? 0} ${words}` : [],
  );
  if (counts.length > 0 || outputs.length === 0) return counts.join(', ');
  const isSure = outputs.some(({ action }) => action !== 'unknown');
  return `only ${counted(outputs.length, isSure ? 'output changes' : 'output may change', isSure ? 'outputs change' : 'outputs may change')}`;
}
