import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { homeDirectory, setting, type Environment } from '../environment.js';
import { absolutePath, attempt, statOf } from '../files.js';
import { AREA_NAMES, AREAS, type CacheArea } from './areas.js';
import { readEntryFile, readManifest, writeEntryFile, writeManifest, type FolderManifest } from './entry-file.js';
import { evict, GRACE_MS, markUsed, remove } from './eviction.js';
import { hashFile, hashFiles, listFiles, sha256, stampOf } from './hashing.js';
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

/** Fills `directory` and gives the note to keep with it. Files put in `scratch` are thrown away. */
type FolderFiller = (directory: string, scratch: string) => Promise<string>;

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

  async readFolder(area: CacheArea, key: string): Promise<CachedFolder | undefined> {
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
  async addFolder(area: CacheArea, fill: FolderFiller, chosenKey?: string): Promise<CachedFolder> {
    const staged = this.#stagingFolder();
    const manifest = await this.#fill(staged, fill);
    const key = chosenKey ?? `${manifest.hash} ${manifest.note}`;
    if (statOf(this.#entry(area, key)) && !(await this.readFolder(area, key))) this.#withdraw(area, key);
    const published = attempt(() => this.#publish(staged, area, key));
    if (published !== undefined) {
      this.#trimAfterAdding(manifest.size);
      return { ...manifest, key, directory: `${published}/content` };
    }
    // The rename fails when another run was first, and when the cache is unwritable.
    const rival = await this.readFolder(area, key);
    (rival ? remove : removeAtExit)(staged);
    return rival ?? { ...manifest, key, directory: `${staged}/content` };
  }

  /** The `h1:` hash of any folder. Its files are read again only when one of them has been written. */
  async hashOfFolder(directory: string): Promise<string> {
    const files = listFiles(directory);
    return this.#rememberHash(`folder ${stampOf(files)}`, () => hashFiles(directory, files));
  }

  /** The SHA-256 of any file, remembered likewise. */
  async hashOfFile(file: string): Promise<string> {
    return this.#rememberHash(`file ${stampOf([{ name: file, stats: statSync(file) }])}`, () => hashFile(file));
  }

  async #rememberHash(stamp: string, compute: () => Promise<string>): Promise<string> {
    const remembered = (): string | undefined => this.read('private', stamp)?.toString();
    const computeIfAbsent = async (): Promise<string> => {
      const known = remembered();
      const hash = known ?? (await compute());
      if (known === undefined) this.write('private', stamp, hash);
      return hash;
    };
    return remembered() ?? this.exclusively(stamp, computeIfAbsent);
  }

  async #fill(staged: string, fill: FolderFiller): Promise<FolderManifest> {
    const [directory, scratch] = [`${staged}/content`, `${staged}/scratch`];
    try {
      for (const folder of [directory, scratch]) mkdirSync(folder);
      const note = await fill(directory, scratch);
      remove(scratch);
      const size = listFiles(directory).reduce((sum, { stats }) => sum + stats.size, 0);
      const manifest = { hash: await this.hashOfFolder(directory), size, note };
      writeManifest(staged, manifest);
      return manifest;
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
