import type { RunReport } from '../../findings/index.js';
import type { Pen } from '../voice.js';
import { describeAction, isRisky } from './counts.js';
import { arrangePrediction, PREDICTED } from './prediction.js';
import { describeHeadline, describeInstances, outputLines, remarksOnRow, valueLines, whereOf } from './wording.js';

/** What the change does, for a terminal or a log. */
export function predictionParagraphs(report: RunReport, pen: Pen): string[][] {
  const prediction = arrangePrediction(report);
  if (prediction === undefined) return [];
  const { headlines, rows, outputRows, changing } = prediction;
  const width = rows.reduce((widest, { change }) => Math.max(widest, describeAction(change).length), 'output'.length);
  const indent = ' '.repeat(width + 4);
  const aside = (remarks: readonly string[]): string => (remarks.length > 0 ? `  (${remarks.join('; ')})` : '');
  const ofInstances = rows.flatMap((row) => {
    const action = describeAction(row.change).padEnd(width);
    return [
      `  ${isRisky(row.change) ? pen.paint('red', action) : action}  ${describeInstances(row, pen)}${aside(remarksOnRow(row, prediction, pen))}`,
      ...valueLines(row).map((line) => indent + line),
    ];
  });
  const ofOutputs = outputRows.flatMap(({ change, deployments }) => {
    const [first, ...others] = outputLines(change);
    return [
      `  ${'output'.padEnd(width)}  ${first ?? ''}${aside(whereOf(deployments, changing, pen))}`,
      ...others.map((line) => indent + line),
    ];
  });
  return [
    headlines.map((headline) => pen.paint('bold', describeHeadline(headline, pen))),
    [...ofInstances, ...ofOutputs],
    [pen.paint('dim', PREDICTED)],
  ];
}
