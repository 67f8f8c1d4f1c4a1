import type { Finding, RunReport } from '../findings/index.js';
import {
  listPullRequestFiles,
  placementsOf,
  publishSuggestions,
  suggestionsOf,
  type FileContent,
  type FixableFinding,
  type GitHubClient,
  type PullRequest,
  type Suggestion,
} from '../github/index.js';
import { absolutePath, nameOf, parentOf, relativePath } from '../host/index.js';
import { distinctFindings } from '../report/index.js';
import type { HeadLines } from './head-lines.js';
import type { Job } from './job.js';

interface Reviewer {
  readonly job: Job;
  readonly client: GitHubClient;
  readonly pullRequest: PullRequest;
  readonly headLines: HeadLines;
}

/** Offers the fixes that lie in the pull request's diff as suggestions. */
export async function suggestFixes(
  { job, client, pullRequest, headLines }: Reviewer,
  report: RunReport,
): Promise<void> {
  // Only so many are offered, and layout matters least.
  const rank = ({ fix }: FixableFinding): number => Number(fix.shape === 'separate-edits');
  const findings = distinctFindings(report)
    .filter(isFixable)
    .sort((a, b) => rank(a) - rank(b));
  if (findings.length === 0) return;
  const { files } = await listPullRequestFiles(client, pullRequest);
  const top = report.repositoryDirectory;
  const changed = new Set(files.map(({ path }) => absolutePath(top, path)));
  const disk = job.host.filesIn(top);
  const read = (path: string): FileContent[] => {
    const content = changed.has(path) ? disk.read(path) : 'missing';
    return typeof content === 'string' ? [] : [{ path: relativePath(top, path), content: Buffer.from(content) }];
  };
  const onDisk = findings.flatMap((finding) => suggestionsFor(finding, [...changed], read));
  const suggestions = await headLines.suggestions(onDisk);
  await publishSuggestions(client, {
    pullNumber: pullRequest.number,
    headSha: job.context.headSha,
    files,
    suggestions,
  });
}

function isFixable<Found extends Finding>(finding: Found): finding is Found & FixableFinding {
  const paths = new Set(finding.fix?.edits.map(({ location }) => location.path));
  return paths.size === 1 && !finding.inBaseline;
}

/** New blocks go where the fix puts them if the diff shows that line, and else between any blocks of the module that it shows. */
function suggestionsFor(
  finding: FixableFinding,
  changed: readonly string[],
  read: (path: string) => FileContent[],
): Suggestion[] {
  const { path = '', start } = finding.fix.edits[0]?.location ?? {};
  if (finding.fix.shape !== 'new-blocks') return read(path).flatMap((file) => suggestionsOf(finding, file));
  const distance = ({ startLine }: Suggestion): number => Math.abs(startLine - (start?.line ?? 0));
  const siblings = changed.filter(
    (other) => other !== path && parentOf(other) === parentOf(path) && takesBlocks(nameOf(other)),
  );
  const placementsIn = (other: string): Suggestion[] => read(other).flatMap((file) => placementsOf(finding, file));
  return [...placementsIn(path).sort((a, b) => distance(a) - distance(b)), ...siblings.flatMap(placementsIn)];
}

/** A native block cannot go into a JSON file, and an override file may not declare new blocks. */
function takesBlocks(name: string): boolean {
  return /\.(?:tf|tofu)$/.test(name) && !/(?:^|_)override\./.test(name);
}
