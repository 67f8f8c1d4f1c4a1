import {
  counted,
  describeLimit,
  detailWithNotes,
  error,
  groupBy,
  isError,
  listOf,
  shortened,
  warning,
  type Diagnostic,
  type Range,
} from '../diagnostics/index.js';

export function findingsLeftOut(leftOut: readonly Diagnostic[], subject: Range): Diagnostic {
  const detail = `There are ${describeLimit('findings')}, so at least ${counted(leftOut.length, 'other is', 'others are')} not shown. Mend those that are, and run again.`;
  return (leftOut.some(isError) ? error : warning)('limit-exceeded', 'Limit exceeded', detail, subject);
}

interface DeprecatedUse {
  readonly diagnostic: Diagnostic;
  /** The package, and the file and line in it. */
  readonly name: string;
  readonly place: string;
}

const MOST_LISTED = 5;
const LONGEST_LISTED = 160;

export function deprecatedInDownload(uses: readonly DeprecatedUse[], header: Range): Diagnostic {
  const kinds = groupBy(uses, ({ diagnostic }) => detailWithNotes(diagnostic) || diagnostic.summary);
  const lines = [...kinds].map(([text, [first]]) => `- ${first?.place ?? ''}: ${shortened(text, LONGEST_LISTED)}`);
  const more = lines.length > MOST_LISTED ? [`- and ${lines.length - MOST_LISTED} more`] : [];
  const names = listOf([...new Set(uses.map(({ name }) => name))]);
  const opening = `The downloaded module ${names} relies on what is deprecated, which only its authors can mend. A newer version may have.`;
  const detail = [opening, ...lines.slice(0, MOST_LISTED), ...more].join('\n');
  const stage = uses.every(({ diagnostic }) => diagnostic.stage === 'plan') ? 'plan' : 'validate';
  return warning('deprecated', 'Deprecated features in a downloaded module', detail, header, { stage });
}
