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

interface TwirpRequest {
  readonly key: string;
  readonly version: string;
  readonly restore_keys?: readonly string[];
}

/** The Actions cache service, in both its versions: reserve, upload, commit; look up, download. */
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

  /** The second version: calls in Twirp's JSON form, which hand out the addresses of blobs. */
  answerTwirp(url: URL, content: Buffer): Reply {
    const { key, version, restore_keys: restoreKeys = [] } = JSON.parse(content.toString()) as TwirpRequest;
    const blobOf = (id: number): string => `${url.origin}/blobs/cache/${id}?sig=signature`;
    if (url.pathname.endsWith('/GetCacheEntryDownloadURL')) {
      const entry = this.#find([key, ...restoreKeys], version);
      const found = entry && { matched_key: entry.key, signed_download_url: blobOf(this.entries.indexOf(entry) + 1) };
      return { status: 200, body: { ok: entry !== undefined, ...found } };
    }
    if (url.pathname.endsWith('/FinalizeCacheEntryUpload')) return { status: 200, body: { ok: true, entry_id: '1' } };
    const { status } = this.#reserve(content);
    return { status: 200, body: { ok: status === 201, signed_upload_url: blobOf(this.entries.length) } };
  }

  answerBlob(method: string, url: URL, content: Buffer): Reply {
    const entry = this.entries[Number(url.pathname.split('/').at(-1)) - 1];
    if (entry === undefined) return { status: 404 };
    if (method === 'PUT') entry.archive = content;
    else this.downloads++;
    return method === 'PUT' ? { status: 201 } : { status: 200, body: entry.archive };
  }

  /** The paths in the newest entry. */
  savedPaths(): string[] {
    const archive = new Project({ archive: this.entries.at(-1)?.archive ?? '' }).path('archive');
    return execFileSync('tar', ['-tPf', archive], { encoding: 'utf8' }).split('\n').filter(Boolean);
  }

  #lookUp(url: URL): Reply {
    const entry = this.#find(url.searchParams.get('keys')?.split(',') ?? [], url.searchParams.get('version'));
    if (entry === undefined) return { status: 204 };
    const archiveLocation = `${url.origin}/_apis/artifacts/${this.entries.indexOf(entry) + 1}`;
    return { status: 200, body: { cacheKey: entry.key, archiveLocation } };
  }

  #find(prefixes: readonly string[], version: string | null): Entry | undefined {
    const candidates = this.entries.filter((entry) => entry.version === version);
    return prefixes.flatMap((prefix) => candidates.findLast(({ key }) => key.startsWith(prefix)) ?? []).at(0);
  }

  #reserve(content: Buffer): Reply {
    const { key, version } = JSON.parse(content.toString()) as Entry;
    this.reservations++;
    if (this.entries.some((entry) => entry.key === key)) return { status: 409, body: { message: 'Key is taken' } };
    return { status: 201, body: { cacheId: this.entries.push({ key, version, archive: Buffer.alloc(0) }) } };
  }
}
