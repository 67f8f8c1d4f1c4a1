/*
 * A checkout may hold something else in the place of a file's content: its encrypted form, or a pointer to it. The
 * pipeline that deploys puts the content back first. So such a file is no mistake, and what it holds is unknown.
 */

const GIT_CRYPT_HEADER = '\0GITCRYPT\0';
const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n(?:.*\r?\n)*oid sha256:/;
const LONGEST_LFS_POINTER = 1024;

const SOPS_VALUE = 'ENC[AES256_GCM,data:';
/** The end of SOPS's own section, in its YAML and dotenv forms. */
const SOPS_LAST_LINE = /^(?: +version: |sops_version=)\d/;

/** A sentence that says why the bytes are not the file's real content. Undefined when they are. */
export function concealmentOf(content: Uint8Array): string | undefined {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  if (bytes.toString('latin1', 0, GIT_CRYPT_HEADER.length) === GIT_CRYPT_HEADER) return 'It is encrypted by git-crypt.';
  if (bytes.length <= LONGEST_LFS_POINTER && LFS_POINTER.test(bytes.toString())) {
    return 'It is a Git LFS pointer, whose content was not fetched.';
  }
  return bytes.includes(SOPS_VALUE) && isSopsDocument(bytes.toString().trim()) ? 'It is encrypted by SOPS.' : undefined;
}

/** Plain code may quote such a document, so the whole text has to be one. */
function isSopsDocument(text: string): boolean {
  if (!text.startsWith('{')) return SOPS_LAST_LINE.test(text.slice(text.lastIndexOf('\n') + 1));
  try {
    return Object.hasOwn(JSON.parse(text) as object, 'sops');
  } catch {
    return false;
  }
}
