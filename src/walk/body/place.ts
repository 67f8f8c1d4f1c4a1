import type { Dialect } from '../../config/index.js';
import type { Range } from '../../diagnostics/index.js';
import type { Layout, NestedBlocks } from '../../graph/index.js';
import { missingItemRange, type Expression } from '../../hcl/index.js';
import type { Path } from '../../values/index.js';
import { partOf } from '../expression-parts.js';

export interface Place {
  readonly range: Range;
  /** The expression there, when the path leads to an argument that is written. */
  readonly expression: Expression | undefined;
}

/** Where a path into a decoded body is written: an argument, or else the opening of the innermost block on the way. */
export function placeOf(layout: Layout, path: Path, dialect: Dialect): Place {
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
  const inner = nested && blockAt(nested, rest);
  return inner && inner.rest.length > 0 ? placeOf(inner.layout, inner.rest, dialect) : opening;
}

/** Only blocks that are written out count, as in the reference tools. A member of a set has no place. */
function blockAt({ schema, written }: NestedBlocks, path: Path): { layout: Layout; rest: Path } | undefined {
  const blocks = written.filter(({ dynamic }) => !dynamic);
  const [step, ...rest] = path;
  switch (schema?.nesting) {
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
