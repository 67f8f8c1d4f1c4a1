// A provider's validators pass over an unknown argument, and so see a name with a random part only in apply. To learn
// what they will say then, they are asked with made-up texts in its place. An error counts only if every drawing gets
// it in the same words, so it cannot come from the made-up characters, and cannot quote them.
import { groupBy, isError, type Unchecked } from '../../../diagnostics/index.js';
import type { Plan } from '../../../plan/index.js';
import type { ProviderDiagnostic, Unanswered, ValidationRequest } from '../../../providers/index.js';
import {
  childValues,
  describePath,
  everyUnknown,
  holdsSecret,
  mapChildren,
  unknownValue,
  type Path,
  type Value,
} from '../../../values/index.js';
import type { LateRefusal } from '../../rule.js';
import { HOLE, type Argument } from '../argument.js';
import { Inventory, type CloudObject } from '../cloud-object.js';
import { DRAWINGS } from './drawings.js';
import { describeLength, Sampler, samplesOf } from './sampler.js';

const VALUE = '<this value>';
/** With the hole that stands for one which is left out. */
const NUMBERS = /(\d+|\uFFFF)/;

export interface LateRefusals {
  readonly refusals: readonly LateRefusal[];
  readonly unchecked: readonly Unchecked[];
}

/** Where a validator looks for a file that an argument names. */
export type RootFiles = Pick<ValidationRequest, 'files' | 'rootDirectory'>;

interface Complaint {
  readonly path: Path;
  readonly text: string;
  /** The same for two that differ only in numbers, such as the length that was found. */
  readonly key: string;
}

export async function findLateRefusals(plan: Plan, root: RootFiles): Promise<LateRefusals> {
  const each = await Promise.all(Inventory.of(plan).certain.map((object) => refusalsOf(object, root)));
  return {
    refusals: each.flatMap(({ refusals = [] }) => refusals),
    unchecked: each.flatMap(({ unchecked = [] }) => unchecked),
  };
}

async function refusalsOf(object: CloudObject, root: RootFiles): Promise<Partial<LateRefusals>> {
  const { provider } = object.instance.provider ?? {};
  const samplers = DRAWINGS.map((drawing) => new Sampler(object, drawing));
  const hasSample = (value: Value): boolean => !everyUnknown(value, (each) => samplers[0]?.textOf(each) === undefined);
  if (!provider || !hasSample(object.arguments.value)) return {};
  // A message may quote any argument, so the secret ones that are not in question are held back.
  const config = mapChildren(object.arguments.value, (part) =>
    holdsSecret(part) && !hasSample(part) ? unknownValue(part.type) : part,
  );
  const ask = (sampler?: Sampler): Promise<Complaint[] | Unanswered> =>
    provider
      .validate({ ...root, mode: 'managed', type: object.type, config: sampler?.fill(config) ?? config })
      .then((answer) => ('kind' in answer ? answer : complaintsIn(answer, sampler ? textsIn(config, sampler) : [])));

  const inPlan = await ask();
  // The plan's own question has gone unanswered too, and is named as not checked.
  if ('kind' in inPlan) return {};
  let lasting: Complaint[] | undefined;
  for (const sampler of samplers) {
    const answer = await ask(sampler);
    if ('kind' in answer) return { unchecked: [notAsked(object, answer)] };
    lasting = lasting ? inCommon(lasting, answer) : answer.filter(({ key }) => !inPlan.some((old) => old.key === key));
    if (lasting.length === 0) return {};
  }
  const byPath = groupBy(lasting ?? [], ({ path }) => describePath(path));
  const refusals = [...byPath.values()].map((complaints) => {
    const path = complaints[0]?.path ?? [];
    const argument = path.reduce<Argument>((found, step) => found.at(step), object.arguments);
    const isSecret = holdsSecret(config);
    const texts = isSecret ? undefined : samplesOf(object, argument.value);
    return {
      site: object.siteOf(argument),
      length: texts && describeLength(texts),
      reason: isSecret ? undefined : complaints.map(({ text }) => text.replaceAll(HOLE, '…')).join('\n'),
    };
  });
  return { refusals };
}

/** The made-up texts, as a message may spell them. The longest come first, since one may hold another. */
function textsIn(value: Value, sampler: Sampler): string[] {
  const text = sampler.textOf(value);
  if (text) return [JSON.stringify(text).slice(1, -1), text];
  return childValues(value)
    .flatMap((child) => textsIn(child, sampler))
    .sort((a, b) => b.length - a.length);
}

function complaintsIn(problems: readonly ProviderDiagnostic[], madeUp: readonly string[]): Complaint[] {
  return problems.filter(isError).map(({ summary, detail, path }) => {
    const words = [summary, detail].filter((part) => part !== '').join(': ');
    const text = madeUp.reduce((rest, each) => rest.replaceAll(each, VALUE), words);
    return { path, text, key: `${describePath(path)} ${text.replace(/\d+/g, '0')}` };
  });
}

/** A number that differs between drawings is left out. */
function inCommon(earlier: readonly Complaint[], later: readonly Complaint[]): Complaint[] {
  return earlier.flatMap((complaint) => {
    const other = later.find(({ key }) => key === complaint.key)?.text.split(NUMBERS);
    if (!other) return [];
    const pieces = complaint.text.split(NUMBERS).map((piece, at) => (piece === other[at] ? piece : HOLE));
    return { ...complaint, text: pieces.join('') };
  });
}

function notAsked({ instance: { resource } }: CloudObject, { isTransient }: Unanswered): Unchecked {
  return {
    what: `The arguments of ${resource.address} that have a random part`,
    reason: 'The provider gave no answer about them.',
    subject: resource.header,
    failed: false,
    isTransient,
  };
}
