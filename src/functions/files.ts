import { isUtf8 } from 'node:buffer';
import { quote } from '../diagnostics/index.js';
import { concealmentOf } from '../hcl/index.js';
import { absolutePath, digestOf, isRefusal, relativePath, type PathKind, type Unreadable } from '../host/index.js';
import {
  boolValue,
  defineFunction,
  FunctionError,
  MARK,
  resultOf,
  setValue,
  stringValue,
  types,
  unknownValue,
  withMarks,
  type FunctionDefinition,
  type Value,
} from '../values/index.js';
import { marked, param, textIn } from './arguments.js';
import type { FunctionContext } from './context.js';
import { DIGESTS } from './crypto.js';
import { namingFiles } from './files-digest.js';
import { concealedGap, GAPS } from './gaps.js';
import { findFiles, type GlobSyntax } from './glob.js';
import { keepingMarksWhenUnknown } from './marks.js';
import { expandHome, joinPath } from './paths.js';

export const PATH = marked(param.string('path'));
const SET_OF_STRINGS = types.set(types.string);

const PROBLEMS: Partial<Record<Unreadable, string>> = {
  missing: 'does not exist; paths start at the root module, and files that a resource makes cannot be read this way',
  directory: 'is a directory, not a file',
};

function locate(context: FunctionContext, path: Value, argumentIndex?: number): string {
  return absolutePath(context.baseDirectory, expandHome(context, textIn(path), argumentIndex));
}

/** Whether we cannot tell what a real run finds at a path, which is then noted as a gap. */
function isGap(context: FunctionContext, location: string, found: Unreadable | PathKind): boolean {
  const limit = isRefusal(found) || found === 'too-large' ? GAPS[found] : undefined;
  const gap = found === 'missing' ? context.excuseAbsence?.(location) : limit;
  if (gap) context.onUnreadable(gap);
  return gap !== undefined;
}

/** What `encode` makes of a file's bytes. Unknown for a file that we leave unread. */
function readAs(
  context: FunctionContext,
  path: Value,
  encode: (bytes: Buffer) => string,
  argumentIndex?: number,
): Value {
  const location = locate(context, path, argumentIndex);
  const content = context.files.read(location);
  if (typeof content !== 'string') {
    const marks = path.marks | (context.files.isPrivate(location) ? MARK.private : MARK.none);
    const encoded = (bytes: Uint8Array): Value =>
      withMarks(stringValue(encode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength))), marks);
    const concealment = concealmentOf(content);
    if (concealment === undefined) return encoded(content);
    context.onUnreadable(concealedGap(concealment));
    // The unknown is another one when the file changes, or is encoded in another way.
    const identity = encoded(Buffer.from(digestOf(content)));
    return withMarks(resultOf('decrypted', [identity], unknownValue(types.string)), marks);
  }
  if (isGap(context, location, content)) return withMarks(unknownValue(types.string), path.marks);
  throw new FunctionError(`${quote(textIn(path))} ${PROBLEMS[content] ?? 'cannot be read'}`, argumentIndex);
}

/** The text of the file that the first argument names. */
export function readText(context: FunctionContext, path: Value): Value {
  const decode = (bytes: Buffer): string => {
    if (!isUtf8(bytes)) throw new FunctionError(`${quote(textIn(path))} is not UTF-8 text; read it with filebase64()`);
    return bytes.toString();
  };
  return readAs(context, path, decode, 0);
}

function reader(context: FunctionContext, read: (path: Value) => Value): FunctionDefinition {
  return namingFiles(defineFunction({ params: [PATH], returns: types.string, call: read }), context);
}

function exists(context: FunctionContext, path: Value): Value {
  const location = locate(context, path);
  const kind = context.files.kindOf(location);
  if (isGap(context, location, kind)) return unknownValue(types.bool);
  if (kind === 'file' || kind === 'missing') return boolValue(kind === 'file');
  throw new FunctionError(`${quote(textIn(path))} is a directory or a device, not a file`);
}

function matchingFiles(context: FunctionContext, path: Value, pattern: Value, syntax: GlobSyntax): Value {
  const { files, gap } = findFiles(context, joinPath(textIn(path) || '.', textIn(pattern)), syntax);
  if (gap) {
    context.onUnreadable(gap);
    return unknownValue(SET_OF_STRINGS);
  }
  const directory = absolutePath(context.baseDirectory, textIn(path));
  const names = Array.from(files, (file) => stringValue(relativePath(directory, file)));
  const isPrivate = [...files].some((file) => context.files.isPrivate(file));
  return withMarks(setValue(names, types.string), isPrivate ? MARK.private : MARK.none);
}

/** The functions that read files or directories. */
export function readingFunctions(context: FunctionContext, syntax: GlobSyntax): Record<string, FunctionDefinition> {
  return {
    file: reader(context, (path) => readText(context, path)),
    filebase64: reader(context, (path) => readAs(context, path, (bytes) => bytes.toString('base64'), 0)),
    fileexists: namingFiles(
      defineFunction({
        params: [PATH],
        returns: types.bool,
        call: (path) => withMarks(exists(context, path), path.marks),
      }),
      context,
    ),
    fileset: namingFiles(
      defineFunction({
        params: [PATH, marked(param.string('pattern'))],
        returns: SET_OF_STRINGS,
        call: (path, pattern) => withMarks(matchingFiles(context, path, pattern, syntax), path.marks | pattern.marks),
      }),
      context,
    ),
  };
}

export function fileHashes(context: FunctionContext): Record<string, FunctionDefinition> {
  const hashes = Array.from(DIGESTS, ([name, digest]) => {
    const definition = reader(context, (path) => readAs(context, path, digest));
    return [`file${name}`, keepingMarksWhenUnknown(definition)] as const;
  });
  return Object.fromEntries(hashes);
}
