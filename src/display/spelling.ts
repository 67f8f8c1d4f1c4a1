import { shortened } from '../diagnostics/index.js';
import { writeKey, writeString, writeValue } from '../hcl/index.js';
import {
  describePath,
  isAbsent,
  isContainer,
  isMapping,
  isSequence,
  sortedEntries,
  UNKNOWN,
  type Term,
  type UnknownValue,
  type Value,
} from '../values/index.js';
import { concealmentOf, secrecyIn, type Showable } from './concealer.js';

const LONGEST = 300;
const DEEPEST_TERM = 6;
const NOT_KNOWN = '(unknown)';
export const AFTER_APPLY = '(known after apply)';
const REFERENCE = /^[\w.-]+$/;

/** A value as HCL on one line. An unknown is spelt as what it stands for, such as `"${var.env}-api"`. */
export function spell(value: Showable): string {
  return shortened(new Speller().value(value, 0), LONGEST);
}

/** The same without a limit on the length of a text, for finding where two differ. */
export function spellWhole(value: Showable): string {
  return new Speller().value(value, 0);
}

class Speller {
  /** Terms share their operands, so one may stand for far more than was ever written. */
  #room = 10 * LONGEST;

  value(value: Value, depth: number): string {
    if (this.#room-- < 0) return '…';
    if (value.kind === 'unknown') return this.#unknown(value, depth + 1);
    if (isSequence(value)) return `[${this.#list(value.items, depth)}]`;
    if (!isMapping(value)) return value.kind === 'string' ? writeString(value.value) : writeValue(value);
    // A block has an attribute for all that could be set in it.
    const entries = sortedEntries(value).filter(([, entry]) => value.kind === 'map' || !isAbsent(entry));
    const texts = entries.map(([key, entry]) => `${writeKey(key)} = ${this.value(entry, depth)}`);
    return texts.length === 0 ? '{}' : `{ ${texts.join(', ')} }`;
  }

  #list(items: readonly Value[], depth: number): string {
    return items.map((item) => this.value(item, depth)).join(', ');
  }

  #unknown(unknown: UnknownValue, depth: number): string {
    const term = unknown.standsFor;
    const secrecy = secrecyIn(unknown);
    if (secrecy) return `(${secrecy} value)`;
    const spelt = term && (depth > DEEPEST_TERM ? '…' : this.#term(term, depth));
    return spelt ?? (unknown.untilApply ? AFTER_APPLY : NOT_KNOWN);
  }

  /** Undefined for a term that means nothing to a reader. */
  #term(term: Term, depth: number): string | undefined {
    switch (term.kind) {
      case 'input':
        return term.label ?? (REFERENCE.test(term.name) ? term.name : undefined);
      case 'attribute':
        return term.object.address + describePath(term.path);
      case 'part':
        return this.#part(term.of, term.key, depth);
      case 'template':
        return this.#template(
          term.parts.filter((part) => concealmentOf(part) !== 'files'),
          depth,
        );
      case 'call':
        return `${term.name}(${this.#list(
          term.args.filter((arg) => concealmentOf(arg) !== 'files'),
          depth,
        )})`;
      case 'form':
        return this.#form(term, depth);
    }
  }

  #part(of: Value, key: Value, depth: number): string | undefined {
    // Steps into one value take no depth, and a table is of less interest than its key.
    const whole = isContainer(of) && of.size > 4 ? (isMapping(of) ? '{…}' : '[…]') : this.value(of, depth - 1);
    if (whole === NOT_KNOWN || whole === AFTER_APPLY) return undefined;
    return whole + (key.kind === 'string' ? describePath([key.value]) : `[${this.value(key, depth)}]`);
  }

  #template(parts: readonly Value[], depth: number): string {
    const [only, second] = parts;
    if (only && !second) return this.value(only, depth);
    const pieces = parts.map((part) =>
      part.kind === 'string' ? writeString(part.value).slice(1, -1) : `\${${this.value(part, depth)}}`,
    );
    return `"${pieces.join('')}"`;
  }

  #form({ form, args, label }: Extract<Term, { kind: 'form' }>, depth: number): string | undefined {
    const operand = (at: number): string => this.value(args[at] ?? UNKNOWN, depth);
    switch (form) {
      case 'read':
        return label;
      case 'each.key':
      case 'each.value':
      case 'count.index':
        return form;
      case 'optional':
      case 'default':
      case 'decrypted':
      case 'token':
        return operand(0);
      case 'conditional':
        return `(${operand(0)} ? ${operand(1)} : ${operand(2)})`;
      case 'dynamic':
        return `[${this.#list(
          args.filter(({ kind }) => kind === 'object'),
          depth,
        )}, …]`;
      case 'for-tuple':
        return `[for … : ${operand(args.length - 1).slice(1, -1)}]`;
      default:
        if (/^\w/.test(form)) return undefined;
        return args.length === 1 ? form + operand(0) : `(${operand(0)} ${form} ${operand(1)})`;
    }
  }
}
