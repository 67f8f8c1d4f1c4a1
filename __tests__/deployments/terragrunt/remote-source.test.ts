import { describe, expect, it } from 'vitest';
import { TestRegistry } from '../../support/registry.js';
import { APP, check, repository } from './harness.js';

describe('a remote source', () => {
  it('is downloaded, and what is wrong in it is put on the unit', async () => {
    const project = repository({});
    const registry = await TestRegistry.start(project);
    registry.configure(project);
    registry.addModule('acme/app/any', '1.0.0', { 'main.tf': `${APP}locals { a = var.no }\n` });
    project.commit({
      'live/terragrunt.hcl': `terraform { source = "tfr://${registry.host}/acme/app/any?version=1.0.0" }\ninputs = { size = 11 }`,
    });
    expect(await check(project)).toEqual([
      'live/terragrunt.hcl:1 Reference to undeclared input variable',
      'live/terragrunt.hcl:2 Invalid value for variable',
    ]);
  });
});
