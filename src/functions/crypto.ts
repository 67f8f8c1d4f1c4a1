import { constants, createHash, createPrivateKey, privateDecrypt, type KeyObject } from 'node:crypto';
import { defineFunction, FunctionError, types, unknownValue, type FunctionDefinition } from '../values/index.js';
import { param, textFunction } from './arguments.js';
import type { FunctionContext } from './context.js';
import { fromBase64 } from './encoding.js';
import { GAPS } from './gaps.js';

type Digest = (data: string | Uint8Array) => string;

function digest(algorithm: string, encoding: 'hex' | 'base64'): Digest {
  return (data) => createHash(algorithm).update(data).digest(encoding);
}

/** Each gives two functions: `md5` hashes a string, and `filemd5` a file. */
export const DIGESTS: ReadonlyMap<string, Digest> = new Map([
  ['md5', digest('md5', 'hex')],
  ['sha1', digest('sha1', 'hex')],
  ['sha256', digest('sha256', 'hex')],
  ['sha512', digest('sha512', 'hex')],
  ['base64sha256', digest('sha256', 'base64')],
  ['base64sha512', digest('sha512', 'base64')],
]);

export const HASHES = Object.fromEntries(Array.from(DIGESTS, ([name, hash]) => [name, textFunction('str', hash)]));

/** From RFC 4122, appendix C. */
const NAMESPACES = new Map([
  ['dns', '6ba7b810-9dad-11d1-80b4-00c04fd430c8'],
  ['url', '6ba7b811-9dad-11d1-80b4-00c04fd430c8'],
  ['oid', '6ba7b812-9dad-11d1-80b4-00c04fd430c8'],
  ['x500', '6ba7b814-9dad-11d1-80b4-00c04fd430c8'],
]);
const UUID_GROUPS = /^(.{8})(.{4}).(.{3})(.{4})(.{12}).*/;

export const uuidv5 = defineFunction({
  params: [param.string('namespace'), param.string('name')],
  returns: types.string,
  call: (namespace, name) => {
    const hash = createHash('sha1').update(namespaceBytes(namespace)).update(name).digest();
    // The variant bits are set here, and the version digit, 5, below.
    hash.writeUInt8((hash.readUInt8(8) & 0x3f) | 0x80, 8);
    return hash.toString('hex').replace(UUID_GROUPS, '$1-$2-5$3-$4-$5');
  },
});

function namespaceBytes(namespace: string): Buffer {
  const bare = (NAMESPACES.get(namespace) ?? namespace).replace(/^urn:uuid:(.{36})$|^\{(.{36})\}$/i, '$1$2');
  const hex = bare.replace(/^(.{8})-(.{4})-(.{4})-(.{4})-/, '$1$2$3$4');
  if (!/^[\da-f]{32}$/i.test(hex)) throw new FunctionError('the namespace must be dns, url, oid, x500 or a UUID');
  return Buffer.from(hex, 'hex');
}

export function rsadecrypt(context: FunctionContext): FunctionDefinition {
  return defineFunction({
    params: [param.string('ciphertext'), param.string('privatekey')],
    returns: types.string,
    call: (ciphertext, keyText) => {
      const bytes = fromBase64(ciphertext, 0);
      if (keyText.includes('BEGIN OPENSSH PRIVATE KEY')) {
        context.onUnreadable(GAPS['openssh-key']);
        return unknownValue(types.string);
      }
      const message = decrypt(bytes, readRsaKey(keyText));
      if (!message) throw new FunctionError('the ciphertext was not encrypted for this key with PKCS #1 v1.5 padding');
      return message.toString();
    },
  });
}

function readRsaKey(pem: string): KeyObject {
  try {
    const key = createPrivateKey(pem);
    if (key.asymmetricKeyType === 'rsa') return key;
  } catch {
    // Reported below, in words that quote nothing of the key.
  }
  throw new FunctionError('it must be an RSA private key in PEM form, with no passphrase', 1);
}

/** PKCS #1 v1.5 puts 0, 2, at least eight other bytes and a 0 before the message. Node no longer takes that off. */
function decrypt(ciphertext: Buffer, key: KeyObject): Buffer | undefined {
  try {
    const block = privateDecrypt({ key, padding: constants.RSA_NO_PADDING }, ciphertext);
    const end = block.indexOf(0, 2);
    return block.readUInt16BE() === 2 && end >= 10 ? block.subarray(end + 1) : undefined;
  } catch {
    return undefined;
  }
}
