import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { absolutePath, attempt, parentOf } from '../../host/index.js';
import { LENT_FOLDER, type LentFile } from './calls.js';

/** A socket's whole path must fit in about 100 bytes, and we add some 40 to the temporary folder's. */
const LONGEST_TEMPORARY_FOLDER = 60;

/**
 * The temporary folder of one running plugin. In a sandbox it can write only to `home`, and nothing else is ever written
 * there: a link that it planted would lead our own writes anywhere.
 */
export class PluginFolder {
  readonly top = makeFolder();
  /** Its working, home and temporary folder, which also holds its socket. */
  readonly home = absolutePath(this.top, 'home');
  /** Holds the scripts that it may run, and the files that it is lent. */
  readonly lent = absolutePath(this.home, LENT_FOLDER);

  constructor(programs: Readonly<Record<string, string>> = {}) {
    for (const folder of [this.home, this.lent]) mkdirSync(folder);
    for (const [name, script] of Object.entries(programs)) {
      writeFileSync(absolutePath(this.lent, name), script, { mode: 0o700 });
    }
  }

  lend(files: readonly LentFile[]): void {
    for (const { path, content } of files) {
      const target = absolutePath(this.lent, path);
      // This fails for a file that was lent before, and for a name that no file can have.
      attempt(() => {
        mkdirSync(content === 'directory' ? target : parentOf(target), { recursive: true });
        if (content !== 'directory') writeFileSync(target, content, { flag: 'wx' });
      });
    }
  }

  remove(): void {
    // The plugin may have made something that cannot be removed, which is no reason to fail.
    attempt(() => {
      rmSync(this.top, { recursive: true, force: true, maxRetries: 3 });
    });
  }
}

function makeFolder(): string {
  const fits = process.platform === 'win32' || Buffer.byteLength(tmpdir()) <= LONGEST_TEMPORARY_FOLDER;
  return mkdtempSync(absolutePath(fits ? tmpdir() : '/tmp', 'tfwalk-'));
}
