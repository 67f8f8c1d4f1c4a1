import { startOf, type Unchecked } from '../../diagnostics/index.js';
import { absolutePath, type DirectoryEntry, type Unreadable } from '../../host/index.js';
import { generatedName } from '../file-names.js';

const CONSEQUENCE = 'References to what it may declare were not checked.';

/** The configuration files of a folder that something else visibly makes, and has not made here. */
export function absentFiles(
  directory: string,
  entries: readonly DirectoryEntry[],
  contents: ReadonlyMap<string, Uint8Array | Unreadable>,
  wouldIgnore: (path: string) => boolean,
): Unchecked[] {
  // A template that the code itself names is rendered for some other folder.
  const isNamedInCode = (name: string): boolean =>
    [...contents.values()].some((content) => typeof content !== 'string' && Buffer.from(content).includes(`${name}"`));
  return entries.flatMap(({ name, kind, isLink }) => {
    const path = absolutePath(directory, name);
    const absent = (what: string, cause: string): Unchecked[] => [
      { what, reason: `${cause} ${CONSEQUENCE}`, subject: startOf(path), failed: false },
    ];
    if (isLink && kind === 'missing' && contents.has(name) && wouldIgnore(path)) {
      return absent(name, 'It links to a file that git ignores and that is not there.');
    }
    const made = kind === 'file' ? generatedName(name) : undefined;
    if (made === undefined || contents.has(made) || isNamedInCode(name)) return [];
    return absent(made, `It is made from the template ${name}, and is not there.`);
  });
}
