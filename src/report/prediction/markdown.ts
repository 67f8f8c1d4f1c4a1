import { counted, groupBy } from '../../diagnostics/index.js';
import { mayDestroy, type RunReport } from '../../findings/index.js';
import { codeBlock } from '../markdown-syntax.js';
import type { MarkdownSection } from '../sections.js';
import type { Voice } from '../voice.js';
import { describeAction, isRisky } from './counts.js';
import { arrangePrediction, PREDICTED } from './prediction.js';
import { describeHeadline, describeInstances, outputLines, remarksOnRow, valueLines, whereOf } from './wording.js';

/** Past this many rows, those that destroy nothing are folded away. */
const MOST_ROWS_UNFOLDED = 12;
/** GitHub wraps no line of code, and the new value comes last. */
const WIDTH = 100;

/** One line for each deployment, and then the edits. */
export function predictionSections(report: RunReport, voice: Voice): MarkdownSection[] {
  const prediction = arrangePrediction(report);
  if (prediction === undefined) return [];
  const { headlines, rows, outputRows, changing } = prediction;
  const lines = headlines.map(
    (headline) => `- ${describeHeadline(headline, voice, (lead) => (headline.isGrave ? `**${lead}**` : lead))}`,
  );
  const itemOf = (title: string, remarks: readonly string[], values: readonly string[]): string =>
    `${[title, ...remarks].join(' · ')}\n${values.length > 0 ? `\n${codeBlock('hcl', values.join('\n'))}\n` : ''}`;
  const ofInstances = rows.map((row) => {
    const { change } = row;
    const title = `${isRisky(change) ? '⚠️ ' : ''}**${describeAction(change)}** ${describeInstances(row, voice)}`;
    const place = change.location && row.addresses.size === 1 ? [voice.place(change.location)] : [];
    return itemOf(title, [...remarksOnRow(row, prediction, voice), ...place], valueLines(row, WIDTH));
  });
  const byReach = groupBy(outputRows, ({ deployments }) => whereOf(deployments, changing, voice).join());
  const ofOutputs = Array.from(byReach, ([where, alike]) =>
    itemOf(
      '**outputs**',
      where === '' ? [] : [where],
      alike.flatMap(({ change }) => outputLines(change, WIDTH)),
    ),
  );
  const items = [...ofInstances, ...ofOutputs];
  const unfolded = Math.max(MOST_ROWS_UNFOLDED, rows.filter(({ change }) => mayDestroy(change)).length);
  const folded = items.splice(items.length > unfolded + 1 ? unfolded : items.length);
  const title = `<details><summary>${counted(folded.length, 'more edit')}, none of which destroys anything</summary>\n`;
  return [
    { head: '', items: lines },
    { head: '', items, restIn: 'JSON report' },
    { head: title, items: folded, tail: '</details>', restIn: 'JSON report' },
    { head: '', items: [`_${PREDICTED}_`] },
  ];
}
