import { FILES_DIGEST } from '../functions/index.js';
import { holdsMarker, isBody, placeIn, topOf, type BlockSchema, type SchemaPlace } from '../providers/index.js';
import {
  childAt,
  childEntries,
  deepMarks,
  identityOf,
  isAbsent,
  isContainer,
  isMapping,
  mapChildren,
  MARK,
  operandsIn,
  SECRET_MARKS,
  standingFor,
  stringValue,
  templateTerm,
  termOf,
  types,
  typesEqual,
  UNKNOWN,
  unknownValue,
  withMarks,
  type StringValue,
  type Term,
  type Type,
  type UnknownValue,
  type Value,
} from '../values/index.js';

/** Why a part of a value is not shown. What is `made-up` was only ever a placeholder for an unknown. */
export type Concealment = 'sensitive' | 'private' | 'made-up' | 'files';

/** A value that has been through a `Concealer`. Nothing else can be spelt or written to a report. */
export type Showable = Value & { readonly isShowable: true };

/** A value of a resource, or with no schema that of an output or a variable. */
export interface SchemaValue {
  readonly value: Value;
  readonly schema?: BlockSchema | undefined;
}

const HIDING_MARKS = SECRET_MARKS | MARK.writeOnly;
/** A secret this long is hidden wherever it turns up. A shorter one could be part of any word. */
const DISTINCTIVE_LENGTH = 8;
const SHORTEST_SECRET = 4;
const DEEPEST_TERM = 30;
/** What Terragrunt's generated files have in place of an unknown, and any token that a provider has mangled. */
const HOLE = /(tfwalk_unknown|tfwalk[0-9a-f]{20})/i;

/**
 * The one way from a value to a report. Each part that is sensitive, ephemeral, write-only or private, by its marks or by
 * its schema, becomes an unknown that keeps only a digest of it, so that it can still be seen to change. So does a text
 * that holds one of the secrets met anywhere in the same plan, since the other commit may have it with no mark, and so
 * does whatever was made up for a provider. The terms of unknowns are treated alike, as they get spelt out too.
 */
export class Concealer {
  readonly #secrets = new Set<string>();
  readonly #distinctive: readonly string[];
  readonly #results = new WeakMap<Value, Value>();

  /** `values` are all that belong together, such as both sides of every change. */
  constructor(values: Iterable<SchemaValue>, secretTexts: Iterable<string> = []) {
    for (const text of secretTexts) this.#secrets.add(text);
    for (const { value, schema } of values) this.#noteSecrets(value, schema && topOf(schema), false);
    this.#distinctive = [...this.#secrets].filter(({ length }) => length >= DISTINCTIVE_LENGTH);
  }

  conceal({ value, schema }: SchemaValue): Showable {
    return this.#visit(value, schema && topOf(schema), 0) as Showable;
  }

  /** One side of a change. What is secret on the other side is hidden in this one too. */
  concealBeside(other: Value | undefined, { value, schema }: SchemaValue): Showable {
    return this.conceal({ value: hiddenAlike(value, other), schema });
  }

  #noteSecrets(value: Value, place: SchemaPlace | undefined, isInSecret: boolean): void {
    // A set takes on the marks of its members, which would make secrets of all its other texts.
    const isHidden =
      isInSecret ||
      isSecretPlace(place) ||
      (value.kind !== 'set' && (value.marks & (MARK.sensitive | MARK.ephemeral)) !== 0);
    if (isHidden && value.kind === 'string') this.#secrets.add(value.value);
    if (!isHidden && !place?.inner && !(deepMarks(value) & HIDING_MARKS)) return;
    for (const [step, child] of childEntries(value)) this.#noteSecrets(child, place && placeIn(place, step), isHidden);
  }

  #visit(value: Value, place: SchemaPlace | undefined, depth: number): Value {
    if (value.marks & HIDING_MARKS) {
      return concealed(value, value.marks & ~MARK.private & HIDING_MARKS ? 'sensitive' : 'private');
    }
    if (isSecretPlace(place) && !isAbsent(value)) return concealed(value, 'sensitive');
    if (value.kind === 'string') return this.#text(value);
    if (place?.inner) {
      return value.kind === 'unknown'
        ? this.#blocks(value, place, depth)
        : mapChildren(value, (child, step) => this.#visit(child, placeIn(place, step), depth));
    }
    if (value.kind !== 'unknown' && !isContainer(value)) return value;
    const result = this.#results.get(value) ?? this.#visitPlain(value, depth);
    this.#results.set(value, result);
    return result;
  }

  #visitPlain(value: Value, depth: number): Value {
    if (value.kind === 'unknown') {
      return this.#withOperands(value, depth, (operand) => this.#visit(operand, undefined, depth + 1));
    }
    const hasHiddenKey =
      isMapping(value) && [...value.entries.keys()].some((key) => holdsMarker(key) || this.#isSecretText(key));
    return hasHiddenKey
      ? concealed(value, 'sensitive')
      : mapChildren(value, (child) => this.#visit(child, undefined, depth));
  }

  /** Only the blocks that a `dynamic` one makes can be held against their schema. What any other term has in it cannot. */
  #blocks(unknown: UnknownValue, place: SchemaPlace, depth: number): Value {
    if (unknown.standsFor?.kind === 'attribute') return unknown;
    if (!operandsIn('dynamic', unknown)) return concealed(unknown, 'made-up');
    const block = isBody(place) ? place : placeIn(place, 0);
    return this.#withOperands(unknown, depth, (operand) =>
      operand.kind === 'object' && typesEqual(operand.type, elementOf(unknown.type))
        ? this.#visit(operand, block, depth + 1)
        : concealed(operand, 'made-up'),
    );
  }

  #withOperands(unknown: UnknownValue, depth: number, change: (operand: Value) => Value): Value {
    const term = unknown.standsFor;
    if (!term || term.kind === 'input' || term.kind === 'attribute') return { ...unknown, refinement: undefined };
    if (depth > DEEPEST_TERM) return concealed(unknown, 'made-up');
    const standsFor: Term =
      term.kind === 'part'
        ? { ...term, of: change(term.of), key: change(term.key) }
        : term.kind === 'template'
          ? { ...term, parts: term.parts.map(change) }
          : { ...term, args: term.args.map(change) };
    return { ...unknown, refinement: undefined, standsFor };
  }

  #text(text: StringValue): Value {
    if (this.#isSecretText(text.value)) return concealed(text, 'sensitive');
    if (text.value.startsWith(FILES_DIGEST)) return concealed(text, 'files');
    if (holdsMarker(text.value)) return concealed(text, 'made-up');
    if (!HOLE.test(text.value)) return text;
    const parts = text.value
      .split(HOLE)
      .map((piece) => (HOLE.test(piece) ? concealed(stringValue(piece), 'made-up') : stringValue(piece)));
    return standingFor(unknownValue(types.string), templateTerm(parts));
  }

  #isSecretText(text: string): boolean {
    return (
      (text.length >= SHORTEST_SECRET && this.#secrets.has(text)) ||
      this.#distinctive.some((secret) => text.includes(secret))
    );
  }
}

/** Undefined for a value that is shown, at least in part. */
export function concealmentOf(value: Value | undefined): Concealment | undefined {
  const term = termOf(value);
  return term?.kind === 'form' && term.form === 'concealed' ? (term.label as Concealment) : undefined;
}

/** `sensitive` or `private`, for a value that is concealed as a secret. */
export function secrecyIn(value: Value | undefined): 'sensitive' | 'private' | undefined {
  const concealment = concealmentOf(value);
  return concealment === 'sensitive' || concealment === 'private' ? concealment : undefined;
}

/** What a concealed value was: a null, an unknown, a string and so on. */
export function concealedKindOf(value: Value): Value['kind'] | undefined {
  const [, kind] = operandsIn('concealed', value) ?? [];
  return kind?.kind === 'string' ? (kind.value as Value['kind']) : undefined;
}

function hiddenAlike(value: Value, other: Value | undefined): Value {
  const marks = other ? deepMarks(other) & HIDING_MARKS : MARK.none;
  if (!other || marks === MARK.none || value.kind === 'null') return value;
  const hasSameSteps = value.kind !== 'set' && isContainer(value) && isMapping(value) === isMapping(other);
  return hasSameSteps && !(other.marks & HIDING_MARKS)
    ? mapChildren(value, (child, step) => hiddenAlike(child, childAt(other, step)))
    : withMarks(value, marks);
}

function concealed(value: Value, label: Concealment): Value {
  const digest = identityOf(value);
  const args = [digest === undefined ? UNKNOWN : stringValue(digest), stringValue(value.kind)];
  const unknown = { ...unknownValue(value.type), untilApply: value.kind === 'unknown' && value.untilApply };
  return standingFor(unknown, { kind: 'form', form: 'concealed', args, label });
}

function isSecretPlace(place: SchemaPlace | undefined): boolean {
  return place?.attribute?.sensitive === true || place?.attribute?.writeOnly === true;
}

function elementOf(type: Type): Type {
  return 'element' in type ? type.element : type;
}
