import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newFolder, peer, printHead, printRow, seconds, tfwalk, time } from './measure.js';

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

function copyOf(checkout: string): string {
  const copy = newFolder();
  cpSync(checkout, copy, { recursive: true });
  return copy;
}

/** `init` and `validate` on two roots at a time, then `validate` alone on one. */
async function timePeer(name: string, checkout: string): Promise<{ all: number; one: number }> {
  const copy = copyOf(checkout);
  const waiting = [...ROOTS];
  const lane = async (): Promise<void> => {
    for (let root = waiting.shift(); root !== undefined; root = waiting.shift()) {
      await peer(name, ['init', '-backend=false', '-input=false'], join(copy, root));
      await peer(name, ['validate'], join(copy, root));
    }
  };
  const all = await seconds(
    1,
    () => undefined,
    () => Promise.all([lane(), lane()]),
  );
  const one = await seconds(
    3,
    () => join(copy, ONE_ROOT),
    (root) => peer(name, ['validate'], root),
  );
  return { all, one };
}

export async function benchmarkVpc(checkout: string): Promise<void> {
  const terraform = await timePeer('terraform', checkout);
  const tofu = await timePeer('tofu', checkout);
  const copy = copyOf(checkout);
  const row = async (
    name: string,
    scope: 'all' | 'one',
    prepare: (run: number) => readonly string[],
  ): Promise<void> => {
    const ours = await seconds(RUNS, prepare, (flags) =>
      tfwalk(copy, [...flags, ...(scope === 'all' ? ROOTS : [ONE_ROOT])]),
    );
    const ratio = Math.min(terraform[scope], tofu[scope]) / ours;
    printRow(name, time(ours), time(terraform[scope]), time(tofu[scope]), ratio.toFixed(1));
  };
  const empty = (): string[] => ['--cache-dir', newFolder()];
  const warm = empty();
  const sharedModule = join(copy, 'main.tf');

  printHead('terraform-aws-vpc', 'tfwalk', 'Terraform', 'OpenTofu', 'Times as fast');
  await row('15 roots, empty cache', 'all', empty);
  await row('15 roots, empty cache, no shipped schemas', 'all', () => [...empty(), '--no-shipped-schemas']);
  await tfwalk(copy, [...warm, ...ROOTS]);
  await row('15 roots, warm, after a new output in the shared module', 'all', (run) => {
    appendFileSync(sharedModule, `\noutput "added_${run}" {\n  value = "\${var.name}-${run}"\n}\n`);
    return warm;
  });
  await row('15 roots, warm, after a changed argument in the shared module', 'all', (run) => {
    const edited = readFileSync(sharedModule, 'utf8').replace(/create = "\d+m"/, `create = "${run + 11}m"`);
    writeFileSync(sharedModule, edited);
    return warm;
  });
  await row('15 roots, warm, `--no-plan-checks`', 'all', () => [...warm, '--no-plan-checks']);
  await row('One root, warm, against `validate` alone', 'one', () => warm);
}
