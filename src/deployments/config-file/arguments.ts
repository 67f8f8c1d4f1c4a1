import { isError, limitExceeded, LIMITS, type Problems, type Range } from '../../diagnostics/index.js';
import { asList, evaluate, type Attribute, type Budget, type Scope } from '../../hcl/index.js';
import { convert, deepMarks, isSequence, isWhollyKnown, types, type Value } from '../../values/index.js';
import type { WrittenText } from '../declared-files.js';
import { notKnown, wrongKind } from './messages.js';

/** Evaluates the arguments of one block. One that is absent, null or of no use gives undefined. */
export class ArgumentReader {
  /** Some argument was of no use, and has been reported. */
  hasFailed = false;
  readonly #scope: Scope;
  readonly #problems: Problems;
  readonly #budget: Budget;

  constructor(scope: Scope, budget: Budget, problems: Problems) {
    this.#scope = scope;
    this.#budget = budget;
    this.#problems = problems;
  }

  /** Parts of it may be unknown. */
  value(attribute: Attribute | undefined): Value | undefined {
    if (attribute === undefined) return undefined;
    const { diagnostics, unchecked } = this.#problems;
    if (this.#budget.spent > LIMITS.walkSteps.most) {
      diagnostics.push({ ...limitExceeded('walkSteps', attribute.nameRange), severity: 'error' });
      this.hasFailed = true;
      return undefined;
    }
    const before = diagnostics.length;
    const value = evaluate(attribute.expression, this.#scope, diagnostics, { budget: this.#budget });
    const hasErrors = diagnostics.slice(before).some(isError);
    if (!hasErrors && value.kind !== 'unknown') return value.kind === 'null' ? undefined : value;
    if (!hasErrors) unchecked.push(notKnown(attribute.name, attribute.expression.range));
    this.hasFailed = true;
    return undefined;
  }

  text(attribute: Attribute | undefined): WrittenText | undefined {
    const value = this.value(attribute);
    return attribute && value && this.textOf(value, attribute, 'a string', attribute.expression.range);
  }

  texts(attribute: Attribute | undefined): WrittenText[] {
    const value = this.value(attribute);
    if (attribute === undefined || value === undefined) return [];
    const { expression } = attribute;
    if (isSequence(value)) {
      const written = asList(expression);
      return value.items.flatMap(
        (item, at) => this.textOf(item, attribute, 'only strings', (written?.[at] ?? expression).range) ?? [],
      );
    }
    this.refuse(attribute, 'a list of strings', value);
    return [];
  }

  textOf(value: Value, attribute: Attribute, wanted: string, range: Range): WrittenText | undefined {
    const converted = convert(value, types.string);
    if (converted.kind === 'string' && !deepMarks(value)) return { text: converted.value, range };
    if (isWhollyKnown(value) && !deepMarks(value)) this.refuse(attribute, wanted, value, range);
    else this.#problems.unchecked.push(notKnown(attribute.name, range));
    this.hasFailed = true;
    return undefined;
  }

  refuse({ name, expression }: Attribute, wanted: string, value: Value, range = expression.range): void {
    this.#problems.diagnostics.push(wrongKind(name, wanted, value, range));
    this.hasFailed = true;
  }
}
