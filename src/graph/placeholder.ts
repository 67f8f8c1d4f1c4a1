import { writeValue } from '../hcl/index.js';
import { blankOf, types, type Type } from '../values/index.js';

/** Source text that a fix writes for a missing argument. Null would leave it missing. */
export function placeholderFor(type: Type): string {
  return writeValue(blankOf(type.kind === 'dynamic' ? types.string : type));
}
