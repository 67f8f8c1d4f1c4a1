// A protocol 6 plugin that misbehaves on request. It has one resource type, fake_thing, whose `says` argument tells it
// what to do. harness.ts puts a launcher for it in a mirror.
import { appendFileSync } from 'node:fs';
import { createServer } from 'node:http2';
import { join } from 'node:path';
import process from 'node:process';
import { Buffer } from 'node:buffer';
import { BinaryReader, BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { decode } from '@msgpack/msgpack';

const [log, behaviour] = process.argv.slice(2);
const note = (event) => appendFileSync(log, `${JSON.stringify(event)}\n`);

function message(...fields) {
  const writer = new BinaryWriter();
  for (const [number, value] of fields) {
    if (typeof value === 'number') writer.tag(number, WireType.Varint).int32(value);
    else writer.tag(number, WireType.LengthDelimited).bytes(Buffer.from(value));
  }
  return writer.finish();
}

function field(bytes, wanted) {
  const reader = new BinaryReader(bytes);
  for (;;) {
    const [number, type] = reader.tag();
    if (number === wanted) return reader.bytes();
    reader.skip(type);
  }
}

const attribute = (name, ...more) => [2, message([1, name], [2, '"string"'], [5, 1], ...more)];
const SCHEMA = message([2, message(attribute('says'), attribute('password', [7, 1]))]);
const SCHEMAS = message([1, SCHEMA], [2, message([1, 'fake_thing'], [2, SCHEMA])]);
const problem = (summary) => message([1, 1], [2, summary]);

function panic() {
  process.stderr.write('panic: told to crash\n\ngoroutine 1 [running]:\n', () => process.exit(2));
}

/** Undefined for no answer at all. */
function answer(method, request) {
  if (method === 'GetProviderSchema') return behaviour === 'crash on schema' ? panic() : SCHEMAS;
  const isProvider = method === 'ValidateProviderConfig';
  const { says, password } = decode(field(field(request, isProvider ? 1 : 2), 1));
  note({ asked: says });
  if (typeof says !== 'string') return message();
  if (says.startsWith('crash')) return panic();
  if (says === 'hang') return undefined;
  if (says === 'jumble') return message([1, problem('b')], [1, problem('c')], [1, problem('a')]);
  const quotes = isProvider || says.startsWith('reject');
  return quotes ? message([isProvider ? 2 : 1, problem([says, password].join(' ').trim())]) : message();
}

function serve(stream, headers) {
  const method = headers[':path'].split('/').pop();
  const chunks = [];
  stream.on('data', (chunk) => chunks.push(chunk));
  stream.on('end', () => {
    if (method === 'GetResourceIdentitySchemas') return stream.respond({ 'grpc-status': 12 }, { endStream: true });
    note({ method });
    const body = answer(method, Buffer.concat(chunks).subarray(5));
    if (body === undefined) return;
    const header = Buffer.alloc(5);
    header.writeUInt32BE(body.length, 1);
    stream.respond({ 'content-type': 'application/grpc' }, { waitForTrailers: true });
    stream.on('wantTrailers', () => stream.sendTrailers({ 'grpc-status': 0 }));
    stream.end(Buffer.concat([header, body]));
  });
}

note({ pid: process.pid, folder: process.cwd(), environment: process.env });
const server = createServer().on('stream', serve);
const socket = join(process.env.PLUGIN_UNIX_SOCKET_DIR, 'plugin');
const say = (line) => process.stdout.write(`${line}\n`);

if (behaviour === 'exit') panic();
else if (behaviour === 'tcp')
  server.listen(0, '127.0.0.1', () => say(`1|6|tcp|127.0.0.1:${server.address().port}|grpc|`));
else if (behaviour === 'old protocol') server.listen(socket, () => say(`1|4|unix|${socket}|netrpc|`));
else if (behaviour === 'silent') server.listen(socket);
else server.listen(socket, () => say(`1|6|unix|${socket}|grpc|`));
