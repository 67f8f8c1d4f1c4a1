import { limitExceeded, LIMITS, type Diagnostics } from '../../../diagnostics/index.js';
import { evaluate, type Attribute, type Scope } from '../../../hcl/index.js';
import { isMapping, UNKNOWN } from '../../../values/index.js';
import { circularValue } from '../messages.js';
import { sectionsIn, type Document, type UnitSection } from './document.js';
import type { EvaluatedBlock, Field } from './field.js';
import type { UnitReading } from './reading.js';

/** One file as one unit reads it. Each argument is evaluated once, when it is first asked for. */
export class EvaluatedFile {
  readonly path: string;
  readonly document: Document;
  readonly locals: ReadonlyMap<string, Attribute>;
  readonly #reading: UnitReading;
  readonly #diagnostics: Diagnostics;
  readonly #scopeOf: (file: EvaluatedFile, within: UnitSection) => Scope;
  /** Undefined while it is being evaluated. */
  readonly #fields = new Map<Attribute, Field | undefined>();

  constructor(
    path: string,
    document: Document,
    reading: UnitReading,
    scopeOf: (file: EvaluatedFile, within: UnitSection) => Scope,
    diagnostics: Diagnostics,
  ) {
    this.path = path;
    this.document = document;
    this.locals = new Map(sectionsIn(this.document, 'locals').flatMap(({ attributes }) => [...attributes]));
    this.#reading = reading;
    this.#scopeOf = scopeOf;
    this.#diagnostics = diagnostics;
    for (const diagnostic of this.document.problems.diagnostics) diagnostics.push(diagnostic);
    reading.unchecked.push(...this.document.problems.unchecked);
  }

  /** The file's own arguments, or those of one of its blocks. */
  settings(section: UnitSection = this.document): EvaluatedBlock {
    const get = (name: string): Field | undefined => {
      const attribute = section.attributes.get(name);
      const field = attribute && this.#field(attribute, section);
      return field?.value.kind === 'null' ? undefined : field;
    };
    return { name: section.name, header: section.header, get };
  }

  blocks(type: string, within: UnitSection = this.document): EvaluatedBlock[] {
    return sectionsIn(within, type).map((section) => this.settings(section));
  }

  local(name: string): Field | undefined {
    const attribute = this.locals.get(name);
    const [section] = sectionsIn(this.document, 'locals');
    return attribute && section && this.#field(attribute, section);
  }

  /** What the names mean in one of its blocks. */
  scopeIn(section: UnitSection): Scope {
    return this.#scopeOf(this, section);
  }

  /** Terragrunt evaluates everything, whether or not it is used. An `autoinclude` is evaluated with what it adds to. */
  evaluateAll(section: UnitSection = this.document): void {
    for (const attribute of section.attributes.values()) this.#field(attribute, section);
    for (const inner of section.sections) if (inner.type !== 'autoinclude') this.evaluateAll(inner);
  }

  #field(attribute: Attribute, section: UnitSection): Field {
    const known = this.#fields.get(attribute);
    if (known) return known;
    const { name, nameRange, expression } = attribute;
    const { budget, writtenIn } = this.#reading;
    const diagnostics = this.#diagnostics;
    const unknown = { name, nameRange, expression, diagnostics, scope: this.scopeIn(section), value: UNKNOWN };
    if (this.#fields.has(attribute)) {
      diagnostics.push(circularValue(name, nameRange));
      return unknown;
    }
    if (budget.spent > LIMITS.walkSteps.most) return unknown;
    this.#fields.set(attribute, undefined);
    const value = evaluate(expression, unknown.scope, diagnostics, { budget });
    if (budget.spent > LIMITS.walkSteps.most) diagnostics.push(limitExceeded('walkSteps', expression.range));
    // Many expressions share one plain unknown, which must not be taken for this one's.
    const field = { ...unknown, value: value.kind === 'unknown' && !writtenIn.has(value) ? { ...value } : value };
    const isTraced = isMapping(value) || value.kind === 'string' || value.kind === 'unknown';
    if (isTraced && !writtenIn.has(field.value)) writtenIn.set(field.value, field);
    this.#fields.set(attribute, field);
    return field;
  }
}
