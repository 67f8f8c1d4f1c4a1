import { info } from '@actions/core';
import { GitHubClient, readWorkflowContext, type WorkflowContext } from '../github/index.js';
import { absolutePath, Host, type Environment } from '../host/index.js';
import { findCheckout, targetOf, type Checkout, type PublishTarget } from './checkout.js';
import { readInputs, type ActionInputs } from './inputs.js';

/** Everything that is known before any configuration is read. */
export interface Job {
  readonly context: WorkflowContext;
  readonly inputs: ActionInputs;
  readonly workspace: string;
  /** Without the inputs and the runner's own tokens, which no program that we start has a use for. */
  readonly environment: Environment;
  /** For the action's own look at the checkout. */
  readonly host: Host;
  readonly checkout: Checkout;
  readonly target: PublishTarget;
  /** Undefined when there is no token. */
  readonly client: GitHubClient | undefined;
}

export async function readJob(processEnvironment: Environment): Promise<Job> {
  const context = readWorkflowContext(processEnvironment);
  const inputs = readInputs(context);
  const workspace = absolutePath(processEnvironment.GITHUB_WORKSPACE ?? '.');
  const environment = Object.fromEntries(
    Object.entries(processEnvironment).filter(([name]) => !/^(INPUT|ACTIONS)_/.test(name)),
  );
  // In a container job the checkout belongs to another user, whom git would distrust.
  const access = { trustedDirectory: workspace, repositoryUrl: context.repositoryUrl, githubToken: inputs.token };
  const host = new Host({ environment, repositoryDirectory: workspace, ...access });
  const checkout = await findCheckout(workspace, inputs.paths, context, host);
  const client = inputs.token === undefined ? undefined : new GitHubClient(context, inputs.token, info);
  return { context, inputs, workspace, environment, host, checkout, target: targetOf(checkout, context), client };
}
