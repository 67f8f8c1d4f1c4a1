import { bodySchema, readBody, type Block } from '../../hcl/index.js';
import { mismatchedMove, notManagedResource } from '../messages/targets.js';
import type { Move } from '../model.js';
import type { Decoding } from './decoding.js';
import { decodeTarget } from './targets.js';

const MOVED_SCHEMA = bodySchema({ required: ['from', 'to'] });

export function decodeMove({ body, header }: Block, decoding: Decoding): Move | undefined {
  const { diagnostics, dialect } = decoding;
  const { attributes } = readBody(body, MOVED_SCHEMA, diagnostics);
  const [from, to] = ['from', 'to'].map((name) => decodeTarget(attributes.get(name)?.expression, 'instance', decoding));
  if (!from || !to) return undefined;
  if (dialect.checksMovedAddress && [from, to].some(({ resource }) => resource?.mode === 'ephemeral')) {
    diagnostics.push(notManagedResource('Invalid "moved" address', 'moved', header));
    return undefined;
  }
  if (!from.resource === !to.resource) return { header, from, to };
  diagnostics.push(mismatchedMove(header));
  return undefined;
}
