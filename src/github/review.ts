import { counted, groupBy } from '../diagnostics/index.js';
import { PAGE_SIZE, type GitHubClient } from './client.js';
import { marked, ownPosts, type Marker } from './markers.js';
import { diffLinesOf, type DiffLine, type PullRequestFile } from './pull-request.js';
import type { Suggestion } from './suggestion.js';

interface Review {
  readonly pullNumber: number;
  readonly headSha: string;
  readonly files: readonly PullRequestFile[];
  /** With the line numbers of the head commit, the most important first. */
  readonly suggestions: readonly Suggestion[];
}

const MOST_SUGGESTIONS = 20;

/** Offers fixes in one review. One that has been offered before is not repeated, even if it was turned down. */
export async function publishSuggestions(client: GitHubClient, review: Review): Promise<void> {
  const { pullNumber, headSha, files, suggestions } = review;
  const diffs = new Map(files.map(({ path, patch = '' }) => [path, diffLinesOf(patch)]));
  const inDiff = suggestions.filter((it) => liesInDiff(it, diffs.get(it.path) ?? new Map()));
  // The cap comes first, so that a re-run does not go on to the next twenty.
  const offered = [...groupBy(inDiff, ({ key }) => key).values()]
    .flatMap(([first]) => first ?? [])
    .slice(0, MOST_SUGGESTIONS);
  if (offered.length === 0) return;
  const fresh = await notYetPosted(client, pullNumber, offered);
  if (fresh.length === 0) return;
  await client.sendOnce<unknown>(
    ({ rest }, repository) =>
      rest.pulls.createReview({
        ...repository,
        pull_number: pullNumber,
        commit_id: headSha,
        event: 'COMMENT',
        body: `tfwalk suggests ${counted(fresh.length, 'fix', 'fixes')}.`,
        comments: fresh.map((suggestion) => ({
          path: suggestion.path,
          body: marked(markerOf(suggestion), suggestion.body),
          ...positionOf(suggestion),
        })),
      }),
    async () => ((await notYetPosted(client, pullNumber, fresh)).length === 0 ? fresh : undefined),
  );
}

/**
 * One comment outside the diff gets the whole review refused. The text is compared too, so that
 * a suggestion never lands on other lines after a newer push, or when the lines could not be mapped.
 */
function liesInDiff({ startLine, originalLines }: Suggestion, diff: ReadonlyMap<number, DiffLine>): boolean {
  const hunk = diff.get(startLine)?.hunk;
  return originalLines.every((text, index) => {
    const line = diff.get(startLine + index);
    return line?.text === text && line.hunk === hunk;
  });
}

/** GitHub refuses a `start_line` that equals `line`. */
function positionOf({ startLine, originalLines }: Suggestion): object {
  const line = startLine + originalLines.length - 1;
  return { line, side: 'RIGHT', ...(line > startLine && { start_line: startLine, start_side: 'RIGHT' }) };
}

function markerOf({ key }: Suggestion): Marker {
  return { kind: 'suggestion', key };
}

async function notYetPosted(
  client: GitHubClient,
  pullNumber: number,
  suggestions: readonly Suggestion[],
): Promise<Suggestion[]> {
  const comments = await client.send((octokit, repository) =>
    octokit.paginate(octokit.rest.pulls.listReviewComments, {
      ...repository,
      pull_number: pullNumber,
      per_page: PAGE_SIZE,
    }),
  );
  const posted = await Promise.all(suggestions.map((suggestion) => ownPosts(client, comments, markerOf(suggestion))));
  return suggestions.filter((_, index) => posted[index]?.length === 0);
}
