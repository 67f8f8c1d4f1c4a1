/** Why a path cannot be read. `outside` means that we refuse to look, so the answer is unknown and no error. */
export type Unreadable = 'missing' | 'directory' | 'denied' | 'too-large' | 'outside';

export type PathKind = 'file' | 'directory' | 'other' | 'missing' | 'outside';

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
}
