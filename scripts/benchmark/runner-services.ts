// What a job on GitHub talks to, on the loopback address: a provider mirror, the Actions cache and the API.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream, statSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { CacheService, type Reply } from '../../__tests__/support/github-cache.js';
import { createCertificate } from '../../__tests__/support/registry-keys.js';
import { write } from '../write-files.js';
import { newFolder } from './measure.js';

export const AWS_VERSION = '6.46.0';
const PLUGIN = `terraform-provider-aws_v${AWS_VERSION}`;
const READ_OPTIONS = { highWaterMark: 2 ** 20 };

export interface Mirror {
  /** Those of a lock file. */
  readonly hashes: readonly string[];
  /** The variables that lead every tool to it. */
  readonly environment: Readonly<Record<string, string>>;
}

async function sha256Of(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file, READ_OPTIONS)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

async function listen(server: Server): Promise<string> {
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** The peers' build has its debugging data and a published one has none, so it is stripped. */
async function packAws(): Promise<{ zip: string; hashes: string[] }> {
  const folder = newFolder();
  const built = join(
    process.env.PEERS ?? '',
    'plugins/registry.terraform.io/hashicorp/aws',
    AWS_VERSION,
    'linux_amd64',
  );
  execFileSync('strip', ['-o', PLUGIN, join(built, PLUGIN)], { cwd: folder, stdio: 'ignore' });
  execFileSync('zip', ['-q', 'aws.zip', PLUGIN], { cwd: folder });
  const listing = `${await sha256Of(join(folder, PLUGIN))}  ${PLUGIN}\n`;
  const zip = join(folder, 'aws.zip');
  return { zip, hashes: [`h1:${createHash('sha256').update(listing).digest('base64')}`, `zh:${await sha256Of(zip)}`] };
}

/** Like a registry, it vouches for the zip by its checksum. */
export async function startMirror(): Promise<Mirror> {
  const { zip, hashes } = await packAws();
  const answers: Record<string, unknown> = {
    'index.json': { versions: { [AWS_VERSION]: {} } },
    [`${AWS_VERSION}.json`]: { archives: { linux_amd64: { url: '/aws.zip', hashes: hashes.slice(1) } } },
  };
  const certificate = createCertificate();
  const server = createTlsServer(certificate, ({ url = '' }, response) => {
    const answer = answers[url.split('/').at(-1) ?? ''];
    if (answer) response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
    else createReadStream(zip, READ_OPTIONS).pipe(response.writeHead(200, { 'content-length': statSync(zip).size }));
  });
  const method = `network_mirror { url = "https://${await listen(server)}/" }`;
  const settings = `disable_checkpoint = true\nprovider_installation {\n  ${method}\n}\n`;
  const folder = write(newFolder(), { 'cli.tfrc': settings, 'mirror.pem': certificate.cert });
  const environment = { TF_CLI_CONFIG_FILE: join(folder, 'cli.tfrc'), SSL_CERT_FILE: join(folder, 'mirror.pem') };
  return { hashes, environment };
}

/** The API has nothing to list, and accepts whatever is posted. */
export async function startGitHub(): Promise<{ url: string; cache: CacheService }> {
  const cache = new CacheService();
  const answer = (method: string, url: URL, content: Buffer): Reply => {
    if (url.pathname.startsWith('/twirp/')) return cache.answerTwirp(url, content);
    if (url.pathname.startsWith('/blobs/')) return cache.answerBlob(method, url, content);
    return method === 'GET' ? { status: 200, body: [] } : { status: 201, body: { id: 1 } };
  };
  const server = createServer((request, response) => {
    void buffer(request).then((content) => {
      const { status, body } = answer(request.method ?? '', new URL(request.url ?? '', url), content);
      response.writeHead(status, { 'content-type': 'application/json' });
      response.end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
    });
  });
  const url = `http://${await listen(server)}`;
  return { url, cache };
}
