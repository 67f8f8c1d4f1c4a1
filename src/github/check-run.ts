import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { shortened } from '../diagnostics/index.js';
import type { Annotation, Span } from '../report/index.js';
import { PAGE_SIZE, type GitHubClient } from './client.js';

export interface CheckRun {
  readonly name: string;
  readonly headSha: string;
  readonly passed: boolean;
  readonly title: string;
  /** Markdown. */
  readonly summary: string;
  readonly detailsUrl: string;
  readonly annotations: readonly Annotation[];
}

type PlacedAnnotation = Annotation & { readonly span: Span };

const ANNOTATIONS_PER_REQUEST = 50;
/** GitHub takes 255 characters, and a title that is cut gets one more. */
const LONGEST_TITLE = 254;
/** Within GitHub's 64 KB, whatever the characters. */
const LONGEST_MESSAGE = 16_000;
/** GitHub asks for a second between writes when there are many. */
const REQUESTS_WITHOUT_PAUSE = 10;
const LEVELS = { error: 'failure', warning: 'warning', notice: 'notice' } as const;

/**
 * Creates the check run already completed, so that no failure can leave it pending, then adds the other annotations.
 * `onShown` learns of each batch that has arrived. An annotation with no file cannot be part of a check run.
 */
export async function publishCheckRun(
  client: GitHubClient,
  run: CheckRun,
  onShown: (annotations: readonly Annotation[]) => void,
): Promise<void> {
  const placed = run.annotations.filter((annotation): annotation is PlacedAnnotation => annotation.span !== undefined);
  const batchFrom = (start: number): PlacedAnnotation[] => placed.slice(start, start + ANNOTATIONS_PER_REQUEST);
  const id = await create(client, run, batchFrom(0));
  onShown(batchFrom(0));
  for (let shown = ANNOTATIONS_PER_REQUEST; shown < placed.length; shown += ANNOTATIONS_PER_REQUEST) {
    if (shown >= REQUESTS_WITHOUT_PAUSE * ANNOTATIONS_PER_REQUEST) await sleep(1000);
    await append(client, { id, shown }, outputOf(run, batchFrom(shown)));
    onShown(batchFrom(shown));
  }
}

function create(client: GitHubClient, run: CheckRun, annotations: readonly PlacedAnnotation[]): Promise<number> {
  const externalId = randomUUID();
  const fields = {
    name: run.name,
    head_sha: run.headSha,
    external_id: externalId,
    details_url: run.detailsUrl,
    status: 'completed',
    conclusion: run.passed ? 'success' : 'failure',
    output: outputOf(run, annotations),
  } as const;
  const query = { ref: run.headSha, check_name: run.name, filter: 'all', per_page: PAGE_SIZE } as const;
  return client.sendOnce(
    async ({ rest }, repository) => (await rest.checks.create({ ...repository, ...fields })).data.id,
    async () => {
      const { data } = await client.send(({ rest }, repository) => rest.checks.listForRef({ ...repository, ...query }));
      return data.check_runs.find((found) => found.external_id === externalId)?.id;
    },
  );
}

/** GitHub appends annotations and never removes one, so their count tells whether a request has arrived. */
async function append(
  client: GitHubClient,
  { id, shown }: { id: number; shown: number },
  output: Output,
): Promise<void> {
  await client.sendOnce<unknown>(
    ({ rest }, repository) => rest.checks.update({ ...repository, check_run_id: id, output }),
    async () => {
      const { data } = await client.send(({ rest }, repository) =>
        rest.checks.get({ ...repository, check_run_id: id }),
      );
      return data.output.annotations_count > shown ? data : undefined;
    },
  );
}

interface Output {
  readonly title: string;
  readonly summary: string;
  readonly annotations: {
    readonly path: string;
    readonly start_line: number;
    readonly end_line: number;
    readonly start_column: number | undefined;
    readonly end_column: number | undefined;
    readonly annotation_level: (typeof LEVELS)[keyof typeof LEVELS];
    readonly title: string;
    readonly message: string;
  }[];
}

function outputOf({ title, summary }: CheckRun, annotations: readonly PlacedAnnotation[]): Output {
  return {
    title,
    summary,
    annotations: annotations.map(({ span, ...annotation }) => ({
      path: span.path,
      start_line: span.startLine,
      end_line: span.endLine,
      start_column: span.columns?.start,
      end_column: span.columns?.end,
      annotation_level: LEVELS[annotation.level],
      title: shortened(annotation.title, LONGEST_TITLE),
      message: shortened(annotation.message, LONGEST_MESSAGE),
    })),
  };
}
