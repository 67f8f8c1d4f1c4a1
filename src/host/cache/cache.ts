import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, renameSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { homeDirectory, setting, type Environment } from '../environment.js';
import { absolutePath, attempt, statOf } from '../files.js';
import { AREA_NAMES, AREAS, type CacheArea } from './areas.js';
import { readEntryFile, readManifest, writeEntryFile, writeManifest, type FolderManifest } from './entry-file.js';
import { evict, GRACE_MS, markUsed, remove } from './eviction.js';
import { hashFiles, listFiles, sha256, stampOf } from './hashing.js';
import { withLock } from './lock.js';

/** Where entries are put together. What a killed run leaves here is swept away later. */
const STAGING = 'staging';
const TRIM_MARKER = 'trimmed';
const BYTES_BETWEEN_TRIMS = 64 * 1024 * 1024;
const NAME_LENGTH = 32;

export interface CachedFolder extends FolderManifest {
  readonly key: string;
  readonly directory: string;
}

interface FillOutcome {
  /** To keep with the folder. */
  readonly note: string;
  /** The `h1:` hash of the files, if it was worked out on the way. */
  readonly hash?: string;
  /** It took credentials after all, so the folder goes to the area `private`, whichever was asked for. */
  readonly isPrivate?: boolean;
}

/** Fills `directory`. Files put in `scratch` are thrown away. */
type FolderFiller = (directory: string, scratch: string) => Promise<FillOutcome>;

export function defaultCacheDirectory(environment: Environment): string {
  const chosen = setting(environment, 'TFWALK_CACHE_DIR');
  if (chosen !== undefined) return absolutePath(chosen);
  const base = setting(environment, process.platform === 'win32' ? 'LOCALAPPDATA' : 'XDG_CACHE_HOME');
  const usual = process.platform === 'darwin' ? 'Library/Caches' : '.cache';
  return absolutePath(homeDirectory(environment), base ?? usual, 'tfwalk');
}

/**
 * Files and folders by key. An entry appears through one rename, so runs may share a cache and be killed at any
 * time. A damaged entry reads as a miss, and a cache that cannot be written only makes the next run slower.
 * It is our own because libraries such as cacache keep files only, and plugins and modules are used as folders.
 */
export class Cache {
  readonly directory: string;
  readonly #mostBytes: number | undefined;
  #bytesSinceTrim = 0;

  /** `mostBytes` replaces the usual bound of each area. */
  constructor(directory: string, mostBytes?: number) {
    this.directory = absolutePath(directory);
    this.#mostBytes = mostBytes;
  }

  /** The folders that may be saved where others can read them: no plugin, private module or secret is in them. */
  get shareableFolders(): string[] {
    return AREA_NAMES.filter((area) => AREAS[area].shareable).map((area) => `${this.directory}/${area}`);
  }

  /** A key is any text. Only its hash is stored. */
  read(area: CacheArea, key: string): Buffer | undefined {
    const entry = this.#entry(area, key);
    const content = readEntryFile(entry);
    if (content) markUsed(entry);
    return content;
  }

  write(area: CacheArea, key: string, content: Uint8Array | string): void {
    attempt(() => {
      const staged = this.#stagingPath();
      writeEntryFile(staged, content);
      this.#publish(staged, area, key);
      this.#trimAfterAdding(content.length);
    });
  }

  /** What was meant for a shareable area may have turned out to be private, so it is looked for there too. */
  async readFolder(area: CacheArea, key: string): Promise<CachedFolder | undefined> {
    const found = await this.#readFolder(area, key);
    return found ?? (AREAS[area].shareable ? this.#readFolder('private', key) : undefined);
  }

  async #readFolder(area: CacheArea, key: string): Promise<CachedFolder | undefined> {
    const entry = this.#entry(area, key);
    const directory = `${entry}/content`;
    const manifest = readManifest(entry);
    if (!manifest || manifest.hash !== (await this.hashOfFolder(directory).catch(() => undefined))) return undefined;
    markUsed(entry);
    return { ...manifest, key, directory };
  }

  /** The folder under `key`, filled first if need be. When the cache is unwritable it lasts for this process only. */
  async folder(area: CacheArea, key: string, fill: FolderFiller): Promise<CachedFolder> {
    const fillIfAbsent = async (): Promise<CachedFolder> =>
      (await this.readFolder(area, key)) ?? this.addFolder(area, fill, key);
    return (await this.readFolder(area, key)) ?? this.exclusively(`${area} ${key}`, fillIfAbsent);
  }

  /** Threads of this process take turns at work of one name. A killed process thus leaves no lock in another's way. */
  exclusively<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const staging = attempt(() => this.#staging());
    return staging === undefined ? work() : withLock(`${staging}/lock-${sha256(`${process.pid} ${name}`)}`, work);
  }

  /** Fills a folder and keeps it. With no `key`, it gets one that is the same for the same content. */
  async addFolder(wantedArea: CacheArea, fill: FolderFiller, chosenKey?: string): Promise<CachedFolder> {
    const staged = this.#stagingFolder();
    const { isPrivate, ...manifest } = await this.#fill(staged, fill);
    const area = isPrivate ? 'private' : wantedArea;
    const key = chosenKey ?? `${manifest.hash} ${manifest.note}`;
    if (statOf(this.#entry(area, key)) && !(await this.#readFolder(area, key))) this.#withdraw(area, key);
    const published = attempt(() => this.#publish(staged, area, key));
    if (published !== undefined) {
      this.#trimAfterAdding(manifest.size);
      return { ...manifest, key, directory: `${published}/content` };
    }
    // The rename fails when another run was first, and when the cache is unwritable.
    const rival = await this.#readFolder(area, key);
    (rival ? remove : removeAtExit)(staged);
    return rival ?? { ...manifest, key, directory: `${staged}/content` };
  }

  /** The `h1:` hash of any folder. Unless it is `known`, the files are read, and again only when one has been written. */
  async hashOfFolder(directory: string, known?: string): Promise<string> {
    const files = listFiles(directory);
    const stamp = `folder ${stampOf(files)}`;
    const remembered = (): string | undefined => this.read('private', stamp)?.toString();
    const compute = async (): Promise<string> => {
      const hash = known ?? (await hashFiles(directory, files));
      this.write('private', stamp, hash);
      return hash;
    };
    return remembered() ?? this.exclusively(stamp, async () => remembered() ?? compute());
  }

  async #fill(staged: string, fill: FolderFiller): Promise<FolderManifest & FillOutcome> {
    const [directory, scratch] = [`${staged}/content`, `${staged}/scratch`];
    try {
      for (const folder of [directory, scratch]) mkdirSync(folder);
      const { note, hash, isPrivate } = await fill(directory, scratch);
      remove(scratch);
      const size = listFiles(directory).reduce((sum, { stats }) => sum + stats.size, 0);
      const manifest = { hash: await this.hashOfFolder(directory, hash), size, note };
      writeManifest(staged, manifest);
      return { ...manifest, isPrivate };
    } catch (failure) {
      remove(staged);
      throw failure;
    }
  }

  #entry(area: CacheArea, key: string): string {
    return `${this.directory}/${area}/${sha256(key).slice(0, NAME_LENGTH)}`;
  }

  #staging(): string {
    mkdirSync(`${this.directory}/${STAGING}`, { recursive: true, mode: 0o700 });
    return `${this.directory}/${STAGING}`;
  }

  #stagingPath(): string {
    return `${this.#staging()}/${randomUUID()}`;
  }

  #stagingFolder(): string {
    const inCache = attempt(() => mkdtempSync(this.#stagingPath()));
    return absolutePath(inCache ?? mkdtempSync(`${tmpdir()}/tfwalk-`));
  }

  #publish(staged: string, area: CacheArea, key: string): string {
    const entry = this.#entry(area, key);
    mkdirSync(`${this.directory}/${area}`, { recursive: true });
    renameSync(staged, entry);
    return entry;
  }

  /** Takes a damaged entry out in one step, so that nobody sees half of it. */
  #withdraw(area: CacheArea, key: string): void {
    attempt(() => {
      const staged = this.#stagingPath();
      renameSync(this.#entry(area, key), staged);
      remove(staged);
    });
  }

  /** Only writing leads here, so a warm run never pays for it. */
  #trimAfterAdding(bytes: number): void {
    const marker = `${this.directory}/${TRIM_MARKER}`;
    this.#bytesSinceTrim += bytes;
    const isDue = Date.now() - (statOf(marker)?.mtimeMs ?? 0) > GRACE_MS;
    if (!isDue && this.#bytesSinceTrim < (this.#mostBytes ?? BYTES_BETWEEN_TRIMS)) return;
    this.#bytesSinceTrim = 0;
    attempt(() => {
      writeFileSync(marker, '');
    });
    for (const area of AREA_NAMES) evict(`${this.directory}/${area}`, this.#mostBytes ?? AREAS[area].mostBytes);
    evict(`${this.directory}/${STAGING}`, 0);
  }
}

const leftovers: string[] = [];

function removeAtExit(folder: string): void {
  if (leftovers.push(folder) > 1) return;
  process.once('exit', () => {
    leftovers.forEach(remove);
  });
}
