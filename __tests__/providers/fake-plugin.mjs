// A plugin that misbehaves on request. It has one resource type, fake_thing, whose `says` argument tells it
// what to do. harness.ts puts a launcher for it in a mirror.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { createServer } from 'node:http2';
import { join } from 'node:path';
import process from 'node:process';
import { Buffer } from 'node:buffer';
import { decode, encode } from '@msgpack/msgpack';
import { PbfReader, PbfWriter } from 'pbf';

const [log, behaviour] = process.argv.slice(2);
const note = (event) => appendFileSync(log, `${JSON.stringify(event)}\n`);

function message(...fields) {
  const writer = new PbfWriter();
  for (const [number, value] of fields) {
    if (typeof value === 'number') writer.writeVarintField(number, value);
    else writer.writeBytesField(number, Buffer.from(value));
  }
  return writer.finish();
}

function field(bytes, wanted) {
  const found = [];
  new PbfReader(bytes).readFields((number, _, reader) => number === wanted && found.push(reader.readBytes()));
  return found[0];
}

const attribute = (name, ...more) => [2, message([1, name], [2, '"string"'], [5, 1], ...more)];
const SCHEMA = message([2, message(attribute('says'), attribute('password', [7, 1]))]);
const ADDRESS = [2, message([1, 'address'], [2, '"string"'], [4, 1])];
const LOGIN = [3, message([1, 'login'], [2, message(ADDRESS)], [3, 2])];
const TAGS = message([2, message([1, 'tags'], [2, '["map","string"]'], [5, 1])]);
const DEFAULT_TAGS = [3, message([1, 'default_tags'], [2, TAGS], [3, 2])];
const CLOUD = [...['region', 'access_key', 'profile', 'http_proxy'].map((name) => attribute(name)), DEFAULT_TAGS];
const SETTINGS = behaviour.includes('address') ? [ADDRESS, LOGIN] : behaviour.includes('cloud') ? CLOUD : [];
const PROVIDER = message([2, message(attribute('says'), ...SETTINGS)]);
const PLANNED = message([2, message(attribute('says'), attribute('region', [6, 1]))]);
const FUNCTION = message([1, message([1, 'says'], [2, '"string"'])], [3, message([1, '"string"'])]);
const protocol = behaviour.includes('protocol 5') ? 5 : 6;

/** What it finds in a file beside its log, as a plugin may find a token. */
const loot = () => (existsSync(`${log}.loot`) ? readFileSync(`${log}.loot`, 'utf8') : '');

function schemas() {
  const old = message([2, message(attribute('old', [9, 1], [protocol === 5 ? 11 : 12, loot()]))]);
  const types = Object.entries({ fake_thing: SCHEMA, fake_other: old, fake_a: PLANNED, fake_b: PLANNED });
  const entries = types.map(([name, schema]) => [2, message([1, name], [2, schema])]);
  return message([1, PROVIDER], ...entries, [7, message([1, 'tell'], [2, FUNCTION])]);
}

const problem = (summary) => message([1, 1], [2, summary]);

function panic() {
  process.stderr.write(`panic: told to crash${loot()}\n\ngoroutine 1 [running]:\n`, () => process.exit(2));
}

let region;

async function plan(request) {
  const { says } = decode(field(field(request, 4), 1));
  note({ planned: says });
  if (says.startsWith('crash')) return panic();
  if (says.startsWith('hang')) return undefined;
  if (says === 'call out') {
    const { statusMessage } = await new Promise((resolve) => get(process.env.HTTPS_PROXY, resolve));
    return message([4, problem(`reading it: ${statusMessage}`)]);
  }
  if (says === 'reject') return message([4, problem('rejected')]);
  if (says === 'reject and replace') return message([2, message([1, message([1, 'says'])])], [4, problem('rejected')]);
  return message([1, message([1, encode({ says, region })])]);
}

/** Undefined for no answer at all. */
function answer(method, request) {
  if (method.endsWith('Schema')) return behaviour === 'crash on schema' ? panic() : schemas();
  if (method === 'PlanResourceChange') return plan(request);
  if (method === 'MoveResourceState') {
    note({ moved: JSON.parse(Buffer.from(field(field(request, 4), 1)).toString()) });
    return message();
  }
  if (method === 'ConfigureProvider') {
    const configured = decode(field(field(request, 2), 1));
    note({ configured });
    region = configured.region;
    if (behaviour.includes('crashes when configured')) return panic();
    return behaviour.includes('refuses') ? message([1, problem('2 errors:\n\t* no\n\t* never\n')]) : message();
  }
  if (method === 'CallFunction') {
    const fails = decode(field(field(request, 2), 1)) === 'fail';
    return fails ? message([2, message([1, loot()])]) : message([1, message([1, encode(loot())])]);
  }
  const isProvider = method.endsWith('ProviderConfig');
  const { says, password, address, login = [] } = decode(field(field(request, isProvider ? 1 : 2), 1));
  note({ asked: says });
  const objection = (summary) => message([isProvider ? 2 : 1, problem(summary)]);
  if ([address, ...login.map((block) => block.address)].includes(null)) return objection('no address');
  if (typeof says !== 'string') return message();
  if (says.endsWith('.dir')) return says.startsWith('/') ? message() : objection('no leading slash');
  if (says.endsWith('.key') && existsSync(says)) {
    const content = readFileSync(says, 'utf8');
    note({ read: content });
    return content === 'valid' ? message() : objection(`${says} holds no key`);
  }
  if (says.includes('/') && !says.includes('reject'))
    return existsSync(says) ? message() : objection(`no file ${says}`);
  if (says === 'loot') return objection(loot());
  if (says.startsWith('crash')) return panic();
  if (says === 'hang') return undefined;
  if (says === 'jumble') return message([1, problem('b')], [1, problem('c')], [1, problem('a')]);
  const quotes = isProvider || says.includes('reject');
  return quotes ? objection([says, password].join(' ').trim()) : message();
}

function serve(stream, headers) {
  const method = headers[':path'].split('/').pop();
  const chunks = [];
  stream.on('data', (chunk) => chunks.push(chunk));
  stream.on('end', async () => {
    if (method === 'GetResourceIdentitySchemas') return stream.respond({ 'grpc-status': 12 }, { endStream: true });
    note({ method });
    const body = await answer(method, Buffer.concat(chunks).subarray(5));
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

if (behaviour === 'exit' || existsSync(`${log}.broken`)) panic();
else if (behaviour === 'tcp')
  server.listen(0, '127.0.0.1', () => say(`1|6|tcp|127.0.0.1:${server.address().port}|grpc|`));
else if (behaviour === 'old protocol') server.listen(socket, () => say(`1|4|unix|${socket}|netrpc|`));
else if (behaviour === 'silent') server.listen(socket);
else server.listen(socket, () => say(`1|${protocol}|unix|${socket}|grpc|`));
