import { config, createMessage, enums, readKeys, readSignature, type Key } from 'openpgp';

/** Some publishers still sign with SHA-1, which the reference tools accept. */
const SETTINGS = { ...config, rejectMessageHashAlgorithms: new Set([enums.hash.md5]) };

/** Whether a binary detached OpenPGP signature over `document` is by one of the keys, expired or not. */
export async function isSignedByAny(
  armoredKeys: readonly string[],
  document: Uint8Array,
  signature: Uint8Array,
): Promise<boolean> {
  const readings = await Promise.allSettled(armoredKeys.map((armored) => readKeys({ armoredKeys: armored })));
  const keys = readings.flatMap((reading) => (reading.status === 'fulfilled' ? reading.value : []));
  const verdicts = await Promise.all(keys.map((key) => isSignedBy(key, document, signature).catch(() => false)));
  return verdicts.includes(true);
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
    await packet.verify(signer.keyPacket, type, content, created ?? undefined, true, SETTINGS);
    return !(await key.isRevoked());
  }
  return false;
}
