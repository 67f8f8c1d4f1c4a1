import { isError, listOf, quote, warning, type Diagnostic } from '../../diagnostics/index.js';
import { shownPath } from '../../findings/index.js';
import type { Suppression } from './suppression.js';

const MOST_NAMED = 10;

export function checkSwitchedOff({ subject, act, hidden }: Suppression, repositoryDirectory: string): Diagnostic {
  const { roots = [], findings, destructions = [] } = hidden;
  const worstFirst = findings.toSorted((a, b) => Number(isError(b)) - Number(isError(a)));
  const lists = [
    listed('No longer checked', roots.map(quote)),
    listed(
      'Destroyed or replaced unseen',
      destructions.map(({ root, deployment, address, action }) => {
        const place = deployment === 'default' ? root : `${root}, ${deployment}`;
        return `${action === 'unknown' ? 'perhaps ' : ''}${address} (${place})`;
      }),
    ),
    listed(
      'Hidden',
      worstFirst.map(
        ({ severity, code, location }) =>
          `${severity} ${code} at ${shownPath(repositoryDirectory, location.path)}:${location.start.line}`,
      ),
    ),
  ].flat();
  const detail = [
    `The change ${act}.`,
    ...(lists.length > 0 ? lists : ['That hides no finding of this run, and will hide later ones.']),
    'Make sure that this is meant. This warning cannot be ignored, and ends once the change is merged.',
  ].join('\n');
  return warning('check-switched-off', 'Check switched off', detail, subject, { stage: 'change' });
}

function listed(label: string, items: readonly string[]): string[] {
  const distinct = [...new Set(items)];
  const rest = distinct.splice(MOST_NAMED).length;
  return distinct.length === 0 ? [] : [`${label}: ${listOf(rest > 0 ? [...distinct, `${rest} more`] : distinct)}.`];
}
