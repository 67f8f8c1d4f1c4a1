import type { VariableSet } from '../../config/index.js';
import type { Range } from '../../diagnostics/index.js';
import { callsIn, layoutsOf, type ConfigGraph, type Layout } from '../../graph/index.js';
import { childrenOf, type Expression } from '../../hcl/index.js';
import { isSecretAttribute, placeIn, type SchemaPlace } from '../../providers/index.js';
import { childEntries, MARK, num, type Value } from '../../values/index.js';
import type { Walk } from '../scope/walk.js';

/** Remembers the text of each part of a value that is sensitive or ephemeral, or that the schema calls sensitive. */
export function noteSecretsIn(walk: Walk, value: Value, place?: SchemaPlace, secret = false): void {
  const hidden =
    secret || isSecretAttribute(place?.attribute) || (value.marks & (MARK.sensitive | MARK.ephemeral)) !== MARK.none;
  if (hidden && value.kind === 'string') walk.secretTexts.add(value.value);
  if (hidden && value.kind === 'number') walk.secretTexts.add(num.format(value.value));
  for (const [step, child] of childEntries(value)) noteSecretsIn(walk, child, place && placeIn(place, step), hidden);
}

/** Where secrets are written out: as values of sensitive variables, outputs and arguments, and inside `sensitive()`. */
export function secretRanges(graph: ConfigGraph, variableSets: readonly VariableSet[]): Range[] {
  const secrets: (Expression | undefined)[] = [];
  for (const vertex of graph.vertices()) {
    for (const layout of layoutsOf(vertex)) gatherSecretArguments(layout, secrets);
    for (const call of callsIn(vertex)) {
      if (call.name === 'sensitive' || call.name === 'core::sensitive') secrets.push(...call.args);
    }
    if (vertex.kind === 'output' && vertex.output.sensitive) secrets.push(vertex.output.value);
    if (vertex.kind !== 'variable' || !(vertex.variable.sensitive || vertex.variable.ephemeral)) continue;
    const inputs = vertex.node.parent ? [] : variableSets.map(({ values }) => values.get(vertex.variable.name));
    secrets.push(vertex.variable.default?.expression, vertex.argument?.expression);
    secrets.push(...inputs.map((raw) => (raw?.origin === 'file' ? raw.attribute.expression : undefined)));
  }
  return secrets.flatMap((expression) => (expression ? literalsIn(expression) : []));
}

function gatherSecretArguments(layout: Layout, secrets: (Expression | undefined)[]): void {
  for (const { name, expression } of layout.attributes.values()) {
    if (isSecretAttribute(layout.schema?.attributes.get(name))) secrets.push(expression);
  }
  for (const { written } of layout.blocks.values()) {
    for (const block of written) gatherSecretArguments(block.layout, secrets);
  }
}

function literalsIn(root: Expression): Range[] {
  const queue = [root];
  for (const expression of queue) for (const child of childrenOf(expression)) queue.push(child);
  const isText = (part: Expression): boolean =>
    part.kind === 'json-string' || (part.kind === 'literal' && part.value.kind !== 'null');
  return queue.filter(isText).map(({ range }) => range);
}
