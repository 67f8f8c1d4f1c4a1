import { config, createMessage, enums, readKeys, readSignature, type Key, type SignaturePacket } from 'openpgp';

/** Some publishers still sign with SHA-1, which the reference tools accept. */
const SETTINGS = { ...config, rejectMessageHashAlgorithms: new Set([enums.hash.md5]) };

/** Whether a binary detached OpenPGP signature over `document` is by one of the keys, expired or not. */
export async function isSignedByAny(
  armoredKeys: readonly string[],
  document: Uint8Array,
  signature: Uint8Array,
): Promise<boolean> {
  const readings = await Promise.allSettled(armoredKeys.map((armored) => readKeys({ armoredKeys: tidied(armored) })));
  const keys = readings.flatMap((reading) => (reading.status === 'fulfilled' ? reading.value : []));
  const verdicts = await Promise.all(keys.map((key) => isSignedBy(key, document, signature).catch(() => false)));
  return verdicts.includes(true);
}

/** The reference tools pass over what stands before the armour, and over indentation. */
function tidied(armored: string): string {
  return armored.slice(Math.max(0, armored.indexOf('-----BEGIN PGP '))).replace(/^[ \t]+/gm, '');
}

/**
 * Verifies the signature's packet itself. The library's `verify` wants the key to have been valid when it signed,
 * which fails for a key that has since been extended, and for a registry's old copy of one.
 */
async function isSignedBy(key: Key, document: Uint8Array, binarySignature: Uint8Array): Promise<boolean> {
  const [content] = (await createMessage({ binary: document })).packets;
  const { packets } = await readSignature({ binarySignature });
  for (const packet of packets) {
    const [signer] = key.getKeys(packet.issuerKeyID);
    const { signatureType: type, created } = packet;
    if (!signer || !content || (type !== enums.signature.binary && type !== enums.signature.text)) continue;
    hashAhead(packet, content);
    await packet.verify(signer.keyPacket, type, content, created ?? undefined, true, SETTINGS);
    for (const revocation of key.revocationSignatures) hashAhead(revocation, { key: key.keyPacket });
    return !(await key.isRevoked());
  }
  return false;
}

interface Hashing {
  hashed?: Promise<Uint8Array>;
  hash(type: SignaturePacket['signatureType'], data: object, bytes: undefined, isDetached: true): Promise<Uint8Array>;
}

/**
 * Given only a digest, as it is for a stream, the library verifies with its own arithmetic. Given the data, for
 * brainpool and secp256k1 it loads a package that it does not depend on, and fails.
 */
function hashAhead(packet: SignaturePacket, data: object): void {
  const hashing = packet as unknown as Hashing;
  hashing.hashed = hashing.hash(packet.signatureType, data, undefined, true);
  // It is awaited only if the library gets as far as verifying this packet.
  hashing.hashed.catch(() => undefined);
}
