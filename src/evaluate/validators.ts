import type { Range } from '../diagnostics/index.js';
import { topOf, type Provider, type ProviderDiagnostic, type Unanswered } from '../providers/index.js';
import { describePath, holdsPrivate, mapChildren, unknownValue } from '../values/index.js';
import { placeOf } from './body/place.js';
import { notAskedOffline, pluginFailed, providerProblem } from './messages/providers.js';
import { noteSecretsIn } from './provenance/secrets.js';
import type { Frame } from './scope/frame.js';
import type { DecodedBody } from './scope/visit.js';

/** Leaves a body for its provider's validators, which are asked once the walk is over. */
export function validateLater({ visit, module, context }: Frame, body: DecodedBody): void {
  visit.bodies.push({ module, context, body });
}

export function askValidators(
  { walk }: Frame,
  { provider, mode, type, config }: Omit<DecodedBody, 'layout' | 'header'>,
): Promise<readonly ProviderDiagnostic[] | Unanswered> {
  return provider.validate({
    mode,
    type,
    config,
    files: walk.machine.files,
    rootDirectory: walk.startDirectory,
  });
}

/** Asks about all the bodies at once, and reports what the providers object to. */
export async function validateBodies(bodies: readonly { frame: Frame; body: DecodedBody }[]): Promise<void> {
  const answers = await Promise.all(bodies.map(({ frame, body }) => askValidators(frame, body)));
  for (const [index, { frame, body }] of bodies.entries()) {
    const answer = answers[index] ?? [];
    const what = `The validators of ${body.provider.address}`;
    if ('kind' in answer) reportUnanswered(frame, what, answer, body.header, what);
    else if (answer.length > 0) reportProblems(frame, body, answer, await problemsOfPublicPart(frame, body));
  }
}

/** A message may quote any argument. One that comes again with the private arguments unknown quotes none of those. */
async function problemsOfPublicPart(frame: Frame, body: DecodedBody): Promise<readonly ProviderDiagnostic[]> {
  if (!holdsPrivate(body.config)) return [];
  const config = mapChildren(body.config, (part) => (holdsPrivate(part) ? unknownValue(part.type) : part));
  const answer = await askValidators(frame, { ...body, config });
  return 'kind' in answer ? [] : answer;
}

export function reportProblems(
  frame: Frame,
  { layout, config, provider }: Pick<DecodedBody, 'layout' | 'config'> & { provider?: Provider },
  problems: readonly ProviderDiagnostic[],
  ofPublicPart: readonly ProviderDiagnostic[] = [],
): void {
  if (problems.length === 0) return;
  // A provider's message often quotes the value that it rejects.
  noteSecretsIn(frame.walk, config, layout.schema && topOf(layout.schema));
  for (const [index, problem] of problems.entries()) {
    const { range, expression } = placeOf(layout, problem.path, frame.walk.dialect);
    // A title often quotes the value too, so across instances a problem is known by its argument and its turn there.
    const path = describePath(problem.path);
    const turn = problems.slice(0, index).filter((other) => describePath(other.path) === path).length;
    const isRepeated = ofPublicPart.some(
      ({ summary, detail }) => summary === problem.summary && detail === problem.detail,
    );
    const mayQuotePrivate = holdsPrivate(config) && !isRepeated;
    frame.report(
      {
        ...providerProblem(problem, provider, range),
        identity: `${path} ${turn}`,
        mayQuotePrivate,
        isOnlyIfNew: problem.isOnlyIfNew,
      },
      expression,
    );
  }
}

export function reportUnanswered(
  { visit }: Frame,
  what: string,
  answer: Unanswered,
  subject: Range,
  topic?: string,
): void {
  const { reason, failed, isUnannounced, isTransient } = answer;
  visit.unchecked.push({ what, reason, subject, failed, topic, isTransient });
  if (failed) visit.diagnostics.push({ ...pluginFailed(reason, subject), topic });
  if (isUnannounced) visit.diagnostics.push({ ...notAskedOffline(reason, subject), topic });
}
