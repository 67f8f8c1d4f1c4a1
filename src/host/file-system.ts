/** Why the checkout lacks a path that its commit has: it is a `sparse` one, or a `submodule` was not fetched. */
export type Omission = 'sparse' | 'submodule';

/**
 * Why we do not look at a path, so that the answer is unknown and no error: it lies `outside` what may be read, it is
 * `withheld` because git does not track it and the run is privileged, or the checkout omits it.
 */
export type Refusal = 'outside' | 'withheld' | Omission;

/** Why a path cannot be read. */
export type Unreadable = 'missing' | 'directory' | 'denied' | 'too-large' | Refusal;

export type PathKind = 'file' | 'directory' | 'other' | 'missing' | Refusal;

export interface DirectoryEntry {
  readonly name: string;
  /** Of the target, for a symbolic link. */
  readonly kind: PathKind;
  readonly isLink: boolean;
}

/** All that the engine knows of files. Paths are absolute, with forward slashes. */
export interface FileSystem {
  read(path: string): Uint8Array | Unreadable;
  kindOf(path: string): PathKind;
  /** Sorted by name. */
  list(directory: string): readonly DirectoryEntry[] | Unreadable;
  /** Whether the file that is there is the job's or its user's, and not the repository's, so that its content may show in no report. */
  isPrivate(path: string): boolean;
}

export function isRefusal(found: unknown): found is Refusal {
  return found === 'outside' || found === 'withheld' || isOmission(found);
}

export function isOmission(found: unknown): found is Omission {
  return found === 'sparse' || found === 'submodule';
}

/** The entries of a folder, or none if it cannot be read. */
export function entriesOf(files: FileSystem, directory: string): readonly DirectoryEntry[] {
  const entries = files.list(directory);
  return typeof entries === 'string' ? [] : entries;
}
