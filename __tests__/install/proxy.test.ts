import dns from 'node:dns';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Project } from '../support/project.js';
import { PROXIED_HOST } from '../support/registry-keys.js';
import { TestRegistry } from '../support/registry.js';
import { demoPackage, Run } from './harness.js';

/** A proxy that leads every tunnel to the registry. `tunnels` gets each one's target and login. */
async function proxied() {
  const project = new Project();
  const registry = await TestRegistry.start(project);
  await registry.addProvider('acme/demo', '1.0.0', demoPackage('plugin'));
  const tunnels = new Set<string>();
  const proxy = createServer().on('connect', (request, socket) => {
    tunnels.add(`${request.url} ${request.headers['proxy-authorization']}`);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    const onward = connect(registry.port, '127.0.0.1').on('error', () => socket.destroy());
    socket
      .on('error', () => onward.destroy())
      .pipe(onward)
      .pipe(socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  const lookup = dns.lookup;
  const everyNameIsHere = vi.spyOn(dns, 'lookup').mockImplementation((_, ...rest) => lookup('127.0.0.1', ...rest));
  onTestFinished(() => everyNameIsHere.mockRestore());
  project.environment.TF_REGISTRY_DISCOVERY_RETRY = '0';
  return { project, registry, tunnels, address: `127.0.0.1:${(proxy.address() as AddressInfo).port}` };
}

it('carries every request, with its own password', async () => {
  const { project, tunnels, address } = await proxied();
  project.environment.https_proxy = `me:pw@${address}`;
  expect(await new Run(project).plugin(`${PROXIED_HOST}/acme/demo`)).toBe('plugin');
  expect([...tunnels]).toEqual([`${PROXIED_HOST}:443 Basic ${btoa('me:pw')}`]);
});

// Every host here is this machine, though only the last counts as loopback.
it.each([
  ['a.corp.invalid', 'HTTPS_PROXY', 'other.invalid, corp.invalid', false],
  ['a.corp.invalid', 'HTTPS_PROXY', '*.corp.invalid', false],
  ['a.corp.invalid', 'HTTPS_PROXY', '*', false],
  ['a.corp.invalid', 'HTTPS_PROXY', 'a.corp.invalid:1', true],
  ['a.corp.invalid', 'HTTP_PROXY', '', false],
  ['megacorp.invalid', 'HTTPS_PROXY', 'corp.invalid', true],
  ['0.0.0.0', 'HTTPS_PROXY', 'corp.invalid,0.0.0.0/8', false],
  ['0.0.0.0', 'HTTPS_PROXY', '10.0.0.0/8', true],
  ['127.0.0.1', 'HTTPS_PROXY', '', false],
])('for %s, with %s and NO_PROXY=%s, is used: %s', async (host, variable, exceptions, want) => {
  const { project, registry, tunnels, address } = await proxied();
  Object.assign(project.environment, { [variable]: address, NO_PROXY: exceptions });
  await new Run(project).module(`https://${host}:${registry.port}/m.zip`);
  expect(tunnels.size > 0).toBe(want);
});

it('must be an http or https proxy', async () => {
  const { project } = await proxied();
  project.environment.HTTPS_PROXY = 'socks5://127.0.0.1';
  expect(await new Run(project).plugin(`${PROXIED_HOST}/acme/demo`)).toContain('Correct HTTPS_PROXY');
});
