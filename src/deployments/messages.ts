import { startOf, type Unchecked } from '../diagnostics/index.js';
import { nameOf } from '../host/index.js';

export function variableFileOutside(path: string): Unchecked {
  const reason = 'It is a link that leads outside the repository, where tfwalk does not read.';
  return { what: nameOf(path), reason, subject: startOf(path), failed: false };
}
