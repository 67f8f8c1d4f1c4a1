// Writes docs/codes.md by running the examples in topics/. With --check, only says whether the page is up to date.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { CODES } from '../../src/diagnostics/index.js';
import { renderPage } from './page.js';
import { Sandbox } from './sandbox.js';
import { readTopics, type Entry } from './topics.js';

type Entries = readonly (readonly [code: string, entry: Entry])[];

const PAGE = new URL('../../docs/codes.md', import.meta.url);

async function runExamples(entries: Entries, mirror: string): Promise<Map<string, string>> {
  const outputs = new Map<string, string>();
  const sandbox = await Sandbox.open(mirror);
  try {
    for (const [code, entry] of entries) if ('files' in entry) outputs.set(code, await sandbox.run(entry));
  } finally {
    sandbox.close();
  }
  return outputs;
}

function coverageProblems(entries: Entries): string[] {
  const described = entries.map(([code]) => code);
  const known = new Set<string>(CODES);
  return [
    ...CODES.filter((code) => !described.includes(code)).map((code) => `${code} has no entry in topics/.`),
    ...described.filter((code) => !known.has(code)).map((code) => `${code} has an entry, but is not a code.`),
  ];
}

function exampleProblems(outputs: ReadonlyMap<string, string>): string[] {
  return [...outputs]
    .filter(([code, output]) => CODES.filter((each) => output.includes(`[${each}]\n`)).join() !== code)
    .map(([code, output]) => `The example of ${code} must give that code and no other. It prints:\n${output}`);
}

const { values } = parseArgs({ options: { check: { type: 'boolean' } } });
const peers = process.env.PEERS;
if (!peers) throw new Error('The examples need real plugins. Run this as "npm run catalogue".');

const topics = readTopics();
const entries = topics.flatMap(({ codes }) => Object.entries(codes));
const outputs = await runExamples(entries, join(peers, 'plugins'));
const problems = [...coverageProblems(entries), ...exampleProblems(outputs)];
const page = renderPage(topics, outputs);
if (!values.check) writeFileSync(PAGE, page);
else if (readFileSync(PAGE, 'utf8') !== page) problems.push('docs/codes.md is stale. Run "npm run catalogue".');

for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
