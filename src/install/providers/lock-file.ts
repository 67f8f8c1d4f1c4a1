import { BUILT_IN_PROVIDER, parseProviderAddress, type Dialect } from '../../config/index.js';
import type { Diagnostics, Range } from '../../diagnostics/index.js';
import {
  asList,
  bodySchema,
  evaluateConstant,
  parseFile,
  readBody,
  type Attribute,
  type Block,
  type Expression,
} from '../../hcl/index.js';
import type { FileSystem } from '../../host/index.js';
import { isKnownHash } from './source.js';
import * as messages from '../messages.js';

export interface Lock {
  readonly version: string;
  /** Of the schemes that we know. With none, any package will do. */
  readonly hashes: readonly string[];
  readonly range: Range;
}

export interface LockFile {
  /** By provider address. An entry with a mistake is left out. */
  readonly locks: ReadonlyMap<string, Lock>;
  readonly diagnostics: Diagnostics;
}

const FILE_SCHEMA = bodySchema({ blocks: { provider: ['source_addr'], module: ['path'] } });
const LOCK_SCHEMA = bodySchema({ required: ['version'], optional: ['constraints', 'hashes'] });
const FULL_VERSION = /^\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/;
const FULL_CONSTRAINT = /^(?:(?:(?:[<>]=?|!=) )?\d+\.|~> (?:\d+\.)?)\d+\.\d+(?:[-+]\S+)?$/;

/** Reads a root's `.terraform.lock.hcl`. */
export function readLockFile(files: FileSystem, rootDirectory: string, dialect: Dialect): LockFile {
  const path = `${rootDirectory}/.terraform.lock.hcl`;
  const locks = new Map<string, Lock>();
  const diagnostics: Diagnostics = [];
  const bytes = files.read(path);
  if (typeof bytes === 'string') return { locks, diagnostics };
  const { body } = parseFile(path, bytes, diagnostics);
  if (diagnostics.length > 0) return { locks, diagnostics };
  for (const block of readBody(body, FILE_SCHEMA, diagnostics).blocks) {
    const address = block.type === 'provider' ? decodeAddress(block, dialect, diagnostics) : undefined;
    const lock = address === undefined ? undefined : decodeLock(block, diagnostics);
    if (address === undefined || !lock) continue;
    const first = locks.get(address);
    if (first) diagnostics.push(messages.duplicateLock(address, first.range, block.typeRange));
    else locks.set(address, lock);
  }
  return { locks, diagnostics };
}

function decodeAddress(block: Block, dialect: Dialect, diagnostics: Diagnostics): string | undefined {
  const [text = ''] = block.labels;
  const [range = block.header] = block.labelRanges;
  const provider = parseProviderAddress(text, dialect.registryHost);
  if (provider.kind === 'problem' || provider.address === BUILT_IN_PROVIDER) {
    diagnostics.push(messages.invalidLockAddress(text, range));
  } else if (provider.address !== text) {
    diagnostics.push(messages.unnormalisedLockAddress(provider.address, range));
  } else return text;
  return undefined;
}

function decodeLock(block: Block, diagnostics: Diagnostics): Lock | undefined {
  const { attributes } = readBody(block.body, LOCK_SCHEMA, diagnostics);
  const constraints = attributes.get('constraints')?.expression;
  const recorded = constraints && textOfConstant(constraints);
  if (constraints && recorded !== '' && !recorded?.split(', ').every((part) => FULL_CONSTRAINT.test(part))) {
    diagnostics.push(messages.invalidLockConstraints(constraints.range));
  }
  const hashes = decodeHashes(attributes.get('hashes'), diagnostics);
  const expression = attributes.get('version')?.expression;
  if (!expression) return undefined;
  const version = textOfConstant(expression) ?? '';
  if (FULL_VERSION.test(version)) return { version, hashes, range: block.header };
  diagnostics.push(messages.invalidLockVersion(expression.range));
  return undefined;
}

function decodeHashes(attribute: Attribute | undefined, diagnostics: Diagnostics): string[] {
  if (!attribute) return [];
  const { range } = attribute.expression;
  const hashes = asList(attribute.expression)?.map((item) => textOfConstant(item) ?? '');
  if (!hashes) diagnostics.push(messages.hashesNotList(range));
  else if (hashes.length === 0) diagnostics.push(messages.emptyHashes(range));
  else if (!hashes.every((hash) => hash.indexOf(':') > 0)) diagnostics.push(messages.invalidHash(range));
  return hashes?.filter(isKnownHash) ?? [];
}

function textOfConstant(expression: Expression): string | undefined {
  const value = evaluateConstant(expression, []);
  return value.kind === 'string' ? value.value : undefined;
}
