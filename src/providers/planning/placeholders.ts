import {
  boolValue,
  isWhollyKnown,
  listValue,
  mapChildren,
  mapValue,
  numberValue,
  setValue,
  stringValue,
  type Type,
  type Value,
} from '../../values/index.js';
import { TEXT_FORMS } from '../known/lookup.js';
import { STAND_IN } from '../plugin/calls.js';
import { emptyOf } from './parts.js';

const FIRST_NUMBER = 31_000;
const TOKEN = new RegExp(`^(?:${TEXT_FORMS.map(({ prefix }) => prefix).join('|')})?${STAND_IN}-(\\d+)$`);

/** Known values that take the place of unknown or secret ones, where a plugin needs to be given something. */
export class Placeholders {
  readonly #originals: Value[];
  readonly #isSame: (earlier: Value, later: Value) => boolean;

  /** The same values get the same placeholders as in `earlier`. */
  constructor(earlier?: Placeholders, isSame: (earlier: Value, later: Value) => boolean = Object.is) {
    this.#originals = earlier ? [...earlier.#originals] : [];
    this.#isSame = isSame;
  }

  has(original: Value): boolean {
    return this.#originals.some((other) => this.#isSame(other, original));
  }

  /** `name` is that of its attribute. */
  of(original: Value, name = ''): Value {
    const known = this.#originals.findIndex((other) => this.#isSame(other, original));
    return placeholder(original.type, known >= 0 ? known : this.#originals.push(original) - 1, name);
  }

  /** With a placeholder for every unknown. */
  filling(value: Value, name = ''): Value {
    if (value.kind === 'unknown') return this.of(value, name);
    if (isWhollyKnown(value)) return value;
    return mapChildren(value, (child, step) => this.filling(child, value.kind === 'object' ? String(step) : name));
  }

  /** The string that a text is the placeholder of. */
  originalOf(text: string): Value | undefined {
    const original = this.#originals[Number(TOKEN.exec(text)?.[1])];
    return original?.type.kind === 'string' ? original : undefined;
  }
}

function placeholder(type: Type, index: number, name: string): Value {
  const token = `${STAND_IN}-${index}`;
  switch (type.kind) {
    case 'string':
    case 'dynamic':
      return stringValue((TEXT_FORMS.find(({ attributes }) => attributes.test(name))?.prefix ?? '') + token);
    case 'number':
      return numberValue(FIRST_NUMBER + index);
    case 'bool':
      return boolValue(true);
    case 'list':
    case 'set':
    case 'map': {
      // A made-up block would make many plugins panic.
      if (type.element.kind === 'object') return emptyOf(type);
      const element = placeholder(type.element, index, name);
      if (type.kind === 'map') return mapValue(new Map([[token, element]]), element.type);
      return (type.kind === 'list' ? listValue : setValue)([element], element.type);
    }
    default:
      return emptyOf(type);
  }
}
