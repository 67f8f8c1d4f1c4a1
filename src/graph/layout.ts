import type { Diagnostics } from '../diagnostics/index.js';
import { traversalsOf, type Attribute, type Block, type Body, type Traversal } from '../hcl/index.js';
import type { BlockSchema, NestedBlockSchema } from '../providers/index.js';
import { readDynamicBlock, type DynamicBlock } from './dynamic-block.js';
import { unknownDynamicType } from './messages.js';
import { readContent } from './read-content.js';
import { syntaxOf, type Syntax } from './syntax.js';

/** A body read against its schema, with nothing evaluated. It is the same for every instance, walk and root. */
export interface Layout {
  readonly body: Body;
  /** Without one, the layout has whatever is written, so that its expressions can still be checked. */
  readonly schema: BlockSchema | undefined;
  readonly attributes: ReadonlyMap<string, Attribute>;
  /** The block types that are written. */
  readonly blocks: ReadonlyMap<string, NestedBlocks>;
  /** Of this body alone. The walk reports them if it gets here: an empty dynamic block's content is never judged. */
  readonly diagnostics: Diagnostics;
  /** At any depth, without those of dynamic blocks' iterators. */
  readonly traversals: readonly Traversal[];
  /** Those of them that decide what dynamic blocks make. */
  readonly expansionTraversals: readonly Traversal[];
}

export interface NestedBlocks {
  readonly schema: NestedBlockSchema | undefined;
  readonly written: NestedLayout[];
  /** One of them could not be read, so it is not known how many there are. */
  malformed: boolean;
}

export interface NestedLayout {
  readonly block: Block;
  /** Of a dynamic block, its content. */
  readonly layout: Layout;
  readonly dynamic: DynamicBlock | undefined;
}

const layouts = new WeakMap<Body, Map<BlockSchema | undefined, Layout>>();

export function layOut(body: Body, schema: BlockSchema | undefined): Layout {
  let bySchema = layouts.get(body);
  if (!bySchema) layouts.set(body, (bySchema = new Map<BlockSchema | undefined, Layout>()));
  let layout = bySchema.get(schema);
  if (!layout) bySchema.set(schema, (layout = read(body, schema)));
  return layout;
}

function read(body: Body, schema: BlockSchema | undefined): Layout {
  const diagnostics: Diagnostics = [];
  const syntax = syntaxOf(body, schema);
  const content = readContent(body, syntax.body, diagnostics);
  const blocks = new Map<string, NestedBlocks>();
  const traversals = [...content.attributes.values()].flatMap(({ expression }) => traversalsOf(expression));
  const expansionTraversals: Traversal[] = [];
  for (const block of content.blocks) {
    const nested = addBlock(block, syntax, blocks, diagnostics);
    if (!nested) continue;
    const { layout, dynamic } = nested;
    const isFree = ({ root }: Traversal): boolean => root !== dynamic?.iterator;
    const deciding = dynamic ? traversalsOf(dynamic.forEach) : [];
    const labelling = dynamic?.label ? traversalsOf(dynamic.label) : [];
    for (const traversal of [...deciding, ...[...labelling, ...layout.traversals].filter(isFree)]) {
      traversals.push(traversal);
    }
    expansionTraversals.push(...deciding, ...layout.expansionTraversals.filter(isFree));
  }
  const judged = schema ? diagnostics : [];
  return { body, schema, attributes: content.attributes, blocks, diagnostics: judged, traversals, expansionTraversals };
}

function addBlock(
  block: Block,
  syntax: Syntax,
  blocks: Map<string, NestedBlocks>,
  diagnostics: Diagnostics,
): NestedLayout | undefined {
  const isDynamic = block.type === 'dynamic' && !syntax.nested?.has('dynamic');
  const type = isDynamic ? (block.labels[0] ?? '') : block.type;
  const schema = syntax.nested?.get(type);
  if (syntax.nested && !schema) {
    diagnostics.push(unknownDynamicType(type, syntax.nested.keys(), block.labelRanges[0] ?? block.header));
    return undefined;
  }
  const group = blocks.get(type) ?? { schema, written: [], malformed: false };
  blocks.set(type, group);
  const dynamic = isDynamic ? readDynamicBlock(block, type, schema?.nesting === 'map', diagnostics) : undefined;
  if (isDynamic && !dynamic) {
    group.malformed = true;
    return undefined;
  }
  const nested = { block, layout: read(dynamic?.content ?? block.body, schema?.block), dynamic };
  group.written.push(nested);
  return nested;
}
