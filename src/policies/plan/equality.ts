import { differWhereWritten, Texts } from '../../changes/index.js';
import { factsOfType, IDENTIFIERS } from '../../providers/index.js';
import {
  childAt,
  childEntries,
  childValues,
  equals,
  identityWithinPlan,
  isContainer,
  termOf,
  type ObjectIdentity,
  type Value,
} from '../../values/index.js';

/** An attribute that names an object. */
interface Identifier {
  readonly object: ObjectIdentity;
  /** `id` for whichever attribute has the same value as the id. */
  readonly name: string;
}

/**
 * Compares two values of one plan by what their unknowns stand for. A bucket's id is not known before the bucket is made,
 * but it is the same as itself, another than the next bucket's, equal to the bucket's name, and never empty.
 */
export class PlanEquality {
  readonly #texts = new Texts();
  readonly #valueOf: (object: ObjectIdentity) => Value | undefined;

  /** `valueOf` gives the value of a managed object that is surely one, and undefined for all else. */
  constructor(valueOf: (object: ObjectIdentity) => Value | undefined) {
    this.#valueOf = valueOf;
  }

  /** Undefined when it cannot be told. */
  areEqual(a: Value, b: Value): boolean | undefined {
    const plainly = equals(a, b);
    if (plainly.kind === 'bool') return plainly.value;
    if (isContainer(a) && isContainer(b)) return a.kind === 'set' ? undefined : this.#areAllEqual(a, b);
    const [one, other] = [identifierIn(a), identifierIn(b)];
    if ((isNeverEmpty(one) && isEmpty(b)) || (isNeverEmpty(other) && isEmpty(a))) return false;
    return this.#compareTexts(this.#spelt(a, one), this.#spelt(b, other)) ?? this.#compareIdentifiers(one, other);
  }

  #areAllEqual(a: Value, b: Value): boolean | undefined {
    const verdicts = childEntries(a).map(([step, part]) => {
      const counterpart = childAt(b, step);
      return counterpart && this.areEqual(part, counterpart);
    });
    if (verdicts.includes(false)) return false;
    return verdicts.includes(undefined) || verdicts.length !== childValues(b).length ? undefined : true;
  }

  /** For an id that is a copy of another attribute, that attribute. */
  #spelt(value: Value, identifier: Identifier | undefined): Value {
    const source = identifier?.name === 'id' ? factsOfType(identifier.object.type).copies?.id : undefined;
    const copied = identifier && source !== undefined ? childAt(this.#valueOf(identifier.object), source) : undefined;
    return copied && copied.kind !== 'null' ? copied : value;
  }

  #compareTexts(a: Value, b: Value): boolean | undefined {
    const [one, other] = [a, b].map((each) =>
      identityWithinPlan(each) === undefined ? undefined : this.#texts.of(each),
    );
    if (one === undefined || other === undefined) return undefined;
    // An unknown keeps its term when it is converted, and a number is not equal to its own text.
    if (one === other) return a.type.kind === b.type.kind ? true : undefined;
    return differWhereWritten(one, other) ? false : undefined;
  }

  #compareIdentifiers(a: Identifier | undefined, b: Identifier | undefined): boolean | undefined {
    if (!a || a.name !== b?.name || a.object.type !== b.object.type) return undefined;
    if (!this.#valueOf(a.object) || !this.#valueOf(b.object)) return undefined;
    return a.object.address === b.object.address;
  }
}

function identifierIn(value: Value): Identifier | undefined {
  const term = termOf(value);
  if (term?.kind !== 'attribute' || term.path.length !== 1) return undefined;
  const [name] = term.path;
  if (name === factsOfType(term.object.type).copies?.id) return { object: term.object, name: 'id' };
  return IDENTIFIERS.has(name) ? { object: term.object, name: String(name) } : undefined;
}

function isNeverEmpty(identifier: Identifier | undefined): boolean {
  return identifier?.name === 'id' || identifier?.name === 'arn';
}

function isEmpty(value: Value): boolean {
  return value.kind === 'null' || (value.kind === 'string' && value.value === '');
}
