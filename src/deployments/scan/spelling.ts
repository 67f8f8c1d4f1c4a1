import type { Expression } from '../../hcl/index.js';

/** Stands for a part of a text that only evaluation could give. No path or name holds this character. */
export const GAP = '\0';
/** Stands for `path.module`, so that what is learnt of a file holds wherever the file lies. */
export const MODULE_FOLDER = '\u0001';

/** A string as far as the source spells it out. */
export function spellingOf(expression: Expression | undefined): string {
  if (expression?.kind === 'json-string') return expression.text.replace(/[$%]\{.*\}/s, GAP);
  const parts = expression?.kind === 'template' ? expression.parts : [expression];
  return parts.map((part, at) => literalText(part) ?? (at === 0 ? folderText(part) : undefined) ?? GAP).join('');
}

export function inModule(spelling: string, moduleDirectory: string): string {
  return spelling.replace(MODULE_FOLDER, () => moduleDirectory);
}

/** Whether the spelling could turn out to be this text, going by what stands before its first gap and after its last. */
export function couldSpell(spelling: string, text: string): boolean {
  const [start = '', ...rest] = spelling.split(GAP);
  return rest.length === 0 ? text === start : text.startsWith(start) && text.endsWith(rest.at(-1) ?? '');
}

function literalText(part: Expression | undefined): string | undefined {
  return part?.kind === 'literal' && part.value.kind === 'string' ? part.value.value : undefined;
}

function folderText(part: Expression | undefined): string | undefined {
  if (part?.kind === 'lone-interpolation') return folderText(part.inner);
  if (part?.kind === 'call' && (part.name === 'abspath' || part.name === 'dirname')) {
    const inner = spellingOf(part.args[0]);
    if (inner.includes(GAP)) return undefined;
    return part.name === 'dirname' ? `${inner}/..` : inner;
  }
  const step = part?.kind === 'traversal' && part.root === 'path' ? part.steps[0] : undefined;
  if (step?.kind !== 'attribute') return undefined;
  return step.name === 'module' ? MODULE_FOLDER : '.';
}
