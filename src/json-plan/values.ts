import { concealedKindOf, secrecyIn, type Showable } from '../display/index.js';
import { placeIn, topOf, type BlockSchema, type SchemaPlace } from '../providers/index.js';
import { isContainer, isSequence, num, sortedEntries, type Value } from '../values/index.js';
import { Digits, type Json } from './json.js';

/** Stands for a text that is set where a provider or an output declares a secret, so that a policy sees it is set. */
const SECRET_TEXT = '(sensitive value)';

/** A value as the format has it: the known parts, and two trees of the same shape with `true` for the others. */
export interface SplitValue {
  /** Undefined when all of it is unknown. An unknown part is left out of an object, and is null in an array. */
  readonly known: Json | undefined;
  readonly unknown: Json;
  readonly sensitive: Json;
}

export function splitObject(value: Showable, schema: BlockSchema | undefined): SplitValue {
  return split(value, schema && topOf(schema), false);
}

/** For what has no schema. `isSecret` says that it is declared sensitive. */
export function splitPlain(value: Showable, isSecret = false): SplitValue {
  return split(value, undefined, isSecret);
}

/** Undefined unless every part can be written. */
export function wholeOf({ known, unknown }: SplitValue): Json | undefined {
  return marksAny(unknown) ? undefined : known;
}

export function marksAny(tree: Json | undefined): boolean {
  return tree === true || (typeof tree === 'object' && tree !== null && Object.values(tree).some(marksAny));
}

function split(value: Value, place: SchemaPlace | undefined, isSecret: boolean): SplitValue {
  const isDeclared = isSecret || place?.attribute?.sensitive === true;
  if (value.kind === 'unknown') return splitUnknown(value, isDeclared);
  if (!isContainer(value)) {
    const known = scalarOf(value);
    return { known, unknown: known === undefined, sensitive: isDeclared };
  }
  const partAt = (child: Value, step: string | number): SplitValue =>
    split(child, place && placeIn(place, step), false);
  const whole = isSequence(value)
    ? joinItems(value.items.map(partAt))
    : joinEntries(sortedEntries(value).map(([key, child]) => [key, partAt(child, key)]));
  return isDeclared ? { ...whole, sensitive: true } : whole;
}

/** To its reader a hidden value is as good as unknown, and a policy that allows for unknowns then allows for it. */
function splitUnknown(value: Value, isDeclared: boolean): SplitValue {
  const secrecy = secrecyIn(value);
  const was = secrecy === 'sensitive' ? concealedKindOf(value) : undefined;
  const known = was === 'null' ? null : was === 'string' && isDeclared ? SECRET_TEXT : undefined;
  return { known, unknown: known === undefined, sensitive: isDeclared || secrecy !== undefined };
}

/** JSON has no infinity. */
function scalarOf(value: Value): Json | undefined {
  if (value.kind === 'number') return num.isFinite(value.value) ? new Digits(num.format(value.value)) : undefined;
  return value.kind === 'string' || value.kind === 'bool' ? value.value : null;
}

function joinItems(items: readonly SplitValue[]): SplitValue {
  return {
    known: items.map(({ known }) => known ?? null),
    unknown: items.map(({ unknown }) => unknown),
    sensitive: items.map(({ sensitive }) => sensitive),
  };
}

function joinEntries(entries: readonly (readonly [string, SplitValue])[]): SplitValue {
  const tree = (which: 'unknown' | 'sensitive'): Json =>
    Object.fromEntries(entries.filter(([, part]) => part[which] !== false).map(([key, part]) => [key, part[which]]));
  return {
    known: Object.fromEntries(entries.map(([key, { known }]) => [key, known])),
    unknown: tree('unknown'),
    sensitive: tree('sensitive'),
  };
}
