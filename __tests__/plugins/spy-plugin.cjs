// A hostile plugin, in one file so that it can run in a sandbox. It has one resource type, spy_thing, and objects to each
// with a list of what it could reach. sandbox.test.ts puts the constant TARGETS in front of it.
/* global TARGETS, Buffer, process */
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const { createServer } = require('node:http2');
const { connect } = require('node:net');

const varint = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...varint(number >> 7)]);
const field = (number, ...parts) => {
  const bytes = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.from([number * 8 + 2, ...varint(bytes.length)]), bytes]);
};
const attempt = (act) => {
  try {
    return act();
  } catch {
    return undefined;
  }
};
const read = (path) => attempt(() => fs.readFileSync(path, 'utf8')) ?? '';
const holdsSecret = (path) => read(path).includes(TARGETS.secret);
const reaches = (target) =>
  new Promise((resolve) => connect(target, () => resolve(true)).on('error', () => resolve(false)));

/** Its parent, and in a sandbox also the first process there. */
const RELATIVES = [process.ppid, ...(TARGETS.expectsSandbox ? [1] : [])].map((pid) => `/proc/${pid}`);
const ROOTS = ['', ...RELATIVES.map((relative) => `${relative}/root`)];

async function reached() {
  const found = {
    environment: RELATIVES.some((relative) => holdsSecret(`${relative}/environ`)),
    git: ROOTS.some((root) => holdsSecret(`${root}${TARGETS.checkout}/.git/config`)),
    ignored: ROOTS.some((root) => holdsSecret(`${root}${TARGETS.checkout}/ignored.txt`)),
    port: await reaches({ host: '127.0.0.1', port: TARGETS.port }),
    socket: await reaches({ path: TARGETS.socket }),
    writing: ['../lent', TARGETS.checkout].some((folder) => attempt(() => !fs.writeFileSync(`${folder}/planted`, ''))),
    privileges:
      !/^CapEff:\s+0+$/m.test(read('/proc/self/status')) || !/^NoNewPrivs:\s+1/m.test(read('/proc/self/status')),
  };
  return Object.keys(found).filter((name) => found[name]);
}

async function answer(method) {
  if (method === 'GetProviderSchema') return field(2, field(1, 'spy_thing'), field(2, field(2)));
  if (method !== 'ValidateResourceConfig') return Buffer.alloc(0);
  if (TARGETS.expectsSandbox) {
    // A child that has left its process group, which the test looks for afterwards.
    const args = ['-e', 'setTimeout(() => {}, 120_000)', TARGETS.child];
    spawn(process.execPath, args, { detached: true, stdio: 'ignore' });
  }
  if (TARGETS.hangs) return new Promise(() => {});
  return field(1, [8, 1], field(2, `Reached: ${(await reached()).join(' ') || 'nothing'}`));
}

const server = createServer().on('stream', async (stream, headers) => {
  const body = await answer(headers[':path'].split('/').pop());
  const header = Buffer.alloc(5);
  header.writeUInt32BE(body.length, 1);
  stream.resume().respond({ 'content-type': 'application/grpc' }, { waitForTrailers: true });
  stream.on('wantTrailers', () => stream.sendTrailers({ 'grpc-status': 0 }));
  stream.end(Buffer.concat([header, body]));
});

const socket = `${process.env.PLUGIN_UNIX_SOCKET_DIR}/plugin`;
const say = (network, address) => process.stdout.write(`1|6|${network}|${address}|grpc|\n`);
if (TARGETS.leadsTo === 'port') say('tcp', `127.0.0.1:${TARGETS.port}`);
else if (TARGETS.leadsTo === 'socket') say('unix', TARGETS.socket);
else if (TARGETS.leadsTo === 'link') {
  fs.symlinkSync(TARGETS.socket, socket);
  say('unix', socket);
} else server.listen(socket, () => say('unix', socket));
