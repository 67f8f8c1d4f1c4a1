import { resolve } from 'node:path';
import { info } from '@actions/core';
import { GitHubClient, readWorkflowContext, type WorkflowContext } from '../github/index.js';
import type { Environment } from '../host/index.js';
import { findCheckout, targetOf, type Checkout, type Target } from './checkout.js';
import { readInputs, type Inputs } from './inputs.js';

/** Everything that is known before any configuration is read. */
export interface Job {
  readonly context: WorkflowContext;
  readonly inputs: Inputs;
  readonly workspace: string;
  /** Without the inputs and the runner's own tokens, which no program that we start has a use for. */
  readonly environment: Environment;
  readonly checkout: Checkout;
  readonly target: Target;
  /** Undefined when there is no token. */
  readonly client: GitHubClient | undefined;
}

export async function readJob(processEnvironment: Environment): Promise<Job> {
  const context = readWorkflowContext(processEnvironment);
  const inputs = readInputs(context);
  const workspace = resolve(processEnvironment.GITHUB_WORKSPACE ?? '.');
  const environment = Object.fromEntries(
    Object.entries(processEnvironment).filter(([name]) => !/^(INPUT|ACTIONS)_/.test(name)),
  );
  const checkout = await findCheckout(workspace, inputs.paths, context, environment);
  const client = inputs.token === undefined ? undefined : new GitHubClient(context, inputs.token, info);
  return { context, inputs, workspace, environment, checkout, target: targetOf(checkout, context), client };
}
