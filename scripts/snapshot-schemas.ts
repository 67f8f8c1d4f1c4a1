// Makes schemas/ from real plugins: `npx tsx scripts/snapshot-schemas.ts MIRROR`, where MIRROR is an unpacked
// filesystem mirror that holds the versions below.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { TERRAFORM } from '../src/config/index.js';
import { PLATFORM } from '../src/host/environment.js';
import { Blanker } from '../src/providers/plugin/blanking.js';
import { LivePlugins } from '../src/providers/plugin/live-plugins.js';
import { Plugin } from '../src/providers/plugin/plugin.js';
import { startRefusingProxy } from '../src/providers/plugin/refusing-proxy.js';
import { PLUGIN_TIMEOUT_MS } from '../src/providers/pool.js';
import { SHIPPED_DIRECTORY, shippedFile } from '../src/providers/shipped.js';

const SHIPPED = [
  ['archive', '2.8.0'],
  ['aws', '5.100.0'],
  ['aws', '6.46.0'],
  ['azuread', '3.8.0'],
  ['azurerm', '4.74.0'],
  ['cloudinit', '2.4.0'],
  ['external', '2.4.0'],
  ['google', '7.33.0'],
  ['helm', '3.1.2'],
  ['http', '3.6.0'],
  ['kubernetes', '3.1.0'],
  ['local', '2.9.0'],
  ['null', '3.3.0'],
  ['random', '3.9.0'],
  ['time', '0.14.0'],
  ['tls', '4.3.0'],
] as const;

const proxy = await startRefusingProxy();

async function snapshot(mirror: string, type: string, version: string): Promise<Uint8Array> {
  const folder = resolve(mirror, TERRAFORM.registryHost, 'hashicorp', type, version, PLATFORM);
  const name = readdirSync(folder).find((file) => file.startsWith('terraform-provider-'));
  if (name === undefined) throw new Error(`${folder} holds no plugin`);
  const plugin = new Plugin(
    {
      executable: join(folder, name),
      surroundings: undefined,
      confinement: { proxy: proxy.address },
      timeoutMs: PLUGIN_TIMEOUT_MS,
      blanker: new Blanker([]),
      live: new LivePlugins(Infinity),
    },
    false,
  );
  try {
    return await plugin.schemas();
  } finally {
    await plugin.stop();
  }
}

const [mirror] = process.argv.slice(2);
if (mirror === undefined) throw new Error('Usage: snapshot-schemas.ts MIRROR');

// Nothing is replaced until every plugin has answered.
const snapshots = new Map<string, Uint8Array>();
for (const [type, version] of SHIPPED) snapshots.set(shippedFile(type, version), await snapshot(mirror, type, version));

rmSync(SHIPPED_DIRECTORY, { recursive: true, force: true });
mkdirSync(SHIPPED_DIRECTORY);
for (const [file, bytes] of snapshots) {
  writeFileSync(file, bytes);
  console.log(`${bytes.length}\t${file}`);
}
