import { spanning, type Diagnostics } from '../../diagnostics/index.js';
import type { Attribute, Content, Traversal } from '../../hcl/index.js';
import { cannotOverride, conflictingRepetition, reservedBlockType } from '../messages/declarations.js';
import type { Repetition } from '../model.js';
import { blocksOf, type Decoding } from './decoding.js';
import { decodeReferenceList } from './static-forms.js';

const REPETITION_KINDS = ['count', 'enabled', 'for_each'] as const;

/** An override cannot replace `count` with `for_each`, and its `enabled` has no effect. */
export function decodeRepetition(
  content: Content,
  enabled: Attribute | undefined,
  base: Repetition | undefined,
  { dialect, diagnostics, isOverride }: Decoding,
): Repetition | undefined {
  const written = REPETITION_KINDS.flatMap((kind) => {
    const attribute = kind === 'enabled' ? enabled : content.attributes.get(kind);
    return attribute ? [{ kind, attribute }] : [];
  });
  const names = written.map(({ kind }) => kind);
  const [first, ...others] = written.sort((a, b) => a.attribute.range.start - b.attribute.range.start);
  if (!first) return base;
  const last = others.at(-1);
  if (last) {
    const forEach = dialect.reportsRepetitionOnForEach ? content.attributes.get('for_each') : undefined;
    const subject = forEach?.nameRange ?? spanning(first.attribute.nameRange, last.attribute.nameRange);
    diagnostics.push(conflictingRepetition(names, subject));
  }
  if (isOverride && (first.kind === 'enabled' || (first.kind === 'for_each' && base?.kind === 'count'))) return base;
  return { kind: first.kind, expression: first.attribute.expression };
}

/** With both, a use of `count.index` or `each.key` would be reported as a second mistake. */
export function hasCountAndForEach({ attributes }: Content): boolean {
  return attributes.has('count') && attributes.has('for_each');
}

export function decodeDependsOn(
  content: Content,
  base: readonly Traversal[] | undefined,
  { diagnostics, isOverride }: Decoding,
): readonly Traversal[] {
  const dependencies = decodeReferenceList(content.attributes.get('depends_on'), diagnostics);
  const [first] = dependencies;
  if (isOverride && first) diagnostics.push(cannotOverride('Unsupported override', 'depends_on', first.rootRange));
  return base ?? dependencies;
}

export function rejectReservedBlocks(
  content: Content,
  types: string[],
  within: string,
  diagnostics: Diagnostics,
): void {
  for (const { type, typeRange } of blocksOf(content, ...types)) {
    diagnostics.push(reservedBlockType(type, within, typeRange));
  }
}
