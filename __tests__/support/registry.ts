import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { PLATFORM } from '../../src/host/environment.js';
import type { Project } from './project.js';
import { lockHashesOf, sha256, tarOf, zipOf, type ArchiveFiles } from './registry-archives.js';
import { createCertificate, createPublisher, type Publisher } from './registry-keys.js';

export interface Reply {
  readonly status?: number;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string | Buffer;
}

/** `cut` and `stall` send half of the body, then hang up or fall silent. `drip` sends a byte now and then, for ever. */
export type Fault = Reply | 'cut' | 'stall' | 'drip';

interface ReleaseOptions {
  /** Who signs, and whose key the registry lists. */
  readonly publisher?: Publisher;
  /** Replaces fields of the registry's answer on the package. */
  readonly fields?: Readonly<Record<string, unknown>>;
}

const CERTIFICATE = createCertificate();
const PUBLISHER = await createPublisher();
const PUBLIC_HOSTS = ['registry.terraform.io', 'registry.opentofu.org'];

export function json(content: unknown): Reply {
  return { headers: { 'content-type': 'application/json' }, body: JSON.stringify(content) };
}

/** A provider registry, a module registry, a network mirror and a file server, over TLS on the loopback address. */
export class TestRegistry {
  /** In the order of their arrival. */
  readonly requests: { readonly path: string; readonly authorization: string | undefined }[] = [];
  readonly #replies = new Map<string, Reply>();
  readonly #versions = new Map<string, Set<string>>();
  readonly #faults: { pattern: RegExp; fault: Fault; times: number }[] = [];
  readonly #guards: { pattern: RegExp; authorization: string }[] = [];
  readonly #server = createServer(CERTIFICATE, (request, response) => this.#answer(request, response));

  /** It stops when the test ends. The project trusts it, and takes it for both public registries as well. */
  static async start(project: Project): Promise<TestRegistry> {
    const registry = new TestRegistry();
    await once(registry.#server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => registry.#server.close().closeAllConnections());
    const services = { 'providers.v1': '/v1/providers/', 'modules.v1': '/v1/modules/' };
    registry.serve('/.well-known/terraform.json', json(services));
    project.write({ '../home/registry.pem': CERTIFICATE.cert });
    project.environment.SSL_CERT_FILE = project.environment.GIT_SSL_CAINFO = project.path('../home/registry.pem');
    registry.configure(project);
    return registry;
  }

  get port(): number {
    return (this.#server.address() as AddressInfo).port;
  }

  /** Its own name as a private registry, which is found by service discovery. */
  get host(): string {
    return `127.0.0.1:${this.port}`;
  }

  get url(): string {
    return `https://${this.host}`;
  }

  /** A `provider_installation` block that takes every provider from this server as a network mirror. */
  get asMirror(): string {
    return `provider_installation {\n  network_mirror { url = "${this.url}/mirror/" }\n}\n`;
  }

  /** Writes the project's CLI configuration: the public hosts lead here, and `settings` follow. */
  configure(project: Project, settings = ''): void {
    const services = `"providers.v1" = "${this.url}/v1/providers/", "modules.v1" = "${this.url}/v1/modules/"`;
    const hosts = PUBLIC_HOSTS.map((host) => `host "${host}" {\n  services = { ${services} }\n}\n`);
    project.write({ '../home/cli.tfrc': hosts.join('') + settings });
  }

  /** Gives the URL. */
  serve(path: string, reply: Reply): string {
    this.#replies.set(path, reply);
    return this.url + path;
  }

  /** The next `times` requests whose paths match meet the fault. */
  fail(pattern: RegExp, fault: Fault, times = Infinity): void {
    this.#faults.push({ pattern, fault, times });
  }

  /** Requests whose paths match get a 401 without this `Authorization` header. */
  guard(pattern: RegExp, authorization: string): void {
    this.#guards.push({ pattern, authorization });
  }

  /** How many requests had a path that matches. */
  count(pattern: RegExp): number {
    return this.requests.filter(({ path }) => pattern.test(path)).length;
  }

  /** Publishes `NAMESPACE/TYPE` for this platform, in the registry and in the mirror. */
  async addProvider(name: string, version: string, files: ArchiveFiles, options: ReleaseOptions = {}): Promise<void> {
    const { publisher = PUBLISHER, fields } = options;
    const [os, arch] = PLATFORM.split('_');
    const filename = `terraform-provider-${name.split('/')[1]}_${version}_${PLATFORM}.zip`;
    const [zip, folder] = [zipOf(files), `/files/${name}/${version}`];
    const shasum = sha256(zip);
    const sums = `${shasum}  ${filename}\n`;
    const release = {
      ...{ protocols: ['5.0'], os, arch, filename, shasum, download_url: `${folder}/${filename}` },
      ...{ shasums_url: `${folder}/SHA256SUMS`, shasums_signature_url: `${folder}/SHA256SUMS.sig` },
      signing_keys: { gpg_public_keys: [{ key_id: publisher.keyId, ascii_armor: publisher.armoredKey }] },
    };
    this.serve(release.download_url, { body: zip });
    this.serve(release.shasums_url, { body: sums });
    this.serve(release.shasums_signature_url, { body: await publisher.sign(sums) });
    this.serve(`/v1/providers/${name}/${version}/download/${os}/${arch}`, json({ ...release, ...fields }));
    const versions = this.#addVersion(name, version);
    const listed = versions.map((each) => ({ version: each, protocols: ['5.0'], platforms: [{ os, arch }] }));
    this.serve(`/v1/providers/${name}/versions`, json({ versions: listed }));
    const archives = { [PLATFORM]: { url: release.download_url, hashes: [lockHashesOf(files).h1] } };
    for (const host of PUBLIC_HOSTS) {
      this.serve(
        `/mirror/${host}/${name}/index.json`,
        json({ versions: Object.fromEntries(versions.map((each) => [each, {}])) }),
      );
      this.serve(`/mirror/${host}/${name}/${version}.json`, json({ archives }));
    }
  }

  /** Publishes `NAMESPACE/NAME/SYSTEM`, as an archive of the files or as a pointer to another source. */
  addModule(name: string, version: string, content: ArchiveFiles | string): void {
    const archive = `/files/${name}/${version}.tar.gz`;
    if (typeof content !== 'string') this.serve(archive, { body: gzipSync(tarOf(content)) });
    const location = typeof content === 'string' ? content : archive;
    this.serve(`/v1/modules/${name}/${version}/download`, { status: 204, headers: { 'x-terraform-get': location } });
    const versions = this.#addVersion(name, version).map((each) => ({ version: each }));
    this.serve(`/v1/modules/${name}/versions`, json({ modules: [{ versions }] }));
  }

  #addVersion(name: string, version: string): string[] {
    const versions = this.#versions.get(name) ?? new Set();
    this.#versions.set(name, versions.add(version));
    return [...versions];
  }

  #answer(request: IncomingMessage, response: ServerResponse): void {
    const [path = ''] = (request.url ?? '').split('?');
    const { authorization } = request.headers;
    this.requests.push({ path, authorization });
    const fault = this.#faults.find((each) => each.pattern.test(path) && each.times-- > 0)?.fault;
    const isRefused = this.#guards.some((guard) => guard.pattern.test(path) && guard.authorization !== authorization);
    const usual = isRefused
      ? { status: 401, headers: { 'www-authenticate': 'Basic realm="test"' } }
      : this.#replies.get(path);
    const { status = 200, headers, body = '' }: Reply = (typeof fault === 'object' ? fault : usual) ?? { status: 404 };
    if (fault === 'drip') {
      const timer = setInterval(() => response.write(' '), 100);
      return void response.on('close', () => clearInterval(timer));
    }
    const whole = Buffer.from(body);
    const from = status === 200 ? Number(/^bytes=(\d+)-/.exec(request.headers.range ?? '')?.[1] ?? 0) : 0;
    const bytes = whole.subarray(from);
    if (from > 0) response.setHeader('content-range', `bytes ${from}-${whole.length - 1}/${whole.length}`);
    response.writeHead(from > 0 ? 206 : status, { ...headers, 'content-length': bytes.length });
    if (typeof fault !== 'string') response.end(bytes);
    else response.write(bytes.subarray(0, bytes.length / 2), () => fault === 'cut' && response.destroy());
  }
}
