// Keeps the manual true: renews each page's samples and the README's picture from real runs, and checks its links and
// workflows. With PAGE..., only those pages. With --check, writes nothing and fails on what is stale.
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { brokenLinks, brokenMentions } from './links.js';
import { allPages } from './pages.js';
import { renewSamples } from './samples.js';
import { workflowProblems } from './workflows.js';

/** `npm run catalogue` makes its samples. */
const CATALOGUE = 'docs/reference/codes.md';

const { values, positionals } = parseArgs({ options: { check: { type: 'boolean' } }, allowPositionals: true });
const peers = process.env.PEERS;
if (!peers) throw new Error('The samples need real plugins. Run this as "npm run manual".');
const pages = positionals.length > 0 ? positionals : allPages();
const problems: string[] = [];

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'tfwalk-manual-')));
try {
  for (const page of pages.filter((each) => each !== CATALOGUE)) {
    for (const [path, text] of await renewSamples(page, scratch)) {
      if (existsSync(path) && readFileSync(path, 'utf8') === text) continue;
      if (values.check) problems.push(`${path} is stale. Run "npm run manual", and read the difference.`);
      else writeFileSync(path, text);
    }
  }
  problems.push(...pages.flatMap(brokenLinks), ...workflowProblems(pages, join(peers, 'bin/actionlint'), scratch));
  if (positionals.length === 0) problems.push(...brokenMentions());
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
