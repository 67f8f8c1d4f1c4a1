import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { median, newFolder, peer, printHead, printRow, tfwalk, time, timed } from './measure.js';

const EXAMPLES = [
  'block-public-access',
  'complete',
  'ipam',
  'ipv6-dualstack',
  'ipv6-only',
  'issues',
  'manage-default-vpc',
  'network-acls',
  'outpost',
  'secondary-cidr-blocks',
  'separate-route-tables',
  'simple',
];
/** Every root of terraform-aws-vpc that needs no remote module, so that no tool waits for a network. */
const ROOTS = ['.', 'modules/flow-log', 'modules/vpc-endpoints', ...EXAMPLES.map((name) => `examples/${name}`)];
const ONE_ROOT = 'examples/simple';
const RUNS = 11;

type Work = (run: number) => Promise<unknown>;

function copyOf(checkout: string): string {
  const copy = newFolder();
  cpSync(checkout, copy, { recursive: true });
  return copy;
}

/** `init` and `validate` on two roots at a time. */
function timePeer(name: string, copy: string): Promise<number> {
  const waiting = [...ROOTS];
  const lane = async (): Promise<void> => {
    for (let root = waiting.shift(); root !== undefined; root = waiting.shift()) {
      await peer(name, ['init', '-backend=false', '-input=false'], join(copy, root));
      await peer(name, ['validate'], join(copy, root));
    }
  };
  return timed(() => Promise.all([lane(), lane()]));
}

/** The median time of each. They take turns, so that a slow moment of the machine falls on all alike. */
async function timeInTurns(works: readonly Work[]): Promise<number[]> {
  const entries = works.map((work) => ({ work, times: [] as number[] }));
  for (let run = 0; run < RUNS; run++) {
    for (const { work, times } of entries) times.push(await timed(() => work(run)));
  }
  return entries.map(({ times }) => median(times));
}

function printComparison(name: string, [ours = NaN, ...peers]: readonly number[]): void {
  printRow(name, ...[ours, ...peers].map(time), (Math.min(...peers) / ours).toFixed(1));
}

function emptyCache(): string[] {
  return ['--cache-dir', newFolder()];
}

/** The ways in which tfwalk is timed on all the roots, by the name of their row. */
function runsOfAllRoots(copy: string, warmCache: readonly string[]): Record<string, Work> {
  const sharedModule = join(copy, 'main.tf');
  const validate = (...flags: readonly string[]): Promise<unknown> => tfwalk(copy, [...flags, ...ROOTS]);
  return {
    'empty cache': () => validate(...emptyCache()),
    'empty cache, no shipped schemas': () => validate(...emptyCache(), '--no-shipped-schemas'),
    'warm, after a new output in the shared module': (run) => {
      appendFileSync(sharedModule, `\noutput "added_${run}" {\n  value = "\${var.name}-${run}"\n}\n`);
      return validate(...warmCache);
    },
    'warm, after a changed argument in the shared module': (run) => {
      const edited = readFileSync(sharedModule, 'utf8').replace(/create = "\d+m"/, `create = "${run + 11}m"`);
      writeFileSync(sharedModule, edited);
      return validate(...warmCache);
    },
    'warm, `--no-plan-checks`': () => validate(...warmCache, '--no-plan-checks'),
  };
}

export async function benchmarkVpc(checkout: string): Promise<void> {
  const peers = ['terraform', 'tofu'].map((name) => ({ name, copy: copyOf(checkout) }));
  const peerTimes: number[] = [];
  for (const { name, copy } of peers) peerTimes.push(await timePeer(name, copy));
  const copy = copyOf(checkout);
  const warmCache = emptyCache();
  await tfwalk(copy, [...warmCache, ...ROOTS]);

  printHead('terraform-aws-vpc', 'tfwalk', 'Terraform', 'OpenTofu', 'Times as fast');
  const rows = runsOfAllRoots(copy, warmCache);
  const ourTimes = await timeInTurns(Object.values(rows));
  Object.keys(rows).forEach((name, at) => printComparison(`15 roots, ${name}`, [ourTimes[at] ?? NaN, ...peerTimes]));
  const oneRoot = await timeInTurns([
    () => tfwalk(copy, [...warmCache, ONE_ROOT]),
    ...peers.map((each) => () => peer(each.name, ['validate'], join(each.copy, ONE_ROOT))),
  ]);
  printComparison('One root, warm, against `validate` alone', oneRoot);
}
