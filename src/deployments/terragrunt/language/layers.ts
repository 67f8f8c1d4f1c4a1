import type { Diagnostics } from '../../../diagnostics/index.js';
import { sectionsIn } from './document.js';
import type { EvaluatedFile } from './evaluated-file.js';
import { asBlock, type Field, type EvaluatedBlock } from './field.js';
import { membersOf, mergeDeeply, mergeMembers, NO_MEMBERS } from './members.js';
import type { Members, UnitReading } from './reading.js';

export type MergeStrategy = 'no_merge' | 'shallow' | 'deep';

/** One file of a configuration, and how what comes after it is laid over it. */
export interface Layer {
  readonly file: EvaluatedFile;
  readonly strategy: MergeStrategy;
}

export interface Include extends Layer {
  /** Empty for a block with no label. */
  readonly name: string;
  readonly isExposed: boolean;
}

/** A file with what it includes: a unit's `terragrunt.hcl`, or what `read_terragrunt_config` is given. */
export interface Config {
  /** The folder of its own file. Relative paths start there, also in what it includes. */
  readonly directory: string;
  readonly reading: UnitReading;
  readonly own: EvaluatedFile;
  readonly includes: readonly Include[];
  /** What is laid over its own file: an `autoinclude` block of its stack, or the file that one is written to. */
  readonly autoinclude: Config | undefined;
  /** Weakest first: what it includes, its own file, and the layers of its autoinclude. */
  readonly layers: readonly Layer[];
  /** False when a file or a part of one could not be read. */
  readonly isWhole: boolean;
  readonly diagnostics: Diagnostics;
}

/** An argument of the file, or of a block of which a file has one, from the last layer that sets it. */
export function lastField(layers: readonly Layer[], name: string, blockType?: string): Field | undefined {
  const candidates = layers.flatMap(({ file }) => (blockType === undefined ? file.settings() : file.blocks(blockType)));
  return candidates.findLast((block) => block.get(name))?.get(name);
}

export function inputsOf(layers: readonly Layer[], reading: UnitReading): Members {
  return layers.reduceRight((over, { file, strategy }) => {
    const under = membersOf(file.settings().get('inputs'), reading);
    return mergeMembers(under, over, strategy === 'deep' ? 'deep' : 'shallow');
  }, NO_MEMBERS);
}

/** The labelled blocks of one type. A later one replaces an earlier one of its name, or is merged into it. */
export function namedBlocks(layers: readonly Layer[], type: string, within?: string): Map<string, EvaluatedBlock> {
  const merged = new Map<string, { block: EvaluatedBlock; strategy: MergeStrategy }>();
  for (const { file, strategy } of layers) {
    const outer = within === undefined ? [file.document] : sectionsIn(file.document, within);
    for (const block of outer.flatMap((section) => file.blocks(type, section))) {
      const under = merged.get(block.name);
      const isDeep = under?.strategy === 'deep' && type === 'dependency';
      merged.set(block.name, { block: isDeep ? mergeBlocks(under.block, block) : block, strategy });
    }
  }
  return new Map(Array.from(merged, ([name, { block }]) => [name, block]));
}

function mergeBlocks(under: EvaluatedBlock, over: EvaluatedBlock): EvaluatedBlock {
  const get = (name: string): Field | undefined => {
    const [lower, upper] = [under.get(name), over.get(name)];
    return lower && upper ? { ...upper, value: mergeDeeply(lower.value, upper.value) } : (upper ?? lower);
  };
  return { ...over, get };
}

/** A file may write it as a block or as an object. */
export function remoteStateOf(layers: readonly Layer[]): EvaluatedBlock | undefined {
  return layers
    .flatMap(({ file }) => {
      const object = file.settings().get('remote_state');
      return object ? asBlock(object) : file.blocks('remote_state');
    })
    .at(-1);
}

/** A file may write them as blocks, or as one object, in which there may be more than we know. */
export function generateBlocksOf(
  layers: readonly Layer[],
  reading: UnitReading,
): { blocks: EvaluatedBlock[]; isOpen: boolean } {
  const blocks = new Map<string, EvaluatedBlock>();
  let isOpen = false;
  for (const { file } of layers) {
    const object = membersOf(file.settings().get('generate'), reading);
    isOpen ||= object.isOpen;
    for (const block of [...Array.from(object.byName.values(), asBlock), ...file.blocks('generate')]) {
      blocks.set(block.name, block);
    }
  }
  return { blocks: [...blocks.values()], isOpen };
}
