import { counted } from '../diagnostics/index.js';
import { mayDestroy, type RunReport } from '../findings/index.js';
import {
  describeAction,
  describeDeployments,
  describeOutcome,
  describeReasons,
  describeUnmanaged,
  PREDICTED,
  predictionOf,
  type ChangeRow,
} from './changes.js';
import { tableHead, tableRow } from './markdown-syntax.js';
import type { Section } from './sections.js';
import type { Voice } from './voice.js';

/** With more rows than this, those that destroy nothing are folded away. */
const MOST_ROWS_UNFOLDED = 15;

/** One line for each deployment, and then the instances. */
export function changeSections(report: RunReport, voice: Voice): Section[] {
  const prediction = predictionOf(report);
  if (prediction === undefined) return [];
  const { outcomes, rows, noLongerManaged } = prediction;
  const lines = [
    ...outcomes.map((outcome) => {
      const line = describeOutcome(outcome, voice);
      return outcome.changes.some(mayDestroy) ? `**${line}**` : line;
    }),
    ...describeUnmanaged(noLongerManaged, voice).map((line) => `**${line}**`),
  ];
  const namesDeployments = rows.some(({ deployments }) => deployments.length > 0);
  const table = tableHead(['Action', 'Instance', 'Because of', ...(namesDeployments ? ['In'] : []), 'Place']);
  const rowOf = (row: ChangeRow): string =>
    tableRow([
      mayDestroy(row) ? `**${describeAction(row)}**` : describeAction(row),
      voice.name(row.address),
      describeReasons(row, voice),
      ...(namesDeployments ? [describeDeployments(row.deployments, voice)] : []),
      row.location ? voice.place(row.location) : '',
    ]);
  const folded = rows.length > MOST_ROWS_UNFOLDED ? rows.filter((row) => !mayDestroy(row)) : [];
  const title = `<details><summary>${counted(folded.length, 'change that destroys', 'changes that destroy')} nothing</summary>`;
  return [
    { head: '', items: lines.map((line) => `- ${line}`) },
    { head: table, items: rows.slice(0, rows.length - folded.length).map(rowOf) },
    { head: `${title}\n\n${table}`, items: folded.map(rowOf), tail: '</details>' },
    { head: '', items: [`_${PREDICTED}_`] },
  ];
}
