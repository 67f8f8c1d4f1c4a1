import { expect, it } from 'vitest';
import { compareAgain, describeChange } from '../changes/compare.js';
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
    expect.soft(errors.length > 0 ? errors : actions, name).toEqual(verdicts['terraform plan']);
  }
});

it('takes an unknown argument that the provider keeps in capitals for unchanged', async () => {
  const bucket = (team: string): string => `
variable "location" { type = string }

resource "google_storage_bucket" "a" {
  name     = "shop"
  project  = "shop"
  location = var.location
  labels   = { team = "${team}" }
}
`;
  const project = Project.committed({ 'main.tf': bucket('a') });
  project.write({ 'main.tf': bucket('b') });
  project.environment.TF_CLI_CONFIG_FILE = process.env.TF_CLI_CONFIG_FILE;
  expect((await compareAgain(project)).changes).toEqual(['update google_storage_bucket.a']);
});

it.each(['code', 'code/', 'code//'])(
  'replaces what reads an archive of %s only when its files change',
  async (path) => {
    const main = `
data "archive_file" "a" {
  type        = "zip"
  source_dir  = "\${path.module}/${path}"
  output_path = "a.zip"
}

resource "terraform_data" "a" {
  triggers_replace = data.archive_file.a.output_md5
}
`;
    const project = Project.committed({ 'main.tf': main, 'code/main.py': 'old' });
    project.environment.TF_CLI_CONFIG_FILE = process.env.TF_CLI_CONFIG_FILE;
    project.write({ 'main.tf': `# A comment${main}` });
    expect(await compareAgain(project)).toMatchObject({ changes: [], findings: [] });
    project.write({ 'code/main.py': 'new' });
    expect((await compareAgain(project)).changes).toEqual(['replace terraform_data.a (triggers_replace)']);
  },
);
