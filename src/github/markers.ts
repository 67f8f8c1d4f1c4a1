import { hash } from 'node:crypto';
import type { GitHubClient } from './client.js';

/**
 * The hidden first line by which a later run knows what an earlier one wrote: `<!-- tfwalk:v1 KIND KEY STATE -->`.
 * Markers are stored data, described in docs/internals/development.md.
 * A change to their form or to a key needs a new version.
 */
export interface Marker {
  readonly kind: 'comment' | 'suggestion' | 'drift-issue' | 'drift-change';
  readonly key: string;
  readonly state?: string;
}

/** An issue or a comment. */
interface Post {
  readonly body?: string | null;
  readonly user: { readonly login: string } | null;
}

/** GitHub takes 65,536 characters in a body. The rest is room for the marker and the last line. */
export const MOST_REPORT_BYTES = 64_000;
const VERSION = 'v1';
/** Only the first line counts, since a user's source text further down could look like a marker. */
const MARKER = new RegExp(`^<!-- tfwalk:${VERSION} ([a-z-]+) ([0-9a-f]+)(?: (\\w+))? -->`);

export function digestOf(parts: readonly string[]): string {
  return hash('sha256', parts.join('\n')).slice(0, 16);
}

export function marked({ kind, key, state }: Marker, body: string): string {
  return `<!-- tfwalk:${VERSION} ${kind} ${key}${state === undefined ? '' : ` ${state}`} -->\n${body}`;
}

export function stateOf(post: Post): string | undefined {
  return MARKER.exec(post.body ?? '')?.[3];
}

/** The posts that carry a marker's kind and key and that we wrote: anyone can paste a marker. */
export async function ownPosts<Item extends Post>(
  client: GitHubClient,
  posts: readonly Item[],
  marker: Marker,
): Promise<Item[]> {
  const matches = posts.filter((post) => {
    const [, kind, key] = MARKER.exec(post.body ?? '') ?? [];
    return kind === marker.kind && key === marker.key;
  });
  if (matches.length === 0) return [];
  const login = await client.login();
  return matches.filter(({ user }) => user?.login === login);
}
