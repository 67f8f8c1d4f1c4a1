import { delimiter } from 'node:path';
import tls from 'node:tls';
import { namesIn, readText, setting, statOf, type Environment } from '../../host/index.js';

/** Where Linux distributions keep their certificates. */
const SYSTEM_FOLDERS = ['/etc/ssl/certs', '/etc/pki/tls/certs'];
const SYSTEM_FILES = ['/etc/ssl/ca-bundle.pem', '/etc/ssl/cert.pem'];
const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** Node 22.15 and later can read the stores of macOS and Windows, which are not files. */
const { getCACertificates } = tls as { getCACertificates?: (kind: 'system') => string[] };

/** Node trusts only its own list. The reference tools trust the system's, and what the two `SSL_CERT` variables name. */
export function certificateAuthorities(environment: Environment): string[] {
  const folders = [...SYSTEM_FOLDERS, ...(setting(environment, 'SSL_CERT_DIR')?.split(delimiter) ?? [])];
  const files = [
    ...['SSL_CERT_FILE', 'NODE_EXTRA_CA_CERTS'].flatMap((name) => setting(environment, name) ?? []),
    ...SYSTEM_FILES,
    ...folders.flatMap((folder) => namesIn(folder).map((name) => `${folder}/${name}`)),
  ];
  const found = files.flatMap((file) => (statOf(file)?.isFile() ? (readText(file)?.match(CERTIFICATE) ?? []) : []));
  const all = [...tls.rootCertificates, ...(getCACertificates?.('system') ?? []), ...found];
  // Most are there several times, and parsing each is the slow part.
  return [...new Map(all.map((text) => [text.replace(/\s/g, ''), text])).values()];
}
