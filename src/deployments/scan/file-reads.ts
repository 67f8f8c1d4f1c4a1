import { FILE_FUNCTIONS } from '../../functions/index.js';
import { childrenOf, jsonTemplate, withoutNamespace, type Body, type Call, type Expression } from '../../hcl/index.js';
import { GAP, spellingOf } from './spelling.js';

export interface FileRead {
  /** A spelling. A relative path starts from the root's folder, as in file functions. */
  readonly path: string;
  readonly isTemplate: boolean;
}

/** The files and folders that the expressions in a body may read, found without evaluating anything. */
export function fileReadsIn(body: Body): FileRead[] {
  const reads: FileRead[] = [];
  const pending = expressionsIn(body);
  for (let expression = pending.pop(); expression; expression = pending.pop()) {
    if (expression.kind === 'call' && FILE_FUNCTIONS.has(withoutNamespace(expression.name))) {
      reads.push(readOf(expression));
    }
    // A path that leaves the folder may be handed to a provider, or to a downloaded module, that reads it.
    const path = expression.kind === 'template' ? spellingOf(expression) : '';
    if (path.includes('../') && !path.includes(GAP) && !path.includes('\n')) reads.push({ path, isTemplate: false });
    const children = expression.kind === 'json-string' ? [jsonTemplate(expression, [])] : childrenOf(expression);
    for (const child of children) pending.push(child);
  }
  return reads;
}

/** Unlike the function of this name in `config`, it also looks into broken blocks. */
function expressionsIn(body: Body): Expression[] {
  if (body.kind !== 'native') return body.kind === 'json' ? [body.value] : [];
  const own = Array.from(body.attributes.values(), ({ expression }) => expression);
  return [...own, ...body.blocks.flatMap((block) => expressionsIn(block.body))];
}

function readOf({ name, args: [first, second] }: Call): FileRead {
  const path = spellingOf(first);
  if (!name.endsWith('fileset')) return { path, isTemplate: name.endsWith('templatefile') };
  const pattern = `${path || '.'}/${spellingOf(second)}`;
  return { path: pattern.includes(GAP) ? GAP : pattern, isTemplate: false };
}
