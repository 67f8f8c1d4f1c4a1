import { execFileSync } from 'node:child_process';
import { Project } from './project.js';

export interface Reply {
  readonly status: number;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: unknown;
}

interface Entry {
  readonly key: string;
  readonly version: string;
  archive: Buffer;
}

/** The Actions cache service, in its first version: reserve, upload, commit; look up, download. */
export class CacheService {
  readonly entries: Entry[] = [];
  /** Saves that were asked for, the refused ones too. */
  reservations = 0;
  downloads = 0;

  answer(method: string, url: URL, content: Buffer): Reply {
    const entry = this.entries[Number(url.pathname.split('/').at(-1)) - 1];
    if (entry === undefined) return method === 'GET' ? this.#lookUp(url) : this.#reserve(content);
    if (method === 'PATCH') entry.archive = content;
    if (method !== 'GET') return { status: 204 };
    this.downloads++;
    return { status: 200, body: entry.archive };
  }

  /** The paths in the newest entry. */
  savedPaths(): string[] {
    const archive = new Project({ archive: this.entries.at(-1)?.archive ?? '' }).path('archive');
    return execFileSync('tar', ['-tPf', archive], { encoding: 'utf8' }).split('\n').filter(Boolean);
  }

  #lookUp(url: URL): Reply {
    const candidates = this.entries.filter(({ version }) => version === url.searchParams.get('version'));
    for (const prefix of url.searchParams.get('keys')?.split(',') ?? []) {
      const entry = candidates.findLast(({ key }) => key.startsWith(prefix));
      if (entry === undefined) continue;
      const archiveLocation = `${url.origin}/_apis/artifacts/${this.entries.indexOf(entry) + 1}`;
      return { status: 200, body: { cacheKey: entry.key, archiveLocation } };
    }
    return { status: 204 };
  }

  #reserve(content: Buffer): Reply {
    const { key, version } = JSON.parse(content.toString()) as Entry;
    this.reservations++;
    if (this.entries.some((entry) => entry.key === key)) return { status: 409, body: { message: 'Key is taken' } };
    return { status: 201, body: { cacheId: this.entries.push({ key, version, archive: Buffer.alloc(0) }) } };
  }
}
