import { posix } from 'node:path';
import { FILE_FUNCTIONS } from '../../functions/index.js';
import { childrenOf, jsonTemplate, type Body, type Call, type Expression } from '../../hcl/index.js';

/** A path as far as the source spells it out. A relative one starts from the root's folder, as in file functions. */
export type PathText =
  | { readonly kind: 'whole'; readonly text: string }
  /** Only the end of the file's name is known, and that may be empty. */
  | { readonly kind: 'ending'; readonly text: string };

export type FileRead = PathText & { readonly isTemplate: boolean };

/** The files and folders that the expressions in a body may read, found without evaluating anything. */
export function fileReadsIn(body: Body, moduleDirectory: string): FileRead[] {
  const reads: FileRead[] = [];
  const pending = expressionsIn(body);
  for (let expression = pending.pop(); expression; expression = pending.pop()) {
    if (expression.kind === 'call' && FILE_FUNCTIONS.has(expression.name.replace('core::', ''))) {
      reads.push(readOf(expression, moduleDirectory));
    }
    // A path that leaves the folder may be handed to a provider, or to a downloaded module, that reads it.
    const mention = expression.kind === 'template' ? pathTextOf(expression, moduleDirectory) : undefined;
    if (mention?.kind === 'whole' && mention.text.includes('../')) reads.push({ ...mention, isTemplate: false });
    const children = expression.kind === 'json-string' ? [jsonTemplate(expression, [])] : childrenOf(expression);
    for (const child of children) pending.push(child);
  }
  return reads;
}

function expressionsIn(body: Body): Expression[] {
  if (body.kind !== 'native') return body.kind === 'json' ? [body.value] : [];
  const own = Array.from(body.attributes.values(), ({ expression }) => expression);
  return [...own, ...body.blocks.flatMap((block) => expressionsIn(block.body))];
}

function readOf({ name, args: [first, second] }: Call, moduleDirectory: string): FileRead {
  const path = pathTextOf(first, moduleDirectory);
  if (!name.endsWith('fileset')) return { ...path, isTemplate: name.endsWith('templatefile') };
  const pattern = pathTextOf(second, moduleDirectory);
  if (path.kind === 'ending' || pattern.kind === 'ending') return { kind: 'ending', text: '', isTemplate: false };
  return { kind: 'whole', text: posix.join(path.text, pattern.text), isTemplate: false };
}

function pathTextOf(expression: Expression | undefined, moduleDirectory: string): PathText {
  const parts = expression?.kind === 'template' ? expression.parts : [expression];
  const texts = parts.map(
    (part, at) => literalText(part) ?? (at === 0 ? folderText(part, moduleDirectory) : undefined),
  );
  const known = texts.slice(texts.lastIndexOf(undefined) + 1).join('');
  if (!texts.includes(undefined)) return { kind: 'whole', text: known };
  return { kind: 'ending', text: known.slice(known.lastIndexOf('/') + 1) };
}

function literalText(part: Expression | undefined): string | undefined {
  return part?.kind === 'literal' && part.value.kind === 'string' ? part.value.value : undefined;
}

function folderText(part: Expression | undefined, moduleDirectory: string): string | undefined {
  if (part?.kind === 'lone-interpolation') return folderText(part.inner, moduleDirectory);
  const step = part?.kind === 'traversal' && part.root === 'path' ? part.steps[0] : undefined;
  if (step?.kind !== 'attribute') return undefined;
  return step.name === 'module' ? moduleDirectory : '.';
}
