import { absolutePath, joinSteps, nameOf, pathBelow } from '../host/index.js';
import { FunctionError, type FunctionDefinition } from '../values/index.js';
import { textFunction } from './arguments.js';
import type { FunctionContext } from './context.js';

/** `/`, or `C:/` on Windows. */
export const ROOT = /^([A-Za-z]:)?\//;

/** Joins, resolves `.` and `..`, and leaves no slash at the end. */
export function joinPath(...parts: string[]): string {
  const joined = joinSteps(...parts);
  return joined.endsWith('/') && joined.replace(ROOT, '') !== '' ? joined.slice(0, -1) : joined;
}

export function expandHome(context: FunctionContext, path: string, argumentIndex?: number): string {
  if (!path.startsWith('~')) return path;
  if (/^~[^/\\]/.test(path)) {
    throw new FunctionError('"~" can stand only for your own home directory, as in ~/name', argumentIndex);
  }
  return pathBelow(context.homeDirectory, path.slice(1));
}

export const basename = textFunction('path', (path) => nameOf(path) || (path === '' ? '.' : '/'));
export const dirname = textFunction('path', (path) => joinPath(path.slice(0, path.lastIndexOf('/') + 1)));

export function pathFunctions(context: FunctionContext): Record<string, FunctionDefinition> {
  return {
    abspath: textFunction('path', (path) => absolutePath(context.baseDirectory, path)),
    pathexpand: textFunction('path', (path) => expandHome(context, path)),
  };
}
