import { createHash } from 'node:crypto';
import { LIMITS } from '../diagnostics/index.js';
import type { Disk } from './disk.js';

/** One read: how it looked, at what, and a short text that stands for what it saw. */
export type LogEntry = readonly [kind: string, subject: string, outcome: string];

/** All that one piece of work has read, and what it saw. While each read gives the same again, so does the work. */
export class ReadLog {
  readonly #entries: LogEntry[] = [];
  /** By kind and subject. */
  readonly #outcomes = new Map<string, Map<string, string>>();
  readonly #parts = new Map<string, ReadLog>();
  #digest: string | undefined;
  #isRepeatable = true;
  #isConfidential = false;

  /** False once the work has met something private, or something that no later look can check. */
  get isRepeatable(): boolean {
    return this.#isRepeatable;
  }

  /** True once the work has met something that only this machine may keep, such as a private module. */
  get isConfidential(): boolean {
    return this.#isConfidential;
  }

  /** The logs that this one includes, by their digests. Each has an entry of the kind `part`, in place of its own entries. */
  get parts(): ReadonlyMap<string, ReadLog> {
    return this.#parts;
  }

  /** In the order in which they were first made. */
  get entries(): LogEntry[] {
    return [...this.#entries];
  }

  /** The paths of which git said that a rule ignores them. */
  get ignoredPaths(): string[] {
    return [...(this.#outcomes.get('wouldIgnore') ?? [])].flatMap(([path, outcome]) =>
      outcome === 'true' ? path : [],
    );
  }

  outcomeOf(kind: string, subject: string): string | undefined {
    return this.#outcomes.get(kind)?.get(subject);
  }

  note(kind: string, subject: string, outcome: string): void {
    const earlier = this.outcomeOf(kind, subject);
    if (earlier === undefined) {
      this.#entries.push([kind, subject, outcome]);
      this.#outcomes.set(kind, (this.#outcomes.get(kind) ?? new Map<string, string>()).set(subject, outcome));
    } else if (earlier !== outcome) this.noteUnrepeatable();
  }

  noteUnrepeatable(): void {
    this.#isRepeatable = false;
  }

  noteConfidential(): void {
    this.#isConfidential = true;
  }

  /** For work that uses the result of other work, which has ended. */
  include(other: ReadLog): void {
    const digest = (other.#digest ??= digestOf(JSON.stringify(other.#entries)));
    this.#parts.set(digest, other);
    this.note('part', digest, '');
    this.#isRepeatable &&= other.#isRepeatable;
    this.#isConfidential ||= other.#isConfidential;
  }
}

const digests = new WeakMap<Uint8Array, string>();

/** Bytes are hashed once, so they must not be changed afterwards. */
export function digestOf(content: string | Uint8Array): string {
  const hash = (): string => createHash('sha256').update(content).digest('base64');
  if (typeof content === 'string') return hash();
  const digest = digests.get(content) ?? hash();
  digests.set(content, digest);
  return digest;
}

/** A disk that notes each read, with a short text that changes when the outcome does. */
export function loggedDisk(disk: Disk, log: ReadLog, isPrivate: (path: string) => boolean): Disk {
  return {
    resolve(path) {
      const destination = disk.resolve(path);
      log.note('resolve', path, destination === path ? '' : destination);
      return destination;
    },
    inspect(path) {
      const entry = disk.inspect(path);
      const isSecret = entry?.kind === 'file' && isPrivate(path);
      if (isSecret) log.noteUnrepeatable();
      log.note('inspect', path, entry ? [entry.kind, entry.size > LIMITS.fileSize.most, isSecret].join() : '');
      return entry;
    },
    readFile(path) {
      const content = disk.readFile(path);
      log.note('readFile', path, content ? digestOf(content) : '');
      return content;
    },
    readFolder(path) {
      const entries = disk.readFolder(path);
      log.note('readFolder', path, entries ? digestOf([...entries].sort().join('/')) : '');
      return entries;
    },
  };
}
