import { FILE_FUNCTIONS } from '../../functions/index.js';
import { childrenOf, jsonTemplate, withoutNamespace, type Body, type Call, type Expression } from '../../hcl/index.js';
import { argumentsIn, blocksIn } from './blocks.js';
import { GAP, MODULE_FOLDER, spellingOf } from './spelling.js';

export interface FileRead {
  /** A spelling. A relative path starts from the root's folder, as in file functions. */
  readonly path: string;
  /**
   * It is read as `text`, which may name more files, or as a `template`, which may read some. Of `bytes` only a digest or
   * the names are taken. An `unknown` one only looks like a path, which a provider or a downloaded module may read.
   */
  readonly use: 'text' | 'template' | 'bytes' | 'unknown';
}

/** Among a data source's arguments, such as `source_dir` of an `archive_file`. */
const NAMES_FILES = /(?:^|_)(?:dir|file|filename)$/;
const STEP_UP = /(?:^|\/)\.\.(?:\/|$)/;
const USES = new Map<string, FileRead['use']>([
  ['file', 'text'],
  ['filebase64', 'text'],
  ['templatefile', 'template'],
]);

/** The files and folders that the expressions in a body may read, found without evaluating anything. */
export function fileReadsIn(body: Body): FileRead[] {
  const reads = blocksIn(body, 'data', 2).flatMap((block) =>
    argumentsIn(block.body)
      .filter(({ name }) => NAMES_FILES.test(name))
      .map(({ expression }): FileRead => ({ path: spellingOf(expression), use: 'bytes' })),
  );
  const pending = expressionsIn(body);
  for (let expression = pending.pop(); expression; expression = pending.pop()) {
    if (expression.kind === 'call' && FILE_FUNCTIONS.has(withoutNamespace(expression.name))) {
      reads.push(readOf(expression));
    }
    if (expression.kind === 'template' || expression.kind === 'call') reads.push(...possiblePaths(expression));
    const children = expression.kind === 'json-string' ? [jsonTemplate(expression, [])] : childrenOf(expression);
    for (const child of children) pending.push(child);
  }
  return reads;
}

/** A string that leads out of its folder, or into one below its module. Its start may be a gap or a verb of `format`. */
function possiblePaths(expression: Expression): FileRead[] {
  const text = spellingOf(expression).replace(/%(?:\[\d+\])?[sdv]/g, GAP);
  if (text.includes('\n') || !(STEP_UP.test(text) || text.startsWith(`${MODULE_FOLDER}/`))) return [];
  const starts = text.startsWith(GAP) ? [MODULE_FOLDER, '.'].map((start) => start + text.slice(1)) : [text];
  return starts.map((path) => ({ path, use: 'unknown' }));
}

/** Unlike the function of this name in `config`, it also looks into broken blocks. */
function expressionsIn(body: Body): Expression[] {
  if (body.kind !== 'native') return body.kind === 'json' ? [body.value] : [];
  const own = Array.from(body.attributes.values(), ({ expression }) => expression);
  return [...own, ...body.blocks.flatMap((block) => expressionsIn(block.body))];
}

function readOf({ name, args: [first, second] }: Call): FileRead {
  const path = spellingOf(first);
  if (!name.endsWith('fileset')) return { path, use: USES.get(withoutNamespace(name)) ?? 'bytes' };
  const pattern = `${path || '.'}/${spellingOf(second)}`;
  // A wildcard stays below the folder before it, and a gap may not.
  return pattern.includes(GAP)
    ? { path: pattern.replace(/[\0*?[{].*/s, GAP), use: 'bytes' }
    : { path: pattern.replace(/[^/]*[*?[{].*/s, ''), use: 'bytes' };
}
