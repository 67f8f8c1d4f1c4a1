import { bodySchema, readBody, readPartialBody, type Block, type Content } from '../../hcl/index.js';
import { duplicateDeclaration, invalidName } from '../messages/declarations.js';
import { decodeBool, decodeString } from './constants.js';
import { blocksOf, repeatsIn, soleBlock, type Decoding } from './decoding.js';

const ENCRYPTION_SCHEMA = bodySchema({
  blocks: {
    key_provider: ['type', 'name'],
    method: ['type', 'name'],
    state: [],
    plan: [],
    remote_state_data_sources: [],
  },
});
const KEY_PROVIDER_SCHEMA = bodySchema({ optional: ['encrypted_metadata_alias'] });
const REMOTE_SCHEMA = bodySchema({ blocks: { default: [], remote_state_data_source: ['name'] } });
const METHOD_CHOICE_SCHEMA = bodySchema({ optional: ['method'], blocks: { fallback: [] } });
const ENFORCEABLE_SCHEMA = bodySchema({ optional: ['method', 'enforced'], blocks: { fallback: [] } });
const LABEL = /^[\w-]+$/;

/** Only its shape is checked: keys and methods are set up when a state is read, which `validate` never does. */
export function checkEncryption(encryption: Block, decoding: Decoding): void {
  const { diagnostics } = decoding;
  const content = readBody(encryption.body, ENCRYPTION_SCHEMA, diagnostics);
  for (const block of blocksOf(content, 'key_provider')) {
    const { attributes } = readPartialBody(block.body, KEY_PROVIDER_SCHEMA, diagnostics);
    decodeString(attributes.get('encrypted_metadata_alias'), decoding);
    checkLabels(block, 'key provider', decoding);
  }
  for (const block of blocksOf(content, 'method')) checkLabels(block, 'encryption method', decoding);
  rejectRepeats(blocksOf(content, 'key_provider'), 'Duplicate key_provider', encryption, decoding);
  rejectRepeats(blocksOf(content, 'method'), 'Duplicate method', encryption, decoding);
  for (const type of ['state', 'plan']) checkMethodChoice(sole(content, type, decoding), decoding);
  const remote = sole(content, 'remote_state_data_sources', decoding);
  if (!remote) return;
  const remoteContent = readBody(remote.body, REMOTE_SCHEMA, diagnostics);
  const named = blocksOf(remoteContent, 'remote_state_data_source');
  for (const block of [sole(remoteContent, 'default', decoding), ...named]) checkMethodChoice(block, decoding);
  rejectRepeats(named, 'Duplicate remote_data_source', encryption, decoding);
}

function sole(content: Content, type: string, { diagnostics }: Decoding): Block | undefined {
  return soleBlock(content, type, `Duplicate ${type} block`, diagnostics);
}

function checkLabels({ labels, labelRanges, header }: Block, what: string, { diagnostics }: Decoding): void {
  labels.forEach((label, index) => {
    const title = `The provided ${what} ${index === 0 ? 'type' : 'name'} is invalid`;
    if (!LABEL.test(label)) diagnostics.push(invalidName(title, label, labelRanges[index] ?? header));
  });
}

function rejectRepeats(blocks: readonly Block[], title: string, encryption: Block, { diagnostics }: Decoding): void {
  const nameOf = ({ labels }: Block): string => labels.join('.');
  for (const [block, first] of repeatsIn(blocks, nameOf)) {
    diagnostics.push(duplicateDeclaration(title, nameOf(block), encryption.header, first.header));
  }
}

function checkMethodChoice(block: Block | undefined, decoding: Decoding): void {
  if (!block) return;
  const isEnforceable = block.type === 'state' || block.type === 'plan';
  const content = readBody(block.body, isEnforceable ? ENFORCEABLE_SCHEMA : METHOD_CHOICE_SCHEMA, decoding.diagnostics);
  decodeBool(content.attributes.get('enforced'), decoding);
  checkMethodChoice(sole(content, 'fallback', decoding), decoding);
}
