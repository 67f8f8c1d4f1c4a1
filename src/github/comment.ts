import { PAGE_SIZE, type GitHubClient } from './client.js';
import { digestOf, marked, ownPosts, type Marker } from './markers.js';

interface ReportComment {
  readonly pullNumber: number;
  /** Each check name has a comment of its own. */
  readonly checkName: string;
  readonly markdown: string;
  /** A clean run brings an earlier comment up to date, and otherwise notifies nobody. */
  readonly isClean: boolean;
}

interface Comment {
  readonly id: number;
  readonly body?: string;
}

/** Keeps one comment on the pull request, updated in place. */
export async function publishComment(client: GitHubClient, comment: ReportComment): Promise<void> {
  const marker: Marker = { kind: 'comment', key: digestOf([comment.checkName]) };
  const body = marked(marker, comment.markdown);
  const [existing] = await ownComments(client, comment.pullNumber, marker);
  if (existing === undefined) {
    if (!comment.isClean) await addComment(client, comment.pullNumber, marker, comment.markdown);
  } else if (existing.body !== body) {
    await client.send(({ rest }, repository) =>
      rest.issues.updateComment({ ...repository, comment_id: existing.id, body }),
    );
  }
}

/** Adds a comment to an issue or a pull request. No other comment there may have the same marker. */
export async function addComment(
  client: GitHubClient,
  number: number,
  marker: Marker,
  markdown: string,
): Promise<void> {
  const body = marked(marker, markdown);
  await client.sendOnce<unknown>(
    ({ rest }, repository) => rest.issues.createComment({ ...repository, issue_number: number, body }),
    async () => (await ownComments(client, number, marker)).at(0),
  );
}

async function ownComments(client: GitHubClient, number: number, marker: Marker): Promise<Comment[]> {
  const comments = await client.send((octokit, repository) =>
    octokit.paginate(octokit.rest.issues.listComments, { ...repository, issue_number: number, per_page: PAGE_SIZE }),
  );
  return ownPosts(client, comments, marker);
}
