import { it } from 'vitest';
import { OPENTOFU, TERRAFORM } from '../../src/config/index.js';
import { readRecordings } from '../recorded/archive.js';
import { RECORDED_VERSIONS } from '../recorded/lines.js';
import { expectVerdict } from '../recorded/verdict.js';
import { brief, load } from './harness.js';

const RUNS = [
  { command: 'terraform validate', dialect: TERRAFORM },
  { command: 'tofu validate', dialect: OPENTOFU },
] as const;

// These cases are only loaded. One whose verdict takes a schema or a value belongs in ../evaluate.
for (const { name, files, verdicts } of readRecordings(new URL('cases/', import.meta.url))) {
  for (const { command, dialect } of RUNS.filter(({ command }) => verdicts[command])) {
    it(`agrees with ${command} on ${name}`, async () => {
      const { diagnostics } = await load(files, { dialect, version: RECORDED_VERSIONS[dialect.name] });
      expectVerdict(diagnostics.map(brief), verdicts[command]!);
    });
  }
}
