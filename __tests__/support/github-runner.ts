import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { parse } from 'yaml';
import { commandsIn, type Command } from './github-commands.js';
import { REPOSITORY, TOKEN, type LoopbackGitHub } from './github.js';
import { Project } from './project.js';

interface Manifest {
  readonly inputs: Record<string, { description: string; default?: string }>;
  readonly outputs: Record<string, { description: string }>;
  readonly runs: { main: string };
}

export interface Step {
  /** Default: `pull_request` when one is open, else `push`. */
  readonly event?: string;
  readonly payload?: object;
  readonly inputs?: Readonly<Record<string, string>>;
  readonly environment?: Readonly<Record<string, string | undefined>>;
  /** The `ref` and `path` of actions/checkout. */
  readonly ref?: string;
  readonly path?: string;
  readonly isFromFork?: boolean;
  /** Runs in the workspace, as an earlier step would. */
  readonly prepare?: (workspace: Project) => void;
}

export interface StepResult {
  readonly exitCode: number | null;
  readonly log: string;
  readonly commands: readonly Command[];
  readonly outputs: Readonly<Record<string, string>>;
  readonly summary: string;
  readonly workspace: string;
}

const PROJECT = new URL('../../', import.meta.url);
export const MANIFEST = parse(readFileSync(new URL('action.yml', PROJECT), 'utf8')) as Manifest;
const BUNDLE = process.env.TFWALK_BUNDLE ?? fileURLToPath(new URL(MANIFEST.runs.main, PROJECT));

/** Every job of a repository gets a fresh machine with the same paths. */
const machines = new WeakMap<LoopbackGitHub, Project>();

/** Checks the repository out, and starts the bundle as GitHub's runner does. */
export async function runAction(github: LoopbackGitHub, step: Step = {}): Promise<StepResult> {
  const machine = machines.get(github) ?? new Project();
  machines.set(github, machine);
  const [workspace, temp] = [machine.directory, machine.path('../temp')];
  for (const folder of [workspace, temp]) rmSync(folder, { recursive: true, force: true });
  const fileWith = (name: string, content: string): string => {
    machine.write({ [`../temp/${name}`]: content });
    return join(temp, name);
  };
  const { name, sha, ref, payload } = eventOf(github, step);
  github.origin.checkOut(step.ref ?? sha, machine.path(step.path ?? '.'));
  step.prepare?.(machine);

  const env = {
    ...machine.environment,
    TFWALK_CACHE_DIR: undefined,
    RUNNER_TEMP: temp,
    GITHUB_ACTIONS: 'true',
    GITHUB_WORKSPACE: workspace,
    GITHUB_SERVER_URL: github.url,
    GITHUB_API_URL: github.apiUrl,
    GITHUB_REPOSITORY: REPOSITORY,
    GITHUB_RUN_ID: '42',
    GITHUB_EVENT_NAME: name,
    GITHUB_SHA: sha,
    GITHUB_REF: ref,
    GITHUB_EVENT_PATH: fileWith('event.json', JSON.stringify({ ...payload, ...step.payload })),
    GITHUB_OUTPUT: fileWith('output', ''),
    GITHUB_STEP_SUMMARY: fileWith('summary', ''),
    ...inputVariables(step.inputs),
    ...step.environment,
  };
  const start = new Date().toISOString();
  const child = spawn(process.execPath, [BUNDLE], { cwd: workspace, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const outputs = readFileSync(join(temp, 'output'), 'utf8').matchAll(/^([\w-]+)<<(\S+)\n(.*?)\n\2$/gms);
  const commands = commandsIn(stdout + stderr);
  // The runner keeps ten notices of a step.
  const notices = commands.filter((command) => command.name === 'notice').slice(0, 10);
  github.state.addJob({
    head_sha: name.startsWith('pull_request') ? (github.origin.pullRequest?.head ?? sha) : sha,
    started_at: start,
    annotations: notices.map(({ properties, message }) => ({ title: properties.title ?? null, message })),
  });
  return {
    exitCode: child.exitCode,
    log: stdout + stderr,
    commands,
    outputs: Object.fromEntries([...outputs].map(([, key = '', , value = '']) => [key, value])),
    summary: readFileSync(join(temp, 'summary'), 'utf8'),
    workspace,
  };
}

/** The variables by which the runner offers its cache service. */
export function cacheServiceOf(github: LoopbackGitHub, version: 1 | 2 = 1): Record<string, string> {
  const common = { ACTIONS_RUNTIME_TOKEN: 'runtime-token' };
  if (version === 1) return { ...common, ACTIONS_CACHE_URL: `${github.url}/` };
  return { ...common, ACTIONS_RESULTS_URL: `${github.url}/`, ACTIONS_CACHE_SERVICE_V2: 'true' };
}

function inputVariables(given: Step['inputs']): Record<string, string> {
  const defaults = Object.entries(MANIFEST.inputs).map(([name, input]) => [name, input.default ?? ''] as const);
  const inputs = Object.entries({ ...Object.fromEntries(defaults), ...given });
  return Object.fromEntries(
    inputs.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value === '${{ github.token }}' ? TOKEN : value]),
  );
}

function eventOf({ origin }: LoopbackGitHub, step: Step): { name: string; sha: string; ref: string; payload: object } {
  const name = step.event ?? (origin.pullRequest ? 'pull_request' : 'push');
  const onMain = { name, sha: origin.tip, ref: 'refs/heads/main' };
  const repository = { default_branch: 'main' };
  if (name === 'schedule') return { ...onMain, payload: { schedule: '17 5 * * *' } };
  if (!name.startsWith('pull_request') || !origin.pullRequest) return { ...onMain, payload: { repository } };
  const { base, head, merge } = origin.pullRequest;
  const pullRequest = {
    number: 1,
    changed_files: origin.pullRequestFiles().length,
    base: { ref: 'main', sha: base, repo: { full_name: REPOSITORY } },
    head: { sha: head, repo: { full_name: step.isFromFork ? 'stranger/infra' : REPOSITORY } },
  };
  const commit = name === 'pull_request' ? { sha: merge, ref: 'refs/pull/1/merge' } : {};
  return { ...onMain, ...commit, payload: { repository, pull_request: pullRequest } };
}
