import { execFileSync, spawn } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const CLI = resolve('dist/cli.js');
/** Reports the peak memory of our own process, which the operating system would add to the plugins'. */
const PEAK_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

// Node reads these certificates at every start, which takes longer than the start itself. No run uses the network.
delete process.env.NODE_EXTRA_CA_CERTS;

const scratch = mkdtempSync(join(tmpdir(), 'tfwalk-benchmark-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export function newFolder(): string {
  return mkdtempSync(join(scratch, 'run-'));
}

export function copyOf(checkout: string): string {
  const copy = newFolder();
  cpSync(checkout, copy, { recursive: true, verbatimSymlinks: true });
  return copy;
}

/** Makes a folder a git repository, with all that is in it committed. */
export function commit(folder: string): string {
  const identity = ['-c', 'user.name=Benchmark', '-c', 'user.email=benchmark@example.com'];
  for (const args of [
    ['init', '-q'],
    ['add', '-Af'],
    [...identity, 'commit', '-qm', 'Base'],
  ])
    execFileSync('git', args, { cwd: folder });
  return folder;
}

export function emptyCache(): string[] {
  return ['--cache-dir', newFolder()];
}

interface Finished {
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export function run(program: string, args: readonly string[], cwd: string, env = process.env): Promise<Finished> {
  return new Promise((done, fail) => {
    const child = spawn(program, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
    const output = { stdout: '', stderr: '' };
    child.stdout.on('data', (chunk) => (output.stdout += chunk));
    child.stderr.on('data', (chunk) => (output.stderr += chunk));
    child.on('error', fail).on('close', (code) => done({ code, ...output }));
  });
}

/** Exit code 1 means findings, which some real roots have. Anything else would time a run that checked less. */
export async function tfwalk(
  cwd: string,
  args: readonly string[],
  nodeFlags: readonly string[] = [],
): Promise<Finished> {
  const finished = await run(process.execPath, [...nodeFlags, CLI, 'validate', ...args], cwd);
  if (finished.code !== 0 && finished.code !== 1)
    throw new Error(`tfwalk did not finish:\n${finished.stdout}${finished.stderr}`);
  return finished;
}

/** The run fails if it needs a heap of more than 1 GB. */
export async function peakMegabytes(cwd: string, args: readonly string[]): Promise<number> {
  const { stderr } = await tfwalk(cwd, args, ['--max-old-space-size=1024', '--import', PEAK_MEMORY]);
  return Math.round(Number(stderr.trim().split('\n').at(-1)) / 1024);
}

export async function peer(name: string, args: readonly string[], cwd: string, env = process.env): Promise<void> {
  const { code, stdout, stderr } = await run(join(process.env.PEERS ?? '', 'bin', name), args, cwd, env);
  if (code !== 0) throw new Error(`${name} ${args.join(' ')} failed in ${cwd}:\n${stdout}${stderr}`);
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export function median(times: readonly number[]): number {
  return times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)] ?? NaN;
}

export type Work = (run: number) => Promise<unknown>;

/** The median time of each, in seconds. They take turns, so that a slow moment of the machine falls on all alike. */
export async function timeInTurns(runs: number, works: readonly Work[]): Promise<number[]> {
  const entries = works.map((work) => ({ work, times: [] as number[] }));
  for (let index = 0; index < runs; index++) {
    for (const { work, times } of entries) times.push(await timed(() => work(index)));
  }
  return entries.map(({ times }) => median(times));
}

export function printRow(...cells: readonly string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printHead(...cells: readonly string[]): void {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => '---'));
}

export function time(value: number): string {
  return `${value.toFixed(value < 10 ? 2 : 1)} s`;
}

/** The times are ours and then the reference tools'. */
export function printComparison(name: string, [ours = NaN, ...peers]: readonly number[]): void {
  printRow(name, ...[ours, ...peers].map(time), (Math.min(...peers) / ours).toFixed(1));
}
