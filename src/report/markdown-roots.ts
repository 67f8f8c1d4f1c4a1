import { counted, isError } from '../diagnostics/index.js';
import { mayDestroy, type ProviderUse, type RootReport, type RunReport } from '../findings/index.js';
import { describeCoverage, summarizeCoverage } from './coverage.js';
import { inlineCode, markdownText, tableHead, tableRow } from './markdown-syntax.js';
import { countChanges, isRisky } from './prediction/counts.js';
import type { MarkdownSection } from './sections.js';
import type { Voice } from './voice.js';
import { countFindings, nounFor } from './wording.js';

const MOST_ROOTS_UNFOLDED = 15;

/** Each folder with its result, and how it was checked. With many, the table is folded away under the totals. */
export function rootSections(report: RunReport, voice: Voice): MarkdownSection[] {
  const { roots } = report;
  const noun = nounFor(report);
  const title = noun.charAt(0).toUpperCase() + noun.slice(1);
  const byRole = roots.toSorted((a, b) => Number(a.role === 'module') - Number(b.role === 'module'));
  const items = byRole.map((root) => {
    const providers = root.providers.flatMap(describeProvider).join('<br>');
    return tableRow([inlineCode(root.root), outcomeOf(root), providers, describeCoverage(root, voice)]);
  });
  const table = tableHead([title, 'Result', 'Providers', 'Checked']);
  const rows = { items, restIn: 'JSON report' };
  if (roots.length <= MOST_ROOTS_UNFOLDED) return [{ head: `### ${title}s\n\n${table}`, ...rows }];
  return [
    { head: '### Checked\n', items: summarizeCoverage(roots, voice).map((line) => `- ${line}`) },
    { head: `<details><summary>All ${counted(roots.length, noun)}</summary>\n\n${table}`, ...rows, tail: '</details>' },
  ];
}

function outcomeOf({ findings, unchecked, checkedThrough, changes = [] }: RootReport): string {
  const fresh = findings.filter(({ inBaseline }) => !inBaseline);
  if (fresh.length > 0) return `${fresh.some(isError) ? '❌' : '⚠️'} ${countFindings(fresh)}`;
  if (changes.some(isRisky)) return `⚠️ valid, ${countChanges(changes.filter(mayDestroy), [])}`;
  if (unchecked.length > 0) return `${counted(unchecked.length, 'item')} not checked`;
  if (checkedThrough !== undefined) return 'see its callers';
  return findings.length > 0 ? '✅ nothing new' : '✅ valid';
}

function describeProvider({ address, version, schemaOrigin }: ProviderUse): string[] {
  if (schemaOrigin === 'built-in') return [];
  const name = address.replace(/^registry\.(terraform\.io|opentofu\.org)\//, '');
  return [`${inlineCode(name)} ${markdownText(version ?? '')}`.trimEnd()];
}
