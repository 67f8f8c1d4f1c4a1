import {
  childAt,
  identityOf,
  listValue,
  mapChildren,
  mapUnknowns,
  operandsIn,
  setValue,
  typesEqual,
  type Path,
  type Value,
} from '../values/index.js';
import { askForCreation, askForUpdate, changedArguments, type Existing } from './ask.js';
import { asExisting } from './existing-values.js';

/**
 * A `dynamic` block over an unknown is one unknown to a provider, which so cannot see what in it forces a replacement.
 * This asks as if each made one block, and as if that one went away where it is made from something else now.
 */
export async function forcedInDynamicBlocks(existing: Existing, after: Value): Promise<Path[]> {
  const { draft, prior } = existing;
  const changed = new Set<string | number>(changedArguments(existing, after));
  const inChanged = (side: Value, change: (argument: Value, name: string | number) => Value): Value =>
    mapChildren(side, (argument, name) => (changed.has(name) ? change(argument, name) : argument));
  const [were, are]: [string[], string[]] = [[], []];
  const before = inChanged(existing.before, (argument) => withOneBlock(argument, were));
  const heads = [inChanged(after, (argument) => withOneBlock(argument, are))];
  if (were.length + are.length === 0) return [];
  if (were.join() !== are.join()) heads.push(inChanged(after, withNoBlock));

  const created = await askForCreation(draft, before);
  if (!created) return [];
  const made = asExisting(created, existing.identity);
  const withBlocks = { ...existing, before, prior: inChanged(prior, (stored, name) => childAt(made, name) ?? stored) };
  for (const head of heads) {
    const answer = await askForUpdate(withBlocks, head);
    if (answer.kind === 'planned' && answer.requiresReplace.length > 0) {
      return answer.requiresReplace.map((path) => path.slice(0, 1));
    }
  }
  return [];
}

/** Adds to `sources` what each `dynamic` block repeats over. */
function withOneBlock(value: Value, sources: string[]): Value {
  return mapDynamic(value, (operands, isBlock) => {
    sources.push(...operands.filter((operand) => !isBlock(operand)).map((source) => identityOf(source) ?? ''));
    return operands.filter(isBlock).map((block) => withOneBlock(block, sources));
  });
}

function withNoBlock(value: Value): Value {
  return mapDynamic(value, () => []);
}

function mapDynamic(
  value: Value,
  blocksOf: (operands: readonly Value[], isBlock: (operand: Value) => boolean) => Value[],
): Value {
  return mapUnknowns(value, (unknown) => {
    const { type } = unknown;
    const operands = operandsIn('dynamic', unknown);
    if (!operands || (type.kind !== 'list' && type.kind !== 'set')) return unknown;
    const blocks = blocksOf(operands, (operand) => operand.kind === 'object' && typesEqual(operand.type, type.element));
    return (type.kind === 'list' ? listValue : setValue)(blocks, type.element);
  });
}
