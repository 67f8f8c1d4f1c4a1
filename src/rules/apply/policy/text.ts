import { HoleWriter } from '../../../functions/index.js';
import { holdsSecret, resultOf, UNKNOWN, type Term, type UnknownValue, type Value } from '../../../values/index.js';
import { Argument, HOLE } from '../argument.js';
import { ARN_FORMS } from '../aws/policies.js';
import type { CloudObject } from '../cloud-object.js';
import { documentOfDataSource } from './data-source.js';

/** A document may take in others, which in a mistake may lead back to it. */
const MOST_DEPTH = 40;
/** Follows a hole once for each character that it is sure to hold. */
const PADDING = '\uFFFE';

/** The JSON text of a policy argument, with a `HOLE` for each part that is not known. */
export class PolicyText {
  readonly text: string;
  /** Whether any of it must stay out of messages. */
  isSecret = false;
  readonly #object: CloudObject;
  /** The least that the holes hold together. */
  readonly #hiddenLength: number;
  readonly #writer = new HoleWriter((unknown, depth) => this.#fill(unknown, depth));

  constructor(object: CloudObject, { value }: Argument) {
    this.#object = object;
    const padded = this.#spell(value, 0);
    this.text = padded.replaceAll(PADDING, '');
    this.#hiddenLength = padded.length - this.text.length;
  }

  /** The least number of characters that it will have, white space aside. */
  get leastLength(): number {
    // A hole of which not even the type is known may be a single digit, with no quotes.
    return this.text.replaceAll(`"${HOLE}"`, '').replace(/[\s\uFFFF]/g, '').length + this.#hiddenLength;
  }

  #spell(value: Value, depth: number): string {
    this.isSecret ||= holdsSecret(value);
    return this.#writer.textOf(value, depth) ?? HOLE;
  }

  #fill(unknown: UnknownValue, depth: number): string {
    const term = depth < MOST_DEPTH ? unknown.standsFor : undefined;
    return (term?.kind === 'attribute' ? this.#spellAttribute(term, depth) : undefined) ?? holeFor(unknown);
  }

  #spellAttribute({ object, path: [name] }: Term & { kind: 'attribute' }, depth: number): string | undefined {
    const source = this.#object.at(object.address);
    if (source?.type === 'aws_iam_policy_document' && (name === 'json' || name === 'minified_json')) {
      this.isSecret ||= source.arguments.isSecret;
      return this.#spell(resultOf('jsonencode', [documentOfDataSource(source.arguments)], UNKNOWN), depth);
    }
    const form = source && ARN_FORMS.get(source.type);
    const own = form && source.get(form.name);
    if (!form || !own?.isSet || source.instance.resource.mode !== 'managed') return undefined;
    if (name === 'id' && form.idIsName) return this.#spell(own.value, depth);
    if (name !== 'arn') return undefined;
    this.isSecret ||= own.isSecret;
    const start = 'arn:';
    return start + HOLE + PADDING.repeat(form.start.length - start.length + (own.known?.length ?? 0));
  }
}

/** With the start of the text, where that is known and cannot be JSON that the hole would have to close. */
function holeFor({ refinement }: UnknownValue): string {
  const prefix = refinement?.prefix ?? '';
  return /["\\[{]/.test(prefix) ? HOLE : prefix + HOLE;
}
