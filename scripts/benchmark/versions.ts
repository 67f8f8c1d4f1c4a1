import { execFileSync } from 'node:child_process';
import { linkSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { write } from '../write-files.js';
import { emptyCache, newFolder, printHead, printRow, tfwalk, time, timed } from './measure.js';

const VERSIONS = Array.from({ length: 10 }, (_, patch) => `6.46.${patch + 1}`);
const ROOTS_PER_VERSION = 3;
const SAMPLE_MS = 100;
const AWS = 'registry.terraform.io/hashicorp/aws';
const PLATFORM = 'linux_amd64';

/** The peers hold one recent build, so it stands in for each version, as a process of its own. */
function mirrorOfVersions(): string {
  const mirror = newFolder();
  const original = join(process.env.PEERS ?? '', 'plugins', AWS, '6.46.0', PLATFORM);
  for (const version of VERSIONS) {
    const folder = join(mirror, AWS, version, PLATFORM);
    mkdirSync(folder, { recursive: true });
    linkSync(join(original, readdirSync(original)[0] ?? ''), join(folder, `terraform-provider-aws_v${version}`));
  }
  return mirror;
}

/** The resident size of all the processes that this one has started, however indirectly. */
function megabytesBelow(): number {
  const table = execFileSync('ps', ['-eo', 'pid=,ppid=,rss='], { encoding: 'utf8' });
  const rows = table
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const below = (parent: number): number =>
    rows.filter(([, ppid]) => ppid === parent).reduce((sum, [pid = 0, , rss = 0]) => sum + rss + below(pid), 0);
  return Math.round(below(process.pid) / 1024);
}

export async function benchmarkVersions(): Promise<void> {
  const folder = newFolder();
  for (let index = 0; index < VERSIONS.length * ROOTS_PER_VERSION; index++) {
    write(folder, {
      [`r${index}/main.tf`]: `resource "aws_sqs_queue" "a" {\n  name = "q${index}"\n}\n`,
      [`r${index}/.terraform.lock.hcl`]: `provider "${AWS}" {\n  version = "${VERSIONS[index % VERSIONS.length]}"\n}\n`,
    });
  }
  const usual = process.env.TF_CLI_CONFIG_FILE;
  const mirror = `provider_installation {\n  filesystem_mirror { path = "${mirrorOfVersions()}" }\n}\n`;
  process.env.TF_CLI_CONFIG_FILE = join(write(newFolder(), { 'cli.tfrc': mirror }), 'cli.tfrc');
  let peak = 0;
  const sampler = setInterval(() => (peak = Math.max(peak, megabytesBelow())), SAMPLE_MS);
  const seconds = await timed(() => tfwalk(folder, ['--recursive', ...emptyCache()]));
  clearInterval(sampler);
  process.env.TF_CLI_CONFIG_FILE = usual;
  printHead('Empty cache', 'Time', 'Peak memory with the plugins');
  printRow('30 roots that lock ten versions of aws', time(seconds), `${peak} MB`);
}
