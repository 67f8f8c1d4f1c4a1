import { hash } from 'node:crypto';
import { absolutePath, entriesOf } from '../../host/index.js';
import type { PlanRequest } from '../../providers/index.js';
import { childAt, holdsPrivate, isAbsent, mapChildren, MARK, stringValue, withMarks } from '../../values/index.js';
import * as messages from '../messages.js';
import { NO_ANSWER, planned, type Occasion, type PlanAnswer } from './wrapper.js';

// A plugin sees none of the repository's files, so the data sources that read them are answered here.

const DIGESTS: Readonly<Record<string, readonly [algorithm: string, encoding: 'hex' | 'base64']>> = {
  id: ['sha1', 'hex'],
  content_md5: ['md5', 'hex'],
  content_sha1: ['sha1', 'hex'],
  content_sha256: ['sha256', 'hex'],
  content_sha512: ['sha512', 'hex'],
  content_base64sha256: ['sha256', 'base64'],
  content_base64sha512: ['sha512', 'base64'],
};

/** Undefined for a data source of another kind, and where the files do not tell. */
export function readFromFiles({ type }: PlanRequest, occasion: Occasion): PlanAnswer | undefined {
  if (type === 'local_file' || type === 'local_sensitive_file') return readFile(occasion);
  // No archive is written, so its digests stay unknown. It can fail only for want of its sources.
  return type === 'archive_file' && hasSources(occasion) ? NO_ANSWER : undefined;
}

function readFile(occasion: Occasion): PlanAnswer | undefined {
  const { machine, instance } = occasion;
  const name = childAt(instance.config, 'filename');
  if (name?.kind !== 'string') return undefined;
  const path = absolutePath(machine.startDirectory, name.value);
  const bytes = machine.files.read(path);
  if (bytes === 'missing' && !machine.isIgnored(path)) {
    occasion.remark({ errors: [messages.noSuchFile(instance.resource)] });
    return NO_ANSWER;
  }
  if (typeof bytes === 'string') return undefined;
  const content = Buffer.from(bytes);
  const results = new Map([
    ['content', content.toString()],
    ['content_base64', content.toString('base64')],
    ...Object.entries(DIGESTS).map(
      ([name, [algorithm, encoding]]) => [name, hash(algorithm, content, encoding)] as const,
    ),
  ]);
  const marks = machine.files.isPrivate(path) || holdsPrivate(name) ? MARK.private : MARK.none;
  return planned(
    mapChildren(instance.config, (part, step) => {
      const result = results.get(String(step));
      return result === undefined ? part : withMarks(stringValue(result), marks);
    }),
  );
}

function hasSources({ machine, instance }: Occasion): boolean {
  const holds = (argument: string, isThere: (path: string) => boolean): boolean => {
    const name = childAt(instance.config, argument);
    return name?.kind === 'string' ? isThere(absolutePath(machine.startDirectory, name.value)) : isAbsent(name);
  };
  return (
    holds('source_file', (path) => machine.files.kindOf(path) === 'file') &&
    holds('source_dir', (path) => entriesOf(machine.files, path).length > 0)
  );
}
