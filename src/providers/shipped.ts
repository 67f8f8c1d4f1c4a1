import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { OPENTOFU, TERRAFORM } from '../config/index.js';
import { absolutePath, parentOf } from '../host/index.js';
import { StoredSchemas } from './schema/reader.js';

/** OpenTofu's registry builds HashiCorp's providers from the same source, so one schema serves both. */
const SHIPPED_PREFIXES = [TERRAFORM, OPENTOFU].map(({ registryHost }) => `${registryHost}/hashicorp/`);

/** Two folders up from src/providers and from dist/lib alike. */
export const SHIPPED_DIRECTORY = absolutePath(parentOf(fileURLToPath(import.meta.url)), '..', '..', 'schemas');

const FILE_NAME = /^([a-z]+)-([\d.]+)\.bin$/;

export function shippedFile(type: string, version: string): string {
  return absolutePath(SHIPPED_DIRECTORY, `${type}-${version}.bin`);
}

// The shipped files never change, so each is read once in a process, and its decoded schemas are shared.
let fileNames: readonly string[] | undefined;
const opened = new Map<string, StoredSchemas>();

/** The versions of a provider whose schemas come with tfwalk, each with a way to open them. */
export function shippedVersions(address: string): ReadonlyMap<string, () => StoredSchemas> {
  const versions = new Map<string, () => StoredSchemas>();
  for (const name of (fileNames ??= readdirSync(SHIPPED_DIRECTORY))) {
    const [, type, version] = FILE_NAME.exec(name) ?? [];
    if (type === undefined || version === undefined) continue;
    if (SHIPPED_PREFIXES.some((prefix) => prefix + type === address)) {
      versions.set(version, () => open(shippedFile(type, version)));
    }
  }
  return versions;
}

function open(file: string): StoredSchemas {
  const schemas = opened.get(file) ?? new StoredSchemas(readFileSync(file));
  opened.set(file, schemas);
  return schemas;
}
