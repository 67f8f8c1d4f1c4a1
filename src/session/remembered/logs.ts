import { ReadLog, type Cache, type Host, type LogEntry } from '../../host/index.js';
import type { DependencySupplier } from '../dependencies.js';

export const RESULT_AREAS = ['results', 'private'] as const;

type ResultArea = (typeof RESULT_AREAS)[number];

/** What has been read again in one view of the files, since many roots read the same. */
interface Rereads {
  readonly log: ReadLog;
  /** Whether each part still holds, by its digest. */
  readonly parts: Map<string, Promise<boolean>>;
}

/**
 * Tells whether the reads in a log still give the same. A part of a log, such as all that was read for a unit's outputs,
 * is stored once under its digest and tried once, however many logs include it. So a chain of units costs no more than
 * as many units side by side.
 */
export class LogStore {
  readonly #cache: Cache;
  readonly #dependencies: DependencySupplier;
  readonly #parts = new Map<string, readonly LogEntry[]>();
  readonly #kept = new Set<string>();
  readonly #rereads = new Map<Host, Rereads>();

  constructor(cache: Cache, dependencies: DependencySupplier) {
    this.#cache = cache;
    this.#dependencies = dependencies;
  }

  /** Makes the parts of a log known to `holdsIn`: for this run, and with an `area` for later ones too. */
  keepPartsOf(log: ReadLog, area?: ResultArea): void {
    const logs = [log];
    // The list grows while it is walked.
    for (const { parts } of logs) {
      for (const [digest, part] of parts) {
        if (this.#kept.has([digest, area].join())) continue;
        this.#kept.add([digest, area].join());
        this.#parts.set(digest, part.entries);
        if (area) this.#cache.write(area, digest, JSON.stringify(part.entries));
        logs.push(part);
      }
    }
  }

  /** Reads are repeated in order and only up to the first that differs, so none is made that the work would not make. */
  async holdsIn(view: Host, reads: readonly LogEntry[]): Promise<boolean> {
    const rereads = this.#rereads.get(view) ?? { log: new ReadLog(), parts: new Map<string, Promise<boolean>>() };
    this.#rereads.set(view, rereads);
    const { log, parts } = rereads;
    const host = view.notingIn(log);
    for (const [kind, subject, outcome] of reads) {
      if (kind === 'part') {
        const verdict = parts.get(subject) ?? this.#partHoldsIn(view, subject);
        parts.set(subject, verdict);
        if (await verdict) continue;
        return false;
      }
      if (log.outcomeOf(kind, subject) === undefined) {
        if (kind === 'module' || kind === 'providers') await this.#dependencies.repeat(host, kind, subject);
        else host.repeat(kind, subject);
      }
      if (log.outcomeOf(kind, subject) !== outcome) return false;
    }
    return true;
  }

  async #partHoldsIn(view: Host, digest: string): Promise<boolean> {
    // A long chain must not fill the call stack.
    await Promise.resolve();
    const reads = this.#parts.get(digest) ?? this.#storedPart(digest);
    return reads !== undefined && this.holdsIn(view, reads);
  }

  #storedPart(digest: string): LogEntry[] | undefined {
    const [bytes] = RESULT_AREAS.flatMap((area) => this.#cache.read(area, digest) ?? []);
    return bytes && (JSON.parse(bytes.toString()) as LogEntry[]);
  }
}
