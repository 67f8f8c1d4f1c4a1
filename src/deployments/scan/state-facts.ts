import { asKeyword, asPairs, type Block, type Body, type Expression } from '../../hcl/index.js';
import { stateAddress, workspaceAddress } from '../contracts/address.js';
import { argumentIn, blocksIn } from './blocks.js';
import { GAP, spellingOf } from './spelling.js';

/** The address of the state that a `backend` or `cloud` block writes, if the block says all of it. */
export function stateWrittenBy({ type, labels, body }: Block): string | undefined {
  const address = stateAddress(labels[0] ?? type, (name) => spelledIn(body, name));
  return address?.includes(GAP) ? undefined : address;
}

/** The address of the state that a data source reads, as far as it is spelt out. */
export function stateReadBy({ labels: [type], body }: Block): string | undefined {
  if (type === 'tfe_outputs') return workspaceAddress((name) => spelledIn(body, name));
  if (type !== 'terraform_remote_state') return undefined;
  const backend = spellingOf(argumentIn(body, 'backend'));
  if (backend.includes(GAP)) return GAP;
  return stateAddress(backend, (name) => spelledAt(argumentIn(body, 'config'), name.split('.')));
}

function spelledIn(body: Body, name: string): string | undefined {
  const [outer = '', inner] = name.split('.');
  if (inner === undefined) return spelledAt(argumentIn(body, outer), []);
  const [block] = blocksIn(body, outer);
  return block && spelledIn(block.body, inner);
}

function spelledAt(expression: Expression | undefined, [name, ...rest]: readonly string[]): string | undefined {
  if (expression === undefined) return undefined;
  if (name === undefined) return spellingOf(expression);
  const pairs = asPairs(expression);
  if (pairs === undefined) return GAP;
  return spelledAt(pairs.findLast(({ key }) => (asKeyword(key) ?? spellingOf(key)) === name)?.value, rest);
}
