import { listOf } from '../../diagnostics/index.js';
import type { ValueEdit } from '../../display/index.js';
import { mayDestroy, type OutputChange } from '../../findings/index.js';
import { printableLine } from '../plain-text.js';
import { shortList, type Voice } from '../voice.js';
import { describeDeployments, withoutSharedFolders, type DeploymentLabel } from './labels.js';
import type { ArrangedPrediction, Headline } from './prediction.js';
import { isDoubtfulConsequence, type ChangeRow } from './rows.js';

const MOST_DEPLOYMENTS_NAMED = 20;
const MOST_DEPLOYMENTS_LEADING = 5;
const MOST_BLOCKS_NAMED = 3;
const MOST_DESTROYED_BLOCKS_NAMED = 20;
const MOST_KEYS_NAMED = 4;
/** Of a new object. What is left out stands in the diff of the pull request, or in the JSON. */
const MOST_LINES_OF_CREATION = 12;
const MOST_LINES = 30;

/** A long list of deployments comes last, or it would bury what happens to them. */
export function describeHeadline(
  { deployments, text }: Headline,
  voice: Voice,
  stress = (lead: string): string => lead,
): string {
  const isQuiet = text === 'no changes';
  const names = describeDeployments(deployments, voice, isQuiet ? undefined : MOST_DEPLOYMENTS_NAMED);
  if (isQuiet || deployments.length <= MOST_DEPLOYMENTS_LEADING) return stress(`${names}: ${voice.text(text)}`);
  return `${stress(`${deployments.length} deployments: ${voice.text(text)}`)} (${names})`;
}

/** `aws_vpc.main`, or `40 × aws_sqs_queue.jobs and aws_sns_topic.alerts`. */
export function describeInstances({ change, addresses }: ChangeRow, voice: Voice): string {
  const most = mayDestroy(change) && !isDoubtfulConsequence(change) ? MOST_DESTROYED_BLOCKS_NAMED : MOST_BLOCKS_NAMED;
  const named = [...addresses].slice(0, addresses.size > most + 1 ? most : undefined);
  const rest = [...addresses.values()].slice(named.length).flat().length;
  const names = named.map(([block, [first = block, ...others]]) =>
    others.length === 0 ? voice.name(first) : `${others.length + 1} × ${voice.name(block)}`,
  );
  return listOf([...names, ...(rest > 0 ? [`${rest} more`] : [])]);
}

/** What else there is to say of a row, each in a few words. */
export function remarksOnRow(
  { change, addresses, deployments, attributes }: ChangeRow,
  { changing }: ArrangedPrediction,
  voice: Voice,
): string[] {
  const { loses, previousAddress, dependsOn, because, action, block } = change;
  if (isDoubtfulConsequence(change)) {
    return ['only if something above is replaced', ...whereOf(deployments, changing, voice)];
  }
  const own = addresses.get(block) ?? [];
  const keys =
    own.length > 1 && addresses.size === 1 && (attributes.length === 0 || own.length <= MOST_KEYS_NAMED + 1)
      ? own.map((address) => address.match(/\[(?:"(?:[^"\\]|\\.)*"|[^\]]*)\]/g)?.join('') ?? '')
      : [];
  const isCauseUntold =
    because.length > 0 && !attributes.some(({ forcesReplacement }) => forcesReplacement) && mayDestroy(change);
  return [
    ...(loses === undefined ? [] : [`${action === 'unknown' ? 'would lose' : 'loses'} ${loses}`]),
    ...(previousAddress === undefined
      ? []
      : [`from ${voice.name(previousAddress)}${own.length > 1 ? ' and the like' : ''}`]),
    ...(isCauseUntold ? [`because of ${shortList(because, voice.name)}`] : []),
    ...(dependsOn ? [`depending on ${shortList(dependsOn, voice.name, 3)}`] : []),
    ...(keys.length > 0 ? [shortList(keys, voice.name, MOST_KEYS_NAMED)] : []),
    ...whereOf(deployments, changing, voice),
  ];
}

export function whereOf(
  deployments: readonly DeploymentLabel[],
  changing: readonly DeploymentLabel[],
  voice: Voice,
): string[] {
  if (deployments.length === changing.length) return [];
  return [`in ${describeDeployments(withoutSharedFolders(deployments, changing), voice)}`];
}

/** `path = before → after`, as plain text. An edit that is wider than `width` gets a line for each side. */
export function valueLines({ change, attributes }: ChangeRow, width = Infinity): string[] {
  const isNew = ['create', 'import'].includes(change.atWorst ?? change.action);
  const shown = attributes.slice(0, isNew ? MOST_LINES_OF_CREATION : MOST_LINES);
  const forces = change.action === 'unknown' ? 'may force a replacement' : 'forces the replacement';
  const lines = shown.flatMap((attribute) => {
    const remarks = [...(attribute.forcesReplacement ? [forces] : []), ...(attribute.isExample ? ['for example'] : [])];
    return editLines(attribute, isNew, remarks, width);
  });
  return shown.length < attributes.length ? [...lines, `… and ${attributes.length - shown.length} more`] : lines;
}

export function outputLines({ name, action, before, after, edits }: OutputChange, width = Infinity): string[] {
  const doubt = action === 'unknown' ? ['may change'] : [];
  const whole = { path: name, before, after };
  if (action === 'destroy') return editLines(whole, false, ['removed'], width);
  if (action === 'create') return editLines(whole, true, ['new'], width);
  return (edits.length > 0 ? edits.slice(0, MOST_LINES_OF_CREATION) : [whole]).flatMap((edit) =>
    editLines(edit, false, doubt, width),
  );
}

function editLines(
  { path, before, after, condition, lines }: ValueEdit,
  isNew: boolean,
  remarks: readonly string[],
  width: number,
): string[] {
  const comments = [...(condition === undefined ? [] : [`where ${condition}`]), ...remarks];
  const comment = comments.length > 0 ? `  # ${comments.join(', ')}` : '';
  const inOne = `${path} = ${isNew ? '' : `${before} → `}${after}${comment}`;
  const below = lines ?? (inOne.length > width ? [`- ${before}`, `+ ${after}`] : undefined);
  const texts = below && !isNew ? [`${path}:${comment}`, ...below.map((line) => `  ${line}`)] : [inOne];
  return texts.map(printableLine);
}
