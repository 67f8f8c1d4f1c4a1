import { counted, describeLimit, error, isError, warning, type Diagnostic, type Range } from '../diagnostics/index.js';

export function findingsLeftOut(leftOut: readonly Diagnostic[], subject: Range): Diagnostic {
  const detail = `There are ${describeLimit('findings')}, so at least ${counted(leftOut.length, 'other is', 'others are')} not shown. Mend those that are, and run again.`;
  return (leftOut.some(isError) ? error : warning)('limit-exceeded', 'Limit exceeded', detail, subject);
}
