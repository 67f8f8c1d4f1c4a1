import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { createServer, type AddressInfo, type ListenOptions } from 'node:net';
import { fileURLToPath } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { PLATFORM } from '../../src/host/index.js';
import type { RunReport } from '../../src/index.js';
import { Project } from '../support/project.js';

// Each test runs dist/ on a machine of its own making: a mount namespace in which some tools fail, as they do on runners.

const PACKAGE = fileURLToPath(new URL('../..', import.meta.url));
const SPY = readFileSync(new URL('spy-plugin.cjs', import.meta.url), 'utf8');
const SECRET = 'dummy-7c1e5b';
const NOBODY = 65534;
const isRealRoot = process.getuid?.() === 0 && readFileSync('/proc/self/uid_map', 'utf8').includes('4294967295');

const where = (tool: string): string =>
  realpathSync(execFileSync('sh', ['-c', `command -v ${tool}`], { encoding: 'utf8' }).trim());

interface Machine {
  readonly user: 'root' | 'nobody';
  /** Those that fail. */
  readonly broken: readonly ('bwrap' | 'unshare' | 'user namespaces')[];
  readonly sandboxWithSudo?: boolean;
}

async function listen(options: ListenOptions) {
  const server = createServer((socket) => {
    visited.count++;
    socket.destroy();
  });
  const visited = { count: 0 };
  onTestFinished(() => void server.close());
  await once(server.listen(options), 'listening');
  return { visited, port: (server.address() as AddressInfo).port };
}

async function runSpy({ user, broken, sandboxWithSudo }: Machine, orders: object) {
  const project = Project.committed({
    '.gitignore': 'ignored.txt',
    'ignored.txt': SECRET,
    'main.tf': `terraform {\n  required_providers {\n    spy = { source = "acme/spy" }\n  }\n}\nresource "spy_thing" "a" {}\n`,
  });
  project.git('config', 'http.extraheader', SECRET);
  const [socket, child, temporary] = [project.path('../socket'), project.path('../child'), project.path('../t m p')];
  const [tcp, unix] = [await listen({ host: '127.0.0.1', port: 0 }), await listen({ path: socket })];
  const targets = { secret: SECRET, checkout: project.directory, port: tcp.port, socket, child, ...orders };
  const plugin = `../mirror/registry.terraform.io/acme/spy/1.0.0/${PLATFORM}/terraform-provider-spy`;
  project.write({
    [plugin]: `#!${process.execPath}\nconst TARGETS = ${JSON.stringify(targets)};\n${SPY}`,
    '../fails': '#!/bin/sh\nexit 1\n',
    // As under Ubuntu's AppArmor rules.
    '../only-for-root': `#!/bin/sh\n[ "$(id -u)" = 0 ] && exec '${project.path('../unshare')}' "$@"\n`,
    '../unshare': readFileSync(where('unshare')),
    '../t m p/.keep': '',
    '../tfwalk/.keep': '',
  });
  for (const name of [plugin, '../fails', '../only-for-root', '../unshare']) chmodSync(project.path(name), 0o755);
  execFileSync('chown', ['-R', user, project.outside]);
  project.write({ '../sudoers': 'nobody ALL=(ALL) NOPASSWD: ALL\n' });
  chmodSync(project.path('../sudoers'), 0o440);

  const overlays = [
    [PACKAGE, project.path('../tfwalk')],
    [project.path('../sudoers'), '/etc/sudoers'],
    ...broken.map((tool) =>
      tool === 'user namespaces'
        ? [project.path('../only-for-root'), where('unshare')]
        : [project.path('../fails'), where(tool)],
    ),
  ];
  const setUp = overlays.map(([source, target]) => `mount --bind '${source}' '${target}' && `).join('');
  const asUser = user === 'root' ? [] : ['setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'];
  const program = `import { validate } from '${project.path('../tfwalk/dist/lib/index.js')}';
    console.log(JSON.stringify(await validate(${JSON.stringify({ sandboxWithSudo })})));`;
  const run = spawn(
    'unshare',
    [
      '--mount',
      'sh',
      '-c',
      `${setUp} exec "$@"`,
      'sh',
      ...asUser,
      process.execPath,
      '--input-type=module',
      '-e',
      program,
    ],
    {
      cwd: project.directory,
      env: { ...project.environment, TMPDIR: temporary, JOB_VALUE: SECRET },
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  onTestFinished(() => void run.kill('SIGKILL'));
  const output = run.stdout.toArray();
  return {
    run,
    visits: () => tcp.visited.count + unix.visited.count,
    findings: async () => (JSON.parse((await output).join('')) as RunReport).roots.flatMap(({ findings }) => findings),
    processes: () =>
      execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' })
        .split('\n')
        .filter((line) => line.includes(child) || line.includes(temporary))
        .map((line) => (line.includes(child) ? 'child' : 'sandbox')),
    leftovers: () => readdirSync(temporary).filter((name) => name !== '.keep'),
    isPlanted: () => existsSync(project.path('planted')),
  };
}

const WAIT = { timeout: 60_000 };

describe.skipIf(!isRealRoot).each<Machine & { route: string }>([
  { route: 'bwrap', user: 'root', broken: ['unshare'] },
  { route: 'bwrap', user: 'nobody', broken: ['unshare'] },
  { route: 'unshare', user: 'root', broken: ['bwrap'] },
  { route: 'unshare', user: 'nobody', broken: ['bwrap'] },
  { route: 'sudo', user: 'nobody', broken: ['bwrap', 'user namespaces'], sandboxWithSudo: true },
])('a plugin under $route, for $user', (machine) => {
  it('answers, reaches nothing, and leaves nothing behind', async () => {
    const spy = await runSpy(machine, { expectsSandbox: true });
    expect((await spy.findings()).map(({ summary }) => summary)).toEqual(['Reached: nothing']);
    expect([spy.visits(), spy.isPlanted()]).toEqual([0, false]);
    await expect.poll(() => [...spy.processes(), ...spy.leftovers()], WAIT).toEqual([]);
  });

  it('ends with its children when tfwalk is killed', async () => {
    const spy = await runSpy(machine, { expectsSandbox: true, hangs: true });
    await expect.poll(spy.processes, WAIT).toContain('child');
    spy.run.kill('SIGKILL');
    await expect.poll(() => [...spy.processes(), ...spy.leftovers()], WAIT).toEqual([]);
  });
});

describe.skipIf(!isRealRoot)('a plugin', () => {
  it.each<Machine>([
    { user: 'root', broken: ['bwrap', 'unshare'], sandboxWithSudo: true },
    { user: 'nobody', broken: ['bwrap', 'user namespaces'] },
  ])('starts unconfined for $user where no route that may be tried works', async (machine) => {
    const spy = await runSpy(machine, {});
    expect((await spy.findings()).map(({ summary }) => summary)).toEqual([
      'Reached: environment git ignored port socket writing privileges',
    ]);
  });

  it.each(['port', 'socket', 'link'])("cannot lead tfwalk out of the sandbox, to another's %s", async (leadsTo) => {
    const spy = await runSpy({ user: 'root', broken: [] }, { expectsSandbox: true, leadsTo });
    expect(await spy.findings()).toMatchObject([{ detail: expect.stringContaining('does not speak protocol 5 or 6') }]);
    expect(spy.visits()).toBe(0);
  });
});
