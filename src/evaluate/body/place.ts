import type { Dialect } from '../../config/index.js';
import type { Range } from '../../diagnostics/index.js';
import type { Layout, NestedBlocks, NestedLayout } from '../../graph/index.js';
import { missingItemRange, type Expression } from '../../hcl/index.js';
import type { Path } from '../../values/index.js';
import { partOf } from '../provenance/expression-parts.js';

export interface BodyPlace {
  readonly range: Range;
  /** The expression there, when the path leads to an argument that is written. */
  readonly expression: Expression | undefined;
}

/** Where a path into a decoded body is written: an argument, or else the opening of the innermost block on the way. */
export function placeOf(layout: Layout, path: Path, dialect: Dialect, isOutermost = true): BodyPlace {
  const [name, ...rest] = path;
  const opening = { range: missingItemRange(layout.body), expression: undefined };
  if (typeof name !== 'string') return opening;
  const attribute = layout.attributes.get(name);
  if (attribute) {
    if (rest.length > 1 && !dialect.placesProblemsInsideArguments) {
      return { ...opening, expression: attribute.expression };
    }
    const expression = partOf(attribute.expression, rest);
    return { range: expression.range, expression };
  }
  const nested = layout.blocks.get(name);
  const namesWholeType =
    rest.length === 0 || (rest.length === 1 && typeof rest[0] === 'number' && !dialect.placesProblemsOnOneOfBlocks);
  if (!nested || (namesWholeType && isOutermost)) return opening;
  const inner = namesWholeType ? onlyBlock(nested) : blockAt(nested, rest);
  return inner ? placeOf(inner.layout, inner.rest, dialect, false) : opening;
}

interface Inner {
  readonly layout: Layout;
  readonly rest: Path;
}

/** Only blocks that are written out count, as in the reference tools. */
function staticBlocks({ written }: NestedBlocks): NestedLayout[] {
  return written.filter(({ dynamic }) => !dynamic);
}

/** A path stops at a set, whose members have no position. That leaves no doubt when there is one. */
function onlyBlock(nested: NestedBlocks): Inner | undefined {
  const [block, ...others] = staticBlocks(nested);
  return block && others.length === 0 ? { layout: block.layout, rest: [] } : undefined;
}

function blockAt(nested: NestedBlocks, path: Path): Inner | undefined {
  const blocks = staticBlocks(nested);
  const [step, ...rest] = path;
  switch (nested.schema?.nesting) {
    case 'list': {
      const block = typeof step === 'number' ? blocks[step] : undefined;
      return block && { layout: block.layout, rest };
    }
    case 'map': {
      const block = blocks.find((each) => each.block.labels[0] === step);
      return block && { layout: block.layout, rest };
    }
    case 'single':
    case 'group':
      return blocks[0] && { layout: blocks[0].layout, rest: path };
    default:
      return undefined;
  }
}
