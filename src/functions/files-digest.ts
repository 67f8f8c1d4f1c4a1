import { createHash } from 'node:crypto';
import { LIMITS } from '../diagnostics/index.js';
import { absolutePath, relativePath, type DirectoryEntry } from '../host/index.js';
import { stringValue, type FunctionDefinition, type Value } from '../values/index.js';
import type { FunctionContext } from './context.js';
import { HoleWriter } from './text-with-holes.js';

/** Starts the text that stands for the contents of some files. It is never shown. */
export const FILES_DIGEST = 'tfwalk-files-';
const HOLE = '\0';
/** What an unknown part of a path is not taken to lead to, unless the path's known end says so. */
const NO_DATA = /(?:^|\/)\.|\.(?:tf|tofu|tfvars)(?:\.json)?$|\.md$/;

/**
 * A text that changes with any file at or below a path, so that an unknown which rests on those files is seen to change.
 * An unknown part of the path matches anything. Of a path that is wholly unknown, nothing can be told.
 */
export function digestOfFiles(
  paths: readonly Value[],
  { files, baseDirectory }: Pick<FunctionContext, 'files' | 'baseDirectory'>,
): Value {
  const hash = createHash('sha256');
  for (const path of paths) {
    const text = path.kind === 'null' ? '' : (new HoleWriter(() => HOLE).textOf(path) ?? '');
    if (text.replaceAll(HOLE, '') === '') continue;
    const end = text.includes(HOLE) ? text.lastIndexOf('/', text.indexOf(HOLE)) + 1 : text.length;
    const top = absolutePath(baseDirectory, text.slice(0, end) || '.');
    const pieces = text.slice(end).split(HOLE);
    const queue = [top];
    for (const each of queue) {
      // What git ignores is no part of the change.
      if (files.isPrivate(each)) continue;
      const [entries, name] = [files.list(each), relativePath(top, each)];
      if (typeof entries === 'string') {
        if (pieces.length === 1 || fits(name, pieces)) hash.update(`${name}\0`).update(files.read(each));
      } else if (queue.length < LIMITS.searchedPaths.most) {
        const isFollowed = ({ name: own, kind, isLink }: DirectoryEntry): boolean =>
          kind !== 'directory' || !(isLink || (pieces.length > 1 && own.startsWith('.')));
        for (const entry of entries.filter(isFollowed)) queue.push(absolutePath(each, entry.name));
      }
    }
  }
  return stringValue(FILES_DIGEST + hash.digest('hex'));
}

/** Whether a name holds the pieces in order. The path may be that of a folder above it. */
function fits(name: string, [first = '', ...pieces]: readonly string[]): boolean {
  let at = name.startsWith(first) ? first.length : -1;
  for (const piece of pieces) {
    const found = at < 0 ? -1 : name.indexOf(piece, at);
    at = found < 0 ? -1 : found + piece.length;
  }
  return at >= 0 && (!NO_DATA.test(name) || NO_DATA.test(`x${pieces.at(-1) ?? ''}`));
}

/** Has an unknown result of a function rest on the files that its first argument may name. */
export function namingFiles(definition: FunctionDefinition, context: FunctionContext): FunctionDefinition {
  return { ...definition, restsOn: (args) => digestOfFiles(args.slice(0, 1), context) };
}
