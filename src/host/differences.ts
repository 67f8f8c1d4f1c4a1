/** What a path was in a commit. One that is `untracked` was absent, and git does not know it now either. */
export type FormerKind = 'absent' | 'untracked' | 'file' | 'link' | 'submodule';

/** How a commit differs from the work tree. It is plain data, so that a worker can be given it. Paths are absolute. */
export interface CommitDifferences {
  /** Every path that differs, with both names of a rename. */
  readonly files: ReadonlyMap<string, FormerKind>;
  /** The id of what each of the commit's files and links held. */
  readonly blobs: ReadonlyMap<string, string>;
  /** The files that are on both sides under one name. */
  readonly edited: ReadonlySet<string>;
  /** The old name of each renamed file, by its new one. */
  readonly renames: ReadonlyMap<string, string>;
}

const FORMER_KINDS = new Map<string, FormerKind>([
  [':000000', 'absent'],
  [':120000', 'link'],
  [':160000', 'submodule'],
]);

/** Reads the fields of `git diff --raw -z`: `:OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS`, then a path, or two for a rename. */
export function differencesOf(
  fields: readonly string[],
  untracked: readonly string[],
  absolute: (name: string) => string,
): CommitDifferences {
  const files = new Map<string, FormerKind>(untracked.map((name) => [absolute(name), 'untracked']));
  const blobs = new Map<string, string>();
  const edited = new Set<string>();
  const renames = new Map<string, string>();
  for (let at = 0; at < fields.length;) {
    const [mode = '', , id = '', , status = ''] = fields[at++]?.split(' ') ?? [];
    const path = absolute(fields[at++] ?? '');
    const kind = FORMER_KINDS.get(mode) ?? 'file';
    files.set(path, kind);
    if (kind === 'file' || kind === 'link') blobs.set(path, id);
    if (status === 'M') edited.add(path);
    if (status.startsWith('R')) renames.set(absolute(fields[at++] ?? ''), path);
  }
  for (const path of renames.keys()) files.set(path, 'absent');
  return { files, blobs, edited, renames };
}

/** The differences of a view that takes some files from `upper`, and the rest from `lower`. Undefined stands for the disk. */
export function overlaid(
  lower: CommitDifferences | undefined,
  upper: CommitDifferences | undefined,
  paths: readonly string[],
): CommitDifferences {
  const merged = <Item>(below?: ReadonlyMap<string, Item>, above?: ReadonlyMap<string, Item>): Map<string, Item> =>
    new Map([
      ...[...(below ?? [])].filter(([path]) => !paths.includes(path)),
      ...[...(above ?? [])].filter(([path]) => paths.includes(path)),
    ]);
  return {
    files: merged(lower?.files, upper?.files),
    blobs: merged(lower?.blobs, upper?.blobs),
    edited: new Set(),
    renames: new Map(),
  };
}

/** The same differences, with each path under another name. */
export function respelt(differences: CommitDifferences, spell: (path: string) => string): CommitDifferences {
  const { files, blobs, edited, renames } = differences;
  const byNewName = <Item>(items: ReadonlyMap<string, Item>): Map<string, Item> =>
    new Map(Array.from(items, ([path, item]) => [spell(path), item]));
  return {
    files: byNewName(files),
    blobs: byNewName(blobs),
    edited: new Set(Array.from(edited, spell)),
    renames: new Map(Array.from(renames, ([path, previousPath]) => [spell(path), spell(previousPath)])),
  };
}
