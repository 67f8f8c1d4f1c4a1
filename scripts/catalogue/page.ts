import { SHOWN } from './sandbox.js';
import { commandOf, type Entry, type Example, type Topic } from './topics.js';

const INTRODUCTION = `<!-- Generated from scripts/catalogue/topics by "npm run catalogue". -->

# Codes

Every finding has a code, shown in brackets after its title. Codes are stable: one code covers one kind of mistake,
whatever its title, in both dialects.

To drop findings, give their code to \`--ignore\` or the action's \`ignore\` input, or write \`# tfwalk:ignore CODE\` on the
line above. A code that makes the run incomplete cannot be dropped.

Each output below is what tfwalk prints for that example, with real providers from a mirror shown as \`${SHOWN.mirror}\`.`;

/** `outputs` holds what each code's example printed. */
export function renderPage(topics: readonly Topic[], outputs: ReadonlyMap<string, string>): string {
  const sections = topics.flatMap(({ title, codes }) => [
    `## ${title}`,
    ...Object.entries(codes).flatMap(([code, entry]) => entryParagraphs(code, entry, outputs.get(code) ?? '')),
  ]);
  return `${[INTRODUCTION, indexOf(topics), ...sections].join('\n\n')}\n`;
}

function indexOf(topics: readonly Topic[]): string {
  const rows = topics.map(({ title, codes }) => {
    const links = Object.keys(codes).map((code) => `[\`${code}\`](#${code})`);
    return `| ${title} | ${links.join(', ')} |`;
  });
  return ['| Topic | Codes |', '| --- | --- |', ...rows].join('\n');
}

function entryParagraphs(code: string, entry: Entry, output: string): string[] {
  const example = 'noExample' in entry ? [`There is no example. ${entry.noExample}`] : exampleBlocks(entry, output);
  return [`### ${code}`, entry.meaning, ...example];
}

function exampleBlocks(example: Example, output: string): string[] {
  const saved = example.encoding ? `, saved as ${example.encoding}` : '';
  const files = Object.entries(example.files).map(([name, text]) =>
    name.endsWith('.json')
      ? fenced('jsonc', `// ${name}${saved}\n${text}`)
      : fenced('hcl', `# ${name}${saved}\n${text}`),
  );
  return [...files, fenced('console', `$ tfwalk ${commandOf(example)}\n${output}`)];
}

function fenced(language: string, text: string): string {
  return `\`\`\`${language}\n${text}\`\`\``;
}
