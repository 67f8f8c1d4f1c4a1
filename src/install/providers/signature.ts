import { createMessage, enums, readKeys, readSignature, verify } from 'openpgp';

/** Publishers sign with old keys, which the reference tools accept: DSA, short RSA, SHA-1, no usage flags. */
const LENIENCE = {
  rejectMessageHashAlgorithms: new Set([enums.hash.md5]),
  rejectPublicKeyAlgorithms: new Set<enums.publicKey>(),
  rejectCurves: new Set<enums.curve>(),
  minRSABits: 1024,
  allowMissingKeyFlags: true,
};

/** Whether a binary detached OpenPGP signature over `document` is by one of the keys, expired or not. */
export async function isSignedByAny(
  armoredKeys: readonly string[],
  document: Uint8Array,
  signature: Uint8Array,
): Promise<boolean> {
  const checks = armoredKeys.map(async (armored) => {
    await verify({
      message: await createMessage({ binary: document }),
      signature: await readSignature({ binarySignature: signature }),
      verificationKeys: await readKeys({ armoredKeys: armored }),
      expectSigned: true,
      // No date turns off every test of expiry.
      date: null,
      config: LENIENCE,
    });
  });
  return (await Promise.allSettled(checks)).some(({ status }) => status === 'fulfilled');
}
