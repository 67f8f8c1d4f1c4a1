import { expect, it } from 'vitest';
import { compareAgain } from '../changes/compare.js';
import { Project } from '../support/project.js';
import { Bench } from './harness.js';

const START = `
terraform {
  required_providers {
    fake = { source = "acme/fake" }
  }
}
variable "word" {
  default   = "hunter2"
  sensitive = true
}
`;

it.each([
  { says: '"a"', sent: 'a' },
  { says: 'var.word', sent: null },
])(
  'moves an object to a type that takes it, and sends $sent for $says',
  { timeout: 60_000 },
  async ({ says, sent }) => {
    const bench = new Bench().installFake();
    const project = Project.committed({
      'main.tf': `${START}resource "fake_thing" "a" {\n  says = ${says}\n  password = "hunter2"\n}\n`,
    });
    project.write({
      'main.tf': `${START}resource "fake_a" "a" { says = ${says} }\nmoved {\n  from = fake_thing.a\n  to = fake_a.a\n}\n`,
    });
    Object.assign(project.environment, { TF_CLI_CONFIG_FILE: bench.cliConfig, TFWALK_SANDBOX: 'off' });
    expect(await compareAgain(project)).toMatchObject({ changes: ['move fake_a.a from fake_thing.a'], findings: [] });
    expect(bench.events('moved')).toEqual([{ says: sent, password: null, region: null }]);
  },
);
