import type { Dialect, ModuleNode, Variable } from '../config/index.js';
import { marksOf } from '../evaluate/index.js';
import { referenceOf, type ConfigGraph, type Layout, type NestedLayout } from '../graph/index.js';
import {
  callsOf,
  evaluateConstant,
  traversalsOf,
  traversalText,
  type Expression,
  type Step,
  type Traversal,
} from '../hcl/index.js';
import {
  convert,
  mapValues,
  MARK,
  nullValue,
  objectValue,
  tupleValue,
  UNKNOWN,
  withMarks,
  type Value,
} from '../values/index.js';
import { objectOf, unlessEmpty, type Json, type JsonObject } from './json.js';
import type { SecretTest } from './secret-arguments.js';
import { SecretSources } from './secret-sources.js';
import type { PlanSecrets } from './secrets.js';
import { splitPlain, wholeOf } from './values.js';

/** Writes the expressions of `configuration`: each is its constant value, or what it refers to, or else empty. */
export class ExpressionWriter {
  readonly #dialect: Dialect;
  readonly #secrets: PlanSecrets;
  readonly #sources: SecretSources;

  constructor(graph: ConfigGraph, secrets: PlanSecrets) {
    this.#dialect = graph.dialect;
    this.#secrets = secrets;
    this.#sources = new SecretSources(graph);
  }

  expression(node: ModuleNode, expression: Expression, isSecret = false): JsonObject {
    // No line of a private file is shown.
    if (expression.range.file.isPrivate) return {};
    const value = isSecret ? undefined : constantIn(expression);
    return {
      constant_value: value && this.#constant(value, this.#sources.includes(node, expression)),
      references: this.#references(traversalsOf(expression)),
    };
  }

  /** The default of a variable, or the value that it is given. Undefined when that may not be written. */
  valueOfVariable(node: ModuleNode, variable: Variable, value: Value): Json | undefined {
    if (value.kind === 'null' && !value.marks) return null;
    return marksOf(variable) ? undefined : this.#constant(value, this.#sources.includes(node, variable));
  }

  /** As in Terraform's, the blocks that `dynamic` makes are absent. */
  body(node: ModuleNode, layout: Layout, isSecret: SecretTest): JsonObject | undefined {
    const attributes = objectOf(layout.attributes, ({ name, expression }) => {
      const written = this.expression(node, expression, isSecret(name, layout, expression));
      const value = layout.schema?.attributes.get(name)?.sensitive ? constantIn(expression) : undefined;
      // A policy may well ask whether a secret is written out in the code.
      return value ? { constant_value: this.#declaredSecret(value) } : written;
    });
    const blocks = objectOf(layout.blocks, ({ schema, written }, name) => {
      if (layout.schema?.attributes.has(name)) return this.#argumentOfBlocks(written, isSecret(name, layout));
      const bodies = written.flatMap(({ block, layout: inner, dynamic }) =>
        dynamic ? [] : [[block.labels[0] ?? '', this.body(node, inner, isSecret) ?? {}] as const],
      );
      if (schema?.nesting === 'map') return objectOf(bodies, (body) => body);
      const isOne = schema?.nesting === 'single' || schema?.nesting === 'group';
      return isOne ? bodies[0]?.[1] : unlessEmpty(bodies.map(([, body]) => body));
    });
    return (attributes ?? blocks) && { ...attributes, ...blocks };
  }

  /** For `depends_on`. */
  addresses(traversals: readonly Traversal[]): Json | undefined {
    return unlessEmpty(traversals.flatMap((traversal) => this.#referencesOf(traversal).slice(0, 1)));
  }

  /** An argument that is written as blocks is one expression. */
  #argumentOfBlocks(written: readonly NestedLayout[], isSecret: boolean): JsonObject | undefined {
    const plain = written.filter(({ dynamic }) => !dynamic);
    if (plain.length === 0) return undefined;
    const traversals = plain.flatMap(({ layout }) => layout.traversals);
    const value = isSecret || traversals.length > 0 ? undefined : constantOfBlocks(written);
    return { constant_value: value && this.#constant(value, false), references: this.#references(traversals) };
  }

  #references(traversals: readonly Traversal[]): Json | undefined {
    return unlessEmpty(traversals.flatMap((traversal) => this.#referencesOf(traversal)));
  }

  #constant(value: Value, feedsSecret: boolean): Json | undefined {
    if (feedsSecret && !this.#secrets.isShownAnyway(value)) return undefined;
    return wholeOf(splitPlain(this.#secrets.concealer.conceal({ value })));
  }

  #declaredSecret(value: Value): Json | undefined {
    return wholeOf(splitPlain(this.#secrets.concealer.conceal({ value: withMarks(value, MARK.sensitive) }), true));
  }

  /** A reference and each of its beginnings that names something: `a.b["k"].id`, `a.b["k"]`, `a.b`. */
  #referencesOf(traversal: Traversal): string[] {
    const reference = referenceOf(traversal, this.#dialect);
    if (!reference) return [];
    const { root, steps, range } = traversal;
    const isHidden = (step: Step): boolean =>
      step.kind === 'index' &&
      (range.file.isPrivate || (step.key.kind === 'string' && this.#secrets.isHiddenKey(step.key.value)));
    const longest = steps.some(isHidden) ? steps.findIndex(isHidden) : steps.length;
    const keepsKey = reference.kind === 'module' && reference.rest[0]?.kind === 'index';
    const shortest = Math.min(longest, steps.length - reference.rest.length + Number(keepsKey));
    return Array.from({ length: longest - shortest + 1 }, (_, dropped) =>
      traversalText({ root, steps: steps.slice(0, longest - dropped) }),
    );
  }
}

function constantIn(expression: Expression): Value | undefined {
  return traversalsOf(expression).length + callsOf(expression).length === 0
    ? evaluateConstant(expression, [])
    : undefined;
}

/** With a null for each argument that is left out, and an unknown for what is no constant. */
function constantOfBlocks(written: readonly NestedLayout[]): Value {
  const blocks = written.map(({ layout, dynamic }) => {
    if (dynamic || !layout.schema) return UNKNOWN;
    const entries = mapValues(layout.schema.attributes, ({ type }, name) => {
      const [attribute, nested] = [layout.attributes.get(name), layout.blocks.get(name)];
      if (nested) return constantOfBlocks(nested.written);
      const value = convert(attribute ? (constantIn(attribute.expression) ?? UNKNOWN) : nullValue(), type);
      return value.kind === 'failure' ? UNKNOWN : value;
    });
    return objectValue(entries);
  });
  return tupleValue(blocks);
}
