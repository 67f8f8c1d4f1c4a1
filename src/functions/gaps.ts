import { describeLimit } from '../diagnostics/index.js';

/** What a function left unchecked, and why. It names no path or other argument, since that may be sensitive. */
export interface Gap {
  readonly what: string;
  readonly reason: string;
}

const FILE = 'A file that this expression reads';

export const GAPS = {
  outside: { what: FILE, reason: 'It lies outside the repository or inside .git, where tfwalk reads nothing.' },
  withheld: { what: FILE, reason: 'git does not track it, so in a privileged run tfwalk does not read it.' },
  sparse: { what: FILE, reason: 'It lies outside the sparse checkout.' },
  submodule: { what: FILE, reason: 'It lies in a git submodule that was not fetched.' },
  ignored: { what: FILE, reason: 'It is not there, and git ignores it, so it may be made before the plan runs.' },
  generated: { what: FILE, reason: 'It is not there, but a data source that is read first may write it.' },
  'too-large': {
    what: FILE,
    reason: `It has ${describeLimit('fileSize')}, which is the most that tfwalk reads.`,
  },
  'too-many-paths': {
    what: 'The files that this pattern matches',
    reason: `It reaches ${describeLimit('searchedPaths')}, which is the most that tfwalk searches.`,
  },
  'large-yaml': {
    what: 'The YAML text that this expression decodes',
    reason: `It has ${describeLimit('yamlPunctuation')}, which is the most that tfwalk takes.`,
  },
  charset: { what: 'The text that this expression converts', reason: 'tfwalk has no table for its character set.' },
  'openssh-key': {
    what: 'The text that this expression decrypts',
    reason: "tfwalk reads RSA keys in PEM form, but not in OpenSSH's own format.",
  },
} as const satisfies Record<string, Gap>;

export function concealedGap(concealment: string): Gap {
  return { what: FILE, reason: concealment };
}
