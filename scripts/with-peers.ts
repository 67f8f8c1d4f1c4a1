// Runs a command with the reference tools and real provider plugins at hand, installing them from conda-forge
// the first time. The command finds the tools in $PEERS/bin, and the plugins through $TF_CLI_CONFIG_FILE. Since
// plugins get configured, it runs in a network namespace that has only loopback.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, linkSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';

const TOOLS = ['terraform=1.15.5', 'opentofu=1.11.5', 'tflint', 'actionlint', 'act', 'nodejs=24'];
const PROVIDERS = [
  'archive=2.8.0',
  'aws=6.46.0',
  'azuread=3.8.0',
  'azurerm=4.74.0',
  'cloudinit=2.4.0',
  'external=2.4.0',
  'google=7.33.0',
  'helm=3.1.2',
  'http=3.6.0',
  'kubernetes=3.1.0',
  'local=2.9.0',
  'null=3.3.0',
  'random=3.9.0',
  'time=0.14.0',
  'tls=4.3.0',
];
/** By the environment that holds them, since one environment has room for only one version of a package. */
const OLDER_PROVIDERS = { 'old-a': ['aws=5.100.0', 'azurerm=3.62.1', 'tls=3.1.0'], 'old-b': ['aws=4.67.0'] };

const peers = resolve(
  process.env.PEERS || join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tfwalk-peers'),
);
const mirror = join(peers, 'plugins');
const cliConfiguration = join(peers, 'offline.tfrc');

function stop(message: string): never {
  console.error(message);
  process.exit(2);
}

function createEnvironment(prefix: string, providers: readonly string[], tools: readonly string[] = []): void {
  const installer =
    ['micromamba', 'mamba', 'conda'].find((name) => spawnSync(name, ['--version']).status === 0) ??
    stop('Installing the reference tools needs micromamba, mamba or conda on the PATH.');
  const packages = [...tools, ...providers.map((provider) => `terraform-provider-${provider}`)];
  const flags = ['--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
  execFileSync(installer, ['create', ...flags, ...packages], { stdio: 'inherit' });
}

/** Hard links, because the plugins take several gigabytes. */
function linkTree(from: string, to: string, rename = (path: string): string => path): void {
  for (const entry of readdirSync(from, { recursive: true, withFileTypes: true })) {
    if (entry.isDirectory()) continue;
    const source = join(entry.parentPath, entry.name);
    const target = join(to, rename(relative(from, source)));
    mkdirSync(dirname(target), { recursive: true });
    rmSync(target, { force: true });
    linkSync(source, target);
  }
}

function install(): void {
  console.error(`Installing the reference tools and providers in ${peers}`);
  createEnvironment(peers, PROVIDERS, TOOLS);
  for (const [name, providers] of Object.entries(OLDER_PROVIDERS)) {
    createEnvironment(join(peers, name), providers);
    linkTree(join(peers, name, 'plugins'), mirror);
  }
  const registry = join(mirror, 'registry.terraform.io');
  // conda-forge has no google-beta, so google stands in for it.
  const asBeta = (path: string): string => path.replace('provider-google', 'provider-google-beta');
  linkTree(join(registry, 'hashicorp/google'), join(registry, 'hashicorp/google-beta'), asBeta);
  linkTree(registry, join(mirror, 'registry.opentofu.org'));
  // Written last: it marks the installation as complete.
  const installation = `provider_installation {\n  filesystem_mirror { path = ${JSON.stringify(mirror)} }\n}\n`;
  writeFileSync(cliConfiguration, `disable_checkpoint = true\n${installation}`);
}

const [command = stop('Usage: tsx scripts/with-peers.ts COMMAND [ARGUMENT...]'), ...args] = process.argv.slice(2);
if (!existsSync(cliConfiguration)) install();
const env = {
  ...process.env,
  PEERS: peers,
  TF_CLI_CONFIG_FILE: cliConfiguration,
  CHECKPOINT_DISABLE: '1',
  AWS_EC2_METADATA_DISABLED: 'true',
};
const namespace = process.getuid?.() === 0 ? ['--net'] : ['--net', '--map-root-user'];
if (spawnSync('unshare', [...namespace, 'ip', 'link', 'set', 'lo', 'up']).status !== 0) {
  stop(
    'This needs Linux, with "unshare" and "ip", and permission to make a network namespace. ' +
      'See docs/internals/development.md.',
  );
}
const withLoopback = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
const { status, error } = spawnSync('unshare', [...namespace, ...withLoopback, command, ...args], {
  stdio: 'inherit',
  env,
});
if (error) stop(`Could not run ${command}: ${error.message}`);
process.exitCode = status ?? 1;
