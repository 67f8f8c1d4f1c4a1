import { printable, printableLine } from './plain-text.js';

const MARKUP = /[\\`*_[\]<>|~&$#]|^[-+=]|(?<=^\d+)[.)](?!\S)|:(?=\/\/)|(?<=www)\./gi;
/** GitHub finds mentions and issue references after it has undone escapes. Only an invisible character stops it. */
const MENTION_OR_REFERENCE = /@(?=\w)|#(?=\d)|\bGH-(?=\d)/gi;

/** A user's text on one line of Markdown, where it cannot become markup, a link, a table break or a mention. */
export function markdownText(text: string): string {
  const oneLine = printable(text)
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join(' ');
  return oneLine.replace(MARKUP, '\\$&').replace(MENTION_OR_REFERENCE, '$&&#8203;');
}

/** A name in code style, also fit for a table cell or a link's text. */
export function inlineCode(name: string): string {
  const text = printableLine(name);
  return /^[^`|]+$/.test(text) ? `\`${text}\`` : `<code>${markdownText(text)}</code>`;
}

/** The fence is longer than any run of backticks inside, so the text cannot close it. */
export function codeBlock(language: string, text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

export function tableRow(cells: readonly string[]): string {
  return `| ${cells.join(' | ')} |`;
}

export function tableHead(titles: readonly string[]): string {
  return `${tableRow(titles)}\n${tableRow(titles.map(() => '---'))}`;
}

/** A Mermaid diagram in which each member points at the next, and the last at the first. */
export function cycleDiagram(members: readonly string[]): string {
  const label = (member: string): string =>
    member.replace(/[^\p{L}\p{N}_. -]/gu, (character) => `#${character.codePointAt(0) ?? 0};`);
  const lines = [
    'flowchart LR',
    ...members.map((member, index) => `  n${index}["${label(member)}"]`),
    ...members.map((_, index) => `  n${index} --> n${(index + 1) % members.length}`),
  ];
  return codeBlock('mermaid', lines.join('\n'));
}
