import type { Range } from '../../diagnostics/index.js';
import { namesIn, statOf, staysWithin } from '../../host/index.js';
import { DiagnosticError } from '../problems.js';
import * as messages from '../messages.js';

const MOST_MATCHES = 1000;

/** The folder that `//subdirectory` names in a package. It may be a glob with one match. */
export async function findSubdirectory(top: string, subdirectory: string, subject: Range): Promise<string> {
  const parts = subdirectory.split('/').filter((part) => part !== '' && part !== '.');
  let folders = [top];
  for (const part of parts) {
    const fits = await matcherOf(part);
    const children = folders.flatMap((folder) => namesIn(folder).map((name) => ({ name, path: `${folder}/${name}` })));
    folders = children
      .filter(({ name, path }) => fits(name) && statOf(path)?.isDirectory() && staysWithin(top, path))
      .map(({ path }) => path);
    if (folders.length === 0) {
      const siblings = children.map(({ name }) => name);
      throw new DiagnosticError(messages.missingSubdirectory(part, siblings, subject));
    }
    // Links to folders could multiply the matches at every level.
    folders = folders.slice(0, MOST_MATCHES);
  }
  const [only, ...others] = folders;
  if (only !== undefined && others.length === 0) return only;
  const matches = folders.map((folder) => folder.slice(top.length + 1));
  throw new DiagnosticError(messages.ambiguousSubdirectory(subdirectory, matches, subject));
}

async function matcherOf(pattern: string): Promise<(name: string) => boolean> {
  if (!/[*?[]/.test(pattern)) return (name) => name === pattern;
  const { default: picomatch } = await import('picomatch');
  return picomatch(pattern, { dot: true, noextglob: true, nobrace: true, nonegate: true });
}
