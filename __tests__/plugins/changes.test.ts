import { expect, it } from 'vitest';
import { describeChange } from '../changes/compare.js';
import { readRecordings } from '../recorded/archive.js';
import { Project } from '../support/project.js';

const HEAD = 'head/';
const recordings = readRecordings(new URL('../changes/cases/', import.meta.url));

/** The files of every case, each in a folder of its own. Those of the head replace the base's, and empty ones are deleted. */
function filesOf(side: 'base' | 'head'): Record<string, string | null> {
  const entries = recordings.flatMap(({ name, files }) =>
    Object.entries(files)
      .filter(([path]) => path.startsWith(HEAD) === (side === 'head'))
      .map(([path, text]) => [`${name}/${path.replace(HEAD, '')}`, text === '' ? null : text] as const),
  );
  return Object.fromEntries(entries);
}

/** A line that starts with `?` is what the real plan does where tfwalk cannot tell. */
function expected(lines: readonly string[]): string[] {
  return lines.map((line) => line.replace(/^\? \S+/, 'unknown'));
}

// One run checks all the cases, so that each plugin starts once.
it('predicts what real plans do once the base is applied', async () => {
  const project = Project.committed(filesOf('base'));
  project.write(filesOf('head'));
  project.environment.TF_CLI_CONFIG_FILE = process.env.TF_CLI_CONFIG_FILE;
  const { roots } = await project.validate({ paths: recordings.map(({ name }) => name), compare: 'HEAD' });
  for (const { name, verdicts } of recordings) {
    const { changes = [], findings = [] } = roots.find(({ root }) => root === name) ?? {};
    const errors = findings.filter(({ severity }) => severity === 'error').map(({ summary }) => `error ${summary}`);
    const actions = changes.map((change) => describeChange({ ...change, because: [], atWorst: undefined }));
    expect.soft(errors.length > 0 ? errors : actions, name).toEqual(expected(verdicts['terraform plan'] ?? []));
  }
});
