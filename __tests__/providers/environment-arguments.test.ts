import { chmodSync } from 'node:fs';
import { expect, it } from 'vitest';
import { PLATFORM } from '../../src/host/index.js';
import { Project } from '../support/project.js';
import { Bench, FAKE } from './harness.js';

it.each([
  { protocol: 5, body: 'login {}', want: [] },
  { protocol: 5, body: 'says = "reject"', want: ['reject'] },
  { protocol: 6, body: 'login { address = "a" }', want: ['Missing required argument'] },
])('checks a provider block with no address and $body, over protocol $protocol', async ({ protocol, body, want }) => {
  const plugin = `../mirror/${FAKE}/1.0.0/${PLATFORM}/terraform-provider-fake`;
  const project = new Project({
    [plugin]: new Bench().fakeLauncher(`address, protocol ${protocol}`),
    'main.tf': `terraform {\n  required_providers {\n    fake = { source = "acme/fake" }\n  }\n}
provider "fake" {\n  ${body}\n}\nresource "fake_thing" "a" {}\n`,
  });
  chmodSync(project.path(plugin), 0o755);
  // The fake plugin keeps a log, which it could not in a sandbox.
  project.environment.TFWALK_SANDBOX = 'off';
  const { roots } = await project.validate();
  expect(roots.flatMap(({ findings }) => findings.map(({ summary }) => summary))).toEqual(want);
  const unchecked = roots.flatMap((root) => root.unchecked.map(({ what }) => what));
  expect(unchecked).toEqual(protocol === 5 ? ['That "address" is set'] : []);
});
