import { formatFile, parseFile } from '../../src/hcl/index.js';

/** Formats a file. It throws if the result does not parse, or if the edits do not give the same result. */
export function checkFormatter(source: string): void {
  const parsed = parseFile('/main.tf', Buffer.from(source), []);
  const { text, edits } = formatFile(parsed);
  const edited = edits.reduceRight(
    (whole, { range, text: part }) => whole.slice(0, range.start) + part + whole.slice(range.end),
    parsed.file.text,
  );
  if (edited !== text) throw new Error("The formatter's edits do not give its text.");
  if (edits.length > 0 && parseFile('/main.tf', Buffer.from(text), []).hasSyntaxErrors) {
    throw new Error('The formatter broke the syntax.');
  }
}
