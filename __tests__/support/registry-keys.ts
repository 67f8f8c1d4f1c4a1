import { generateKeyPairSync, sign, X509Certificate } from 'node:crypto';
import * as openpgp from 'openpgp';

/** A name that never resolves, and that only a test's own proxy knows. */
export const PROXIED_HOST = 'registry.invalid';

const [INTEGER, BITS, OCTETS, IDENTIFIER, TEXT, TIME, SEQUENCE, SET] = [2, 3, 4, 6, 12, 24, 48, 49];

function der(tag: number, ...parts: (Buffer | string)[]): Buffer {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const { length } = content;
  const size = length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
  return Buffer.concat([Buffer.from([tag, ...size]), content]);
}

function hex(tag: number, digits: string): Buffer {
  return der(tag, Buffer.from(digits, 'hex'));
}

/** A self-signed certificate for the loopback address, made anew so that no private key is committed. */
export function createCertificate(): { key: string; cert: string } {
  const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const ecdsaWithSha256 = der(SEQUENCE, hex(IDENTIFIER, '2a8648ce3d040302'));
  const name = der(SEQUENCE, der(SET, der(SEQUENCE, hex(IDENTIFIER, '550403'), der(TEXT, 'test registry'))));
  const validity = der(SEQUENCE, der(TIME, '20200101000000Z'), der(TIME, '20990101000000Z'));
  const hosts = der(SEQUENCE, hex(0x87, '7f000001'), der(0x82, PROXIED_HOST));
  const extensions = der(0xa3, der(SEQUENCE, der(SEQUENCE, hex(IDENTIFIER, '551d11'), der(OCTETS, hosts))));
  const key = publicKey.export({ type: 'spki', format: 'der' });
  const [version3, serial] = [der(0xa0, hex(INTEGER, '02')), hex(INTEGER, '01')];
  const signed = der(SEQUENCE, version3, serial, ecdsaWithSha256, name, validity, name, key, extensions);
  const certificate = der(SEQUENCE, signed, ecdsaWithSha256, der(BITS, '\0', sign('sha256', signed, privateKey)));
  return {
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
    cert: new X509Certificate(certificate).toString(),
  };
}

export interface Publisher {
  readonly keyId: string;
  readonly armoredKey: string;
  sign(document: string): Promise<Buffer>;
}

/** The state of the key that the registry lists. It was made in 2021, and signs in 2022. */
type KeyState = 'valid' | 'expired before it signed' | 'extended after it signed' | 'revoked';

export async function createPublisher(state: KeyState = 'valid'): Promise<Publisher> {
  const [made, date, later] = ['2021', '2022', '2023'].map((year) => new Date(year));
  const common = { userIDs: [{ name: 'Test publisher' }], format: 'object' as const };
  const { privateKey } = await openpgp.generateKey({ ...common, date: made });
  const { publicKey } = await {
    valid: () => ({ publicKey: privateKey.toPublic() }),
    'expired before it signed': () => openpgp.reformatKey({ ...common, privateKey, date: made, keyExpirationTime: 60 }),
    'extended after it signed': () => openpgp.reformatKey({ ...common, privateKey, date: later }),
    revoked: () => openpgp.revokeKey({ key: privateKey, date: later, format: 'object' }),
  }[state]();
  return {
    keyId: publicKey.getKeyID().toHex().toUpperCase(),
    armoredKey: publicKey.armor(),
    sign: async (document) => {
      const message = await openpgp.createMessage({ binary: Buffer.from(document) });
      return Buffer.from(
        await openpgp.sign({ message, signingKeys: privateKey, date, detached: true, format: 'binary' }),
      );
    },
  };
}
