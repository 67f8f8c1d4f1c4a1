import type { Term } from '../../../values/index.js';
import { ARN_FORMS } from '../aws/policies.js';
import type { CloudObject } from '../cloud-object.js';
import type { Drawing } from './drawings.js';

/** A text of which the length and the alphabet are known, though the characters are not. */
export type RandomPart = (drawing: Drawing) => string;

const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const UPPER = LOWER.toUpperCase();
const DIGITS = '0123456789';
const HEX = `abcdef${DIGITS}`;
const SIGNS = '!@#$%&*()-_=+[]{}<>:?';

/** A longer random part is a key or the like, and not worth making up. */
const LONGEST_PART = 4096;
const PET_WORD = { shortest: 2, longest: 12 };
/** What the aws provider adds to a `name_prefix`. */
const AWS_SUFFIX_LENGTH = 26;
const AWS_PREFIXED = /^(?:name|bucket|(?:cluster_)?identifier|node_group_name|key_name)$/;
/** These have a `name_prefix` that makes no name. */
const AWS_NOT_PREFIXED = /^aws_(?:default_security_group|cognito_managed_user_pool_client)$/;

function hex(length: number): RandomPart {
  return (drawing) => drawing.text(HEX, length);
}

function base64(bytes: number, form: 'standard' | 'url'): RandomPart {
  const length = Math.ceil((bytes * 4) / 3);
  const [signs, padded] = form === 'url' ? ['-_', length] : ['+/', Math.ceil(bytes / 3) * 4];
  return (drawing) => drawing.text(LOWER + UPPER + DIGITS + signs, length).padEnd(padded, '=');
}

const UUID: RandomPart = (drawing) => [8, 4, 4, 4, 12].map((length) => drawing.text(HEX, length)).join('-');

/** The functions whose result has one form, whatever they are given. */
const RESULTS = new Map<string, RandomPart>([
  ['uuid', UUID],
  ...Object.entries({
    md5: hex(32),
    sha1: hex(40),
    sha256: hex(64),
    sha512: hex(128),
    base64sha256: base64(32, 'standard'),
    base64sha512: base64(64, 'standard'),
  }).flatMap(([name, part]) => [[name, part] as const, [`file${name}`, part] as const]),
]);

/** Undefined for a term that is no random part, or whose form the files do not tell. */
export function randomPartOf(term: Term, neighbour: CloudObject): RandomPart | undefined {
  if (term.kind === 'call') return RESULTS.get(term.name);
  if (term.kind !== 'attribute' || term.path.length !== 1) return undefined;
  const source = neighbour.at(term.object.address);
  // An imported object has the value that it was given.
  if (source?.instance.resource.mode !== 'managed' || source.isImported) return undefined;
  const attribute = String(term.path[0]);
  if (source.type.startsWith('aws_')) return prefixedName(source, attribute);
  return source.instance.provider?.provider.address.endsWith('/random') ? ofRandom(source, attribute) : undefined;
}

/** Undefined when it is unknown or secret. */
function setting(source: CloudObject, name: string, byDefault = ''): string | undefined {
  const { value, known, isSecret } = source.get(name);
  if (isSecret) return undefined;
  return value.kind === 'null' ? byDefault : known;
}

function size(source: CloudObject, name: string, byDefault?: string): number | undefined {
  const count = Number(setting(source, name, byDefault));
  return Number.isInteger(count) && count > 0 && count <= LONGEST_PART ? count : undefined;
}

function ofRandom(source: CloudObject, attribute: string): RandomPart | undefined {
  const isResult = attribute === 'id' || attribute === 'result';
  if (source.type === 'random_id') return randomId(source, attribute);
  if (source.type === 'random_pet' && isResult) return randomPet(source);
  if (source.type === 'random_string' && isResult) return randomString(source);
  if (source.type === 'random_integer' && isResult) return randomInteger(source);
  return source.type === 'random_uuid' && isResult ? UUID : undefined;
}

function randomId(source: CloudObject, attribute: string): RandomPart | undefined {
  const [bytes, prefix] = [size(source, 'byte_length'), attribute === 'id' ? '' : setting(source, 'prefix')];
  if (bytes === undefined || prefix === undefined) return undefined;
  const part = new Map<string, RandomPart>([
    ['id', base64(bytes, 'url')],
    ['b64_url', base64(bytes, 'url')],
    ['b64_std', base64(bytes, 'standard')],
    ['hex', hex(bytes * 2)],
    ['dec', (drawing) => drawing.text(DIGITS.slice(1), drawing.between(1, Math.ceil(bytes * Math.log10(256))))],
  ]).get(attribute);
  return part && ((drawing) => prefix + part(drawing));
}

function randomPet(source: CloudObject): RandomPart | undefined {
  const count = size(source, 'length', '2');
  const [prefix, separator] = [setting(source, 'prefix'), setting(source, 'separator', '-')];
  if (count === undefined || prefix === undefined || separator === undefined) return undefined;
  return (drawing) => {
    const word = drawing.text(LOWER, drawing.between(PET_WORD.shortest, PET_WORD.longest));
    return [...(prefix === '' ? [] : [prefix]), ...Array<string>(count).fill(word)].join(separator.toLowerCase());
  };
}

function randomString(source: CloudObject): RandomPart | undefined {
  const length = size(source, 'length');
  const signs = setting(source, 'override_special');
  if (length === undefined || signs === undefined) return undefined;
  // A kind that may be there counts, since more kinds only make a finding less likely.
  const mayHave = (kind: string, switches = [kind]): boolean =>
    switches.every((name) => setting(source, name, 'true') !== '') || setting(source, `min_${kind}`, '0') !== '0';
  const alphabet = [
    mayHave('lower') ? LOWER : '',
    mayHave('upper') ? UPPER : '',
    mayHave('numeric', ['numeric', 'number']) ? DIGITS : '',
    mayHave('special') ? signs || SIGNS : '',
  ].join('');
  return alphabet === '' ? undefined : (drawing) => drawing.text(alphabet, length);
}

function randomInteger(source: CloudObject): RandomPart | undefined {
  const [least, most] = [Number(setting(source, 'min', '?')), Number(setting(source, 'max', '?'))];
  const isUsable = Number.isSafeInteger(least) && Number.isSafeInteger(most) && least >= 0;
  return isUsable ? (drawing) => String(drawing.between(least, most)) : undefined;
}

function prefixedName(source: CloudObject, attribute: string): RandomPart | undefined {
  const form = ARN_FORMS.get(source.type);
  const name = attribute === 'id' && form?.idIsName ? form.name : attribute;
  if (!AWS_PREFIXED.test(name) || AWS_NOT_PREFIXED.test(source.type) || source.get(name).isSet) return undefined;
  const prefix = setting(source, `${name}_prefix`);
  const isFifo = source.get('fifo_queue').isSet || source.get('fifo_topic').isSet;
  return prefix && !isFifo ? (drawing) => prefix + hex(AWS_SUFFIX_LENGTH)(drawing) : undefined;
}
