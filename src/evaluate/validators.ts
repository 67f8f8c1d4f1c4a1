import type { Range } from '../diagnostics/index.js';
import type { Layout } from '../graph/index.js';
import type { FileSystem } from '../host/index.js';
import type { Provider, ProviderProblem, Unanswered, ValidationRequest } from '../providers/index.js';
import { describePath, type Value } from '../values/index.js';
import { placeOf } from './body/place.js';
import { notAskedOffline, pluginFailed, providerProblem } from './messages/providers.js';
import { noteSecretsIn } from './provenance/secrets.js';
import type { Frame } from './scope/frame.js';
import type { Walk } from './scope/walk.js';

/** A decoded body that waits for its provider's verdict. */
export interface BodyToValidate {
  readonly frame: Frame;
  readonly body: DecodedBody;
}

interface DecodedBody {
  readonly provider: Provider;
  readonly layout: Layout;
  readonly header: Range;
  readonly mode: ValidationRequest['mode'];
  readonly type: string;
  readonly config: Value;
}

/** Puts the walks' questions to the providers, all at once, and reports what they object to. */
export async function askProviders(walks: readonly Walk[], files: FileSystem): Promise<void> {
  const questions = walks.flatMap((walk) => walk.questions);
  const answers = await Promise.all(
    questions.map(({ frame, body: { provider, mode, type, config } }) =>
      provider.validate({ mode, type, config, files, rootDirectory: frame.walk.graph.root.module.directory }),
    ),
  );
  const told = new Set<Provider>();
  questions.forEach(({ frame, body }, index) => {
    const answer = answers[index] ?? [];
    if (!('kind' in answer)) {
      reportProblems(frame, body, answer);
    } else if (!told.has(body.provider)) {
      told.add(body.provider);
      reportUnanswered(frame, `The validators of ${body.provider.address}`, answer, body.header);
    }
  });
}

export function reportProblems(
  frame: Frame,
  { layout, config, provider }: Pick<DecodedBody, 'layout' | 'config'> & { provider?: Provider },
  problems: readonly ProviderProblem[],
): void {
  if (problems.length === 0) return;
  // A provider's message often quotes the value that it rejects.
  noteSecretsIn(frame.walk, config, layout.schema);
  for (const [index, problem] of problems.entries()) {
    const { range, expression } = placeOf(layout, problem.path, frame.walk.dialect);
    // A title often quotes the value too, so across instances a problem is known by its argument and its turn there.
    const path = describePath(problem.path);
    const turn = problems.slice(0, index).filter((other) => describePath(other.path) === path).length;
    frame.report({ ...providerProblem(problem, provider, range), identity: `${path} ${turn}` }, expression);
  }
}

export function reportUnanswered(frame: Frame, what: string, answer: Unanswered, subject: Range): void {
  const { reason, failed, isUnannounced } = answer;
  frame.walk.leaveUnchecked(what, reason, subject, failed);
  if (failed) frame.walk.diagnostics.push(pluginFailed(reason, subject));
  if (isUnannounced) frame.walk.diagnostics.push(notAskedOffline(reason, subject));
}
