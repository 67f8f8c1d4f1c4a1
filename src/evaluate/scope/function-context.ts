import type { FunctionContext } from '../../functions/index.js';
import type { Walk } from './walk.js';

/** What functions know of the world in a walk. */
export function functionContextOf(
  { dialect, startDirectory, machine }: Pick<Walk, 'dialect' | 'startDirectory' | 'machine'>,
  caller: Pick<FunctionContext, 'onUnreadable' | 'excuseAbsence'>,
): FunctionContext {
  const { files, homeDirectory } = machine;
  return {
    dialect: dialect.name,
    release: dialect,
    files,
    homeDirectory,
    baseDirectory: startDirectory,
    ...caller,
  };
}
