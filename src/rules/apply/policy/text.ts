import { holdsSecret, isMapping, isSequence, type Term, type UnknownValue, type Value } from '../../../values/index.js';
import { Argument, HOLE } from '../argument.js';
import { ARN_FORMS } from '../aws/policies.js';
import type { CloudObject } from '../cloud-object.js';
import { documentOfDataSource } from './data-source.js';

/** Terms share their parts, so one may stand for far more text than was ever made. No policy comes near these. */
const MOST_VALUES = 20_000;
const MOST_DEPTH = 40;

/** The JSON text of a policy argument, with a `HOLE` for each part that is not known. */
export class PolicyText {
  readonly text: string;
  /** Whether any of it must stay out of messages. */
  isSecret = false;
  readonly #object: CloudObject;
  /** The least that the holes hold together. */
  #hiddenLength = 0;
  #values = 0;

  constructor(object: CloudObject, { value }: Argument) {
    this.#object = object;
    this.text = this.#spell(value, 0);
  }

  /** The least number of characters that it will have, white space aside. */
  get leastLength(): number {
    // A hole of which not even the type is known may be a single digit, with no quotes.
    return this.text.replaceAll(`"${HOLE}"`, '').replace(/[\s\uFFFF]/g, '').length + this.#hiddenLength;
  }

  #spell(value: Value, depth: number): string {
    if (this.#isTooMuch(value, depth)) return HOLE;
    if (value.kind !== 'unknown') return new Argument(value).known ?? HOLE;
    const term = value.standsFor;
    if (term?.kind === 'template') return term.parts.map((part) => this.#spell(part, depth + 1)).join('');
    const [encoded] = term?.kind === 'call' && term.name === 'jsonencode' ? term.args : [];
    if (encoded) return this.#encode(encoded, depth + 1);
    return (term?.kind === 'attribute' ? this.#spellAttribute(term, depth + 1) : undefined) ?? holeFor(value);
  }

  #spellAttribute({ address, path: [name] }: Term & { kind: 'attribute' }, depth: number): string | undefined {
    const source = this.#object.at(address);
    if (source?.type === 'aws_iam_policy_document' && (name === 'json' || name === 'minified_json')) {
      this.isSecret ||= source.arguments.isSecret;
      return this.#encode(documentOfDataSource(source.arguments), depth);
    }
    const form = source && ARN_FORMS.get(source.type);
    const own = form && source.get(form.name);
    if (!form || !own?.isSet || source.instance.address.mode !== 'managed') return undefined;
    if (name === 'id' && form.idIsName) return this.#spell(own.value, depth);
    if (name !== 'arn') return undefined;
    this.isSecret ||= own.isSecret;
    const start = 'arn:';
    this.#hiddenLength += form.start.length - start.length + (own.known?.length ?? 0);
    return start + HOLE;
  }

  #encode(value: Value, depth: number): string {
    if (this.#isTooMuch(value, depth)) return `"${HOLE}"`;
    if (isSequence(value)) return `[${value.items.map((item) => this.#encode(item, depth + 1)).join()}]`;
    if (isMapping(value)) {
      const entries = [...value.entries].map(
        ([key, entry]) => `${JSON.stringify(key)}:${this.#encode(entry, depth + 1)}`,
      );
      return `{${entries.join()}}`;
    }
    if (value.kind === 'null') return 'null';
    if (value.kind === 'bool') return String(value.value);
    return value.kind === 'number' ? this.#spell(value, depth) : JSON.stringify(this.#spell(value, depth));
  }

  #isTooMuch(value: Value, depth: number): boolean {
    this.isSecret ||= holdsSecret(value);
    return ++this.#values > MOST_VALUES || depth > MOST_DEPTH;
  }
}

/** With the start of the text, where that is known and cannot be JSON that the hole would have to close. */
function holeFor({ refinement }: UnknownValue): string {
  const prefix = refinement?.prefix ?? '';
  return /["\\[{]/.test(prefix) ? HOLE : prefix + HOLE;
}
