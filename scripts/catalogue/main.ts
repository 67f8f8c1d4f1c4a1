// Renews what is made from the codes and rules: the list of rules, each case's expected output, and the catalogue.
// With CODE..., renews only the list and those cases. With --check, writes nothing and fails on what is stale.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { CASES, readCase, transcriptOf, transcriptPath } from './cases.js';
import { CODE_LIST, renderCodeList, renderRuleList, RULE_LIST } from './rule-list.js';

const PAGE = fileURLToPath(new URL('../../docs/reference/codes.md', import.meta.url));

const { values, positionals } = parseArgs({ options: { check: { type: 'boolean' } }, allowPositionals: true });
const peers = process.env.PEERS;
if (!peers) throw new Error('The examples need real plugins. Run this as "npm run catalogue".');
const problems: string[] = [];

function renew(path: string, text: string): void {
  if (!values.check) writeFileSync(path, text);
  else if (!existsSync(path) || readFileSync(path, 'utf8') !== text) {
    problems.push(`${relative('.', path)} is stale. Run "npm run catalogue", and read the difference.`);
  }
}

renew(RULE_LIST, renderRuleList());
renew(CODE_LIST, await renderCodeList());
// These import the lists, so they are loaded once those are up to date.
const { CODES } = await import('../../src/rules/index.js');
const { Sandbox } = await import('./sandbox.js');
const { renderPage } = await import('./page.js');

const sandbox = await Sandbox.open(join(peers, 'plugins'));
try {
  for (const code of positionals.length > 0 ? positionals : new Set([...CODES, ...readdirSync(CASES)])) {
    const example = readCase(code);
    if (CODES.filter((each) => each === code).length !== 1) problems.push(`${code} must be in the registry once.`);
    else if (!example) problems.push(`${code} has no folder in ${relative('.', CASES)}.`);
    else if ('files' in example) {
      const output = await sandbox.run(example);
      renew(transcriptPath(code), transcriptOf(example.command, output));
      if (!output.includes(`[${code}]\n`))
        problems.push(`The case of ${code} must give that code. It prints:\n${output}`);
    }
  }
} finally {
  sandbox.close();
}
if (positionals.length === 0) renew(PAGE, renderPage());

for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
