import type { Range } from '../../diagnostics/index.js';
import type { Expression, ParsedFile } from '../../hcl/index.js';
import { deepMarks, type Value } from '../../values/index.js';
import { argumentIn, blocksIn } from '../scan/blocks.js';
import { GAP } from '../scan/spelling.js';
import { stateAddress } from './address.js';

/** The backend that a root or a unit declares, as far as its files tell. */
export interface DeclaredBackend {
  readonly type: string;
  readonly range: Range;
  /** Undefined for one that is not written, and may be given to `init`. */
  settingAt(name: string): { readonly value: Value; readonly range: Range } | undefined;
}

/** The last one counts, as in an override file. `valueOf` is for the expressions that OpenTofu allows there. */
export function backendIn(
  files: readonly ParsedFile[],
  valueOf: (expression: Expression) => Value,
): DeclaredBackend | undefined {
  const settings = files.flatMap(({ body }) => blocksIn(body, 'terraform'));
  const block = settings.flatMap(({ body }) => [...blocksIn(body, 'backend', 1), ...blocksIn(body, 'cloud')]).at(-1);
  if (!block) return undefined;
  return {
    type: block.labels[0] ?? 'remote',
    range: block.header,
    settingAt(name) {
      const [outer = '', inner] = name.split('.');
      const body = inner === undefined ? block.body : blocksIn(block.body, outer)[0]?.body;
      const expression = body && argumentIn(body, inner ?? outer);
      return expression && { value: valueOf(expression), range: expression.range };
    },
  };
}

/** Undefined unless the backend itself says all of it. */
export function addressOfBackend(backend: DeclaredBackend): string | undefined {
  const address = stateAddress(backend.type, (name) => {
    const value = backend.settingAt(name)?.value;
    return value && (value.kind === 'string' && !deepMarks(value) ? value.value : GAP);
  });
  return address?.includes(GAP) ? undefined : address;
}
