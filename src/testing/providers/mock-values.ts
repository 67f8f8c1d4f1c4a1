import { hash } from 'node:crypto';
import type { Dialect } from '../../config/index.js';
import { isBody, mapMembers, placeIn, topOf, type BlockSchema, type SchemaPlace } from '../../providers/index.js';
import {
  aType,
  blankOf,
  childAt,
  childValues,
  convert,
  holdsSecret,
  isAbsent,
  isCollectionType,
  isContainer,
  isMapping,
  mapValues,
  nullValue,
  objectValue,
  stringValue,
  tupleValue,
  UNKNOWN,
  unknownValue,
  untilApply,
  withMarksOf,
  withoutOptional,
  type Path,
  type Type,
  type Value,
} from '../../values/index.js';

// A mock leaves every argument as it is written, and gives a value to each attribute that a provider would compute:
// the one that the test names, or else a made-up one.

/** Says what a computed attribute with no argument becomes. `given` is what the test names for it. */
type Compute = (type: Type, given: Value | undefined, path: Path) => Value;

/** The arguments, with each computed attribute left until apply. */
export function withComputedUnknown(config: Value, schema: BlockSchema): Value {
  return completed(config, topOf(schema), undefined, [], (type) => untilApply(unknownValue(type)));
}

/** The arguments as a state holds them, with nothing computed. */
export function withoutWriteOnly(config: Value, schema: BlockSchema): Value {
  return completed(config, topOf(schema), undefined, [], (type) => nullValue(type));
}

/** Gives one object its computed values, and keeps what is wrong with those that the test names. */
export class MockComposer {
  /** Each is the end of a sentence that starts with the attribute. */
  readonly problems: { readonly path: Path; readonly text: string }[] = [];
  readonly #seed: string;
  readonly #rules: Dialect['testRuns'];
  #made = 0;

  /** The same `seed` gives the same made-up strings. */
  constructor(seed: string, { testRuns }: Dialect) {
    this.#seed = seed;
    this.#rules = testRuns;
  }

  compose(config: Value, schema: BlockSchema, given: Value): Value {
    if (this.#rules.checksMockValues) this.#checkNames(config, schema, given, []);
    return completed(config, topOf(schema), given, [], (type, named, path) => this.#compute(type, named, path, given));
  }

  #compute(type: Type, named: Value | undefined, path: Path, all: Value): Value {
    // The values for a type of block are one object, which holds for each of those blocks.
    for (let length = 0, outer = all; length < path.length; length++) {
      if (outer.kind !== 'object' && outer.kind !== 'unknown' && (outer.kind !== 'null' || length === 0)) {
        return this.#refuse(type, path.slice(0, length), `must be an object, but is ${aType(outer.type)}`);
      }
      const inner = childAt(outer, path[length] ?? '');
      if (!inner) return outer.kind === 'unknown' ? unknownValue(type) : this.#madeUp(type);
      outer = inner;
    }
    const converted = convert(this.#rules.checksMockValues ? (named ?? UNKNOWN) : this.#filled(type, named), type);
    if (converted.kind !== 'failure') return converted;
    return this.#refuse(type, path, `does not fit${named && holdsSecret(named) ? '' : `: ${converted.message}`}`);
  }

  /** An object inside a value may leave attributes out, and have others. */
  #filled(type: Type, given: Value | undefined): Value {
    if (!given) return this.#madeUp(type);
    if (type.kind === 'object' && isMapping(given)) {
      const entries = mapValues(type.attributes, (part, name) => this.#filled(part, given.entries.get(name)));
      return withMarksOf(objectValue(entries), given);
    }
    if (!isCollectionType(type) || !isContainer(given)) return given;
    const fill = (part: Value): Value => this.#filled(type.element, part);
    return withMarksOf(
      isMapping(given) ? objectValue(mapValues(given.entries, fill)) : tupleValue(given.items.map(fill)),
      given,
    );
  }

  #madeUp(type: Type): Value {
    if (type.kind === 'string') {
      return stringValue(madeUpText(`${this.#seed} ${this.#made++}`, this.#rules.formOfMadeUpText));
    }
    if (type.kind === 'object') return objectValue(mapValues(type.attributes, (part) => this.#madeUp(part)));
    const blank = convert(blankOf(type), type);
    return blank.kind === 'failure' ? nullValue(type) : blank;
  }

  #checkNames(config: Value, schema: BlockSchema, given: Value, path: Path): void {
    for (const [name, value] of isMapping(given) ? given.entries : []) {
      const [attribute, nested, written] = [
        schema.attributes.get(name),
        schema.blocks.get(name),
        childAt(config, name),
      ];
      const refuse = (text: string): unknown => this.problems.push({ path: [...path, name], text });
      if (attribute) {
        if (!attribute.computed) refuse('is not computed by the provider');
        else if (written?.kind !== 'null') refuse('is set in the configuration');
      } else if (!nested) refuse('is no attribute of this type');
      else if (value.kind !== 'object') refuse(`must be an object, but is ${aType(value.type)}`);
      else if (!written || isAbsent(written)) refuse('is a block that the configuration does not have');
      else {
        const bodies = isBody(placeIn(topOf(schema), name)) ? [written] : childValues(written);
        for (const body of bodies) this.#checkNames(body, nested.block, value, [...path, name]);
      }
    }
  }

  #refuse(type: Type, path: Path, text: string): Value {
    this.problems.push({ path, text });
    return unknownValue(type);
  }
}

function completed(bodies: Value, place: SchemaPlace, given: Value | undefined, path: Path, compute: Compute): Value {
  return mapMembers(bodies, place, (value, at) => {
    const { name, attribute } = at;
    if (attribute?.writeOnly) return nullValue(value.type);
    if (attribute?.computed && value.kind === 'null') {
      return compute(withoutOptional(attribute.type), childAt(given, name), [...path, name]);
    }
    return completed(value, at, childAt(given, name), [...path, name], compute);
  });
}

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
const DIGITS = '0123456789';

/**
 * The real tools draw these at random. Ours follow from the seed, so that a result can be repeated, and have the
 * likeliest form: a letter first and a digit somewhere. In `form`, `a` is a small letter, `A` a capital, `0` a digit, and `x` a small letter or a digit.
 */
function madeUpText(seed: string, form: string): string {
  const bytes = hash('sha256', seed, 'buffer');
  return form.replace(/./g, (kind, at: number) => {
    const characters = { a: LETTERS, A: LETTERS.toUpperCase(), 0: DIGITS }[kind] ?? LETTERS + DIGITS;
    return characters.charAt((bytes[at] ?? 0) % characters.length);
  });
}
