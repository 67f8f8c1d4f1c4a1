import { connect, type ClientHttp2Session, type IncomingHttpHeaders } from 'node:http2';
import { createConnection } from 'node:net';
import { unescape } from 'node:querystring';
import { quote } from '../../diagnostics/index.js';
import type { Blanker } from './blanking.js';
import { PluginError } from './errors.js';
import type { Listening } from './handshake.js';

/** The method behind each call, in protocols 5 and 6. A validation is named after the kind of block that it checks. */
const METHODS = {
  schemas: { 5: 'GetSchema', 6: 'GetProviderSchema' },
  identities: { 5: 'GetResourceIdentitySchemas', 6: 'GetResourceIdentitySchemas' },
  function: { 5: 'CallFunction', 6: 'CallFunction' },
  provider: { 5: 'PrepareProviderConfig', 6: 'ValidateProviderConfig' },
  managed: { 5: 'ValidateResourceTypeConfig', 6: 'ValidateResourceConfig' },
  data: { 5: 'ValidateDataSourceConfig', 6: 'ValidateDataResourceConfig' },
  ephemeral: { 5: 'ValidateEphemeralResourceConfig', 6: 'ValidateEphemeralResourceConfig' },
  action: { 5: 'ValidateActionConfig', 6: 'ValidateActionConfig' },
  list: { 5: 'ValidateListResourceConfig', 6: 'ValidateListResourceConfig' },
  configure: { 5: 'Configure', 6: 'ConfigureProvider' },
  plan: { 5: 'PlanResourceChange', 6: 'PlanResourceChange' },
  apply: { 5: 'ApplyResourceChange', 6: 'ApplyResourceChange' },
  move: { 5: 'MoveResourceState', 6: 'MoveResourceState' },
  open: { 5: 'OpenEphemeralResource', 6: 'OpenEphemeralResource' },
  read: { 5: 'ReadDataSource', 6: 'ReadDataSource' },
} as const;

export type PluginMethod = keyof typeof METHODS;

/** A gRPC message starts with a compression flag and four bytes of length. */
const FRAME_HEADER = 5;
const LARGEST_RESPONSE = 256 * 1024 * 1024;
const STATUS = { ok: '0', unimplemented: '12' } as const;

/** gRPC calls to one plugin, over cleartext HTTP/2. A gRPC library would add a megabyte to the bundle for this. */
export class PluginConnection {
  readonly protocol: 5 | 6;
  readonly #blanker: Blanker;
  readonly #session: ClientHttp2Session;

  constructor({ protocol, target }: Listening, blanker: Blanker) {
    this.#blanker = blanker;
    this.protocol = protocol;
    this.#session = connect('http://localhost', { createConnection: () => createConnection(target) });
    // Each call under way fails too, and reports it.
    this.#session.on('error', () => undefined);
  }

  async call(call: PluginMethod, request: Uint8Array): Promise<Buffer> {
    const path = `/tfplugin${this.protocol}.Provider/${METHODS[call][this.protocol]}`;
    const { headers, body } = await this.#exchange(path, frame(request));
    const status = headers['grpc-status'];
    if (status === STATUS.ok) return this.#blanker.inBytes(body.subarray(FRAME_HEADER));
    if (status === undefined) throw new PluginError('crashed', 'closed its connection');
    const message = `rejected a call, saying ${quote(this.#blanker.inText(unescape(String(headers['grpc-message'] ?? status))))}`;
    throw new PluginError(status === STATUS.unimplemented ? 'unimplemented' : 'failed', message);
  }

  close(): void {
    this.#session.destroy();
  }

  /** The status is among the headers when a call fails at once, else in the trailers; a lost call has none. */
  #exchange(path: string, request: Buffer): Promise<{ headers: IncomingHttpHeaders; body: Buffer }> {
    return new Promise((resolve, reject) => {
      if (this.#session.closed || this.#session.destroyed) throw new PluginError('crashed', 'closed its connection');
      const stream = this.#session.request({
        ':method': 'POST',
        ':path': path,
        'content-type': 'application/grpc',
        te: 'trailers',
      });
      const chunks: Buffer[] = [];
      let size = 0;
      let headers: IncomingHttpHeaders = {};
      stream.on('response', (received) => (headers = received));
      stream.on('trailers', (received: IncomingHttpHeaders) => (headers = received));
      stream.on('data', (chunk: Buffer) => {
        chunks.push(chunk);
        size += chunk.length;
        if (size <= LARGEST_RESPONSE) return;
        reject(new PluginError('failed', `sent an answer of more than ${LARGEST_RESPONSE} bytes`));
        stream.destroy();
      });
      stream.on('error', () => undefined);
      stream.on('close', () => {
        resolve({ headers, body: Buffer.concat(chunks) });
      });
      stream.end(request);
    });
  }
}

function frame(message: Uint8Array): Buffer {
  const header = Buffer.alloc(FRAME_HEADER);
  header.writeUInt32BE(message.length, 1);
  return Buffer.concat([header, message]);
}
