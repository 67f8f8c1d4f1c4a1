import { describe, expect, it } from 'vitest';
import { runAction } from '../support/github-runner.js';
import { LoopbackGitHub, TOKEN } from '../support/github.js';
import { Project } from '../support/project.js';
import { TestRegistry } from '../support/registry.js';

const CREDENTIALS = `Basic ${btoa(`x-access-token:${TOKEN}`)}`;

describe('github-token', () => {
  it.each([true, false])("is offered to a module's host only if that is the workflow's own (%s)", async (isOwn) => {
    const client = new Project();
    const host = await TestRegistry.start(client);
    host.guard(/vpc/, CREDENTIALS);
    const github = await LoopbackGitHub.start({
      'main.tf': `module "vpc" { source = "git::${host.url}/acme/vpc.git" }\n`,
    });
    const { log, summary } = await runAction(github, {
      environment: {
        ...client.environment,
        GIT_ALLOW_PROTOCOL: 'https',
        GITHUB_SERVER_URL: isOwn ? host.url : github.url,
      },
    });
    const offered = new Set(host.requests.map(({ authorization }) => authorization));
    expect(offered).toEqual(new Set(isOwn ? [undefined, CREDENTIALS] : [undefined]));
    expect(log + summary).not.toContain(TOKEN);
  });
});
