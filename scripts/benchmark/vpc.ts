import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { write } from '../write-files.js';
import {
  commit,
  copyOf,
  emptyCache,
  CLI,
  peer,
  printComparison,
  run,
  printHead,
  tfwalk,
  timed,
  timeInTurns,
  type Work,
} from './measure.js';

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
const RUNS = 7;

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

/** The ways in which tfwalk is timed on all the roots, by the name of their row. */
function runsOfAllRoots(copy: string, warmCache: readonly string[]): Record<string, Work> {
  const sharedModule = join(copy, 'main.tf');
  const validate = (...flags: readonly string[]): Promise<unknown> => tfwalk(copy, [...flags, ...ROOTS]);
  return {
    'empty cache': () => validate(...emptyCache()),
    'warm, after a new output in the shared module': (turn) => {
      appendFileSync(sharedModule, `\noutput "added_${turn}" {\n  value = "\${var.name}-${turn}"\n}\n`);
      return validate(...warmCache);
    },
    'warm, after a changed argument in the shared module': (turn) => {
      const edited = readFileSync(sharedModule, 'utf8').replace(/create = "\d+m"/, `create = "${turn + 11}m"`);
      writeFileSync(sharedModule, edited);
      return validate(...warmCache);
    },
    'nothing changed': () => validate(...warmCache),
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
  const ourTimes = await timeInTurns(RUNS, Object.values(rows));
  Object.keys(rows).forEach((name, at) => printComparison(`15 roots, ${name}`, [ourTimes[at] ?? NaN, ...peerTimes]));
  const oneRoot = await timeInTurns(RUNS, [
    () => tfwalk(copy, [...warmCache, ONE_ROOT]),
    ...peers.map((each) => () => peer(each.name, ['validate'], join(each.copy, ONE_ROOT))),
  ]);
  printComparison('One root, nothing changed, against `validate` alone', oneRoot);
  printComparison('`--compare` of a new address range, against `plan`', await timeComparison(checkout));
  const file = join(ONE_ROOT, 'main.tf');
  const formatting = await timeInTurns(RUNS, [
    () => run(process.execPath, [CLI, 'fmt', file], copy),
    ...peers.map((each) => () => peer(each.name, ['fmt', file], each.copy)),
  ]);
  printComparison('`fmt` of one file', formatting);
}

function networkRoot(secondOctet: number): string {
  return `
provider "aws" {
  region                      = "eu-west-1"
  access_key                  = "none"
  secret_key                  = "none"
  skip_credentials_validation = true
  skip_requesting_account_id  = true
  skip_metadata_api_check     = true
}

module "vpc" {
  source             = "../"
  cidr               = "10.${secondOctet}.0.0/16"
  azs                = ["eu-west-1a", "eu-west-1b", "eu-west-1c"]
  private_subnets    = [for n in range(3) : "10.${secondOctet}.\${n}.0/24"]
  public_subnets     = [for n in range(3) : "10.${secondOctet}.\${n + 100}.0/24"]
  enable_nat_gateway = true
}
`;
}

/** The reference tools have no state to read or refresh, so a real plan takes at least this long. */
async function timeComparison(checkout: string): Promise<number[]> {
  const copies = ['tfwalk', 'terraform', 'tofu'].map((name) => ({
    name,
    copy: write(copyOf(checkout), { 'live/main.tf': networkRoot(0) }),
  }));
  const warmCache = emptyCache();
  const works: Work[] = [];
  for (const { name, copy } of copies) {
    const root = join(copy, 'live');
    const check = (): Promise<unknown> =>
      name === 'tfwalk'
        ? tfwalk(root, [...warmCache, '--compare', 'HEAD'])
        : peer(name, ['plan', '-input=false', '-refresh=false'], root);
    if (name === 'tfwalk') commit(copy);
    else await peer(name, ['init', '-input=false'], root);
    await check();
    works.push((turn) => {
      write(root, { 'main.tf': networkRoot(turn + 1) });
      return check();
    });
  }
  return timeInTurns(RUNS, works);
}
