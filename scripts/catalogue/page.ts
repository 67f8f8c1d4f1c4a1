import { groupBy, TOPICS } from '../../src/diagnostics/index.js';
import { REGISTRY, type CodeEntry } from '../../src/rules/index.js';
import { BASE, HOME, readCase } from './cases.js';
import { SHOWN } from './sandbox.js';

const INTRODUCTION = `<!-- Generated from the registry and __tests__/codes by "npm run catalogue". -->

# Codes

Every finding has a code, shown in brackets after its title. Codes are stable: one code covers one kind of mistake,
whatever its title, in both dialects.

To drop findings, give their code to \`--ignore\` or the action's \`ignore\` input, or write \`# tfwalk:ignore CODE\` on the
line above. A code that makes the run incomplete cannot be dropped.

Each output below is what tfwalk prints for that example, with real providers from a mirror shown as \`${SHOWN.mirror}\`.`;

export function renderPage(): string {
  const byTopic = groupBy(REGISTRY, ({ topic }): string => topic);
  const topics = Object.keys(TOPICS).map((title) => ({ title, entries: byTopic.get(title) ?? [] }));
  const rows = topics.map(({ title, entries }) => {
    const links = entries.map(({ code }) => `[\`${code}\`](#${code})`);
    return `| ${title} | ${links.join(', ')} |`;
  });
  const index = ['| Topic | Codes |', '| --- | --- |', ...rows].join('\n');
  const sections = topics.flatMap(({ title, entries }) => [`## ${title}`, ...entries.flatMap(entryParagraphs)]);
  return `${[INTRODUCTION, index, ...sections].join('\n\n')}\n`;
}

function entryParagraphs({ code, meaning }: CodeEntry): string[] {
  const example = readCase(code) ?? { noExample: '' };
  const blocks =
    'noExample' in example
      ? [`There is no example. ${example.noExample}`]
      : [...[...example.files].map(fileBlock), fenced('console', example.transcript)];
  return [`### ${code}`, meaning, ...blocks];
}

function fileBlock([path, bytes]: [string, Buffer]): string {
  const isUtf16 = bytes[0] === 0xff;
  const text = new TextDecoder(isUtf16 ? 'utf-16le' : 'utf-8').decode(bytes);
  const name = path.startsWith(BASE) ? `${path.slice(BASE.length)}, on the branch main` : path.replace(HOME, '~/');
  const heading = isUtf16 ? `${name}, saved as UTF-16` : name;
  return path.endsWith('.json') ? fenced('jsonc', `// ${heading}\n${text}`) : fenced('hcl', `# ${heading}\n${text}`);
}

function fenced(language: string, text: string): string {
  return `\`\`\`${language}\n${text}\`\`\``;
}
