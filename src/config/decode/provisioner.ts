import type { Diagnostics } from '../../diagnostics/index.js';
import {
  bodySchema,
  readAttributes,
  readPartialBody,
  traversalsOf,
  traversalText,
  type Block,
  type Body,
  type Content,
  type Traversal,
} from '../../hcl/index.js';
import type { Dialect } from '../dialect/dialect.js';
import { referenceAtDestroyTime, removedProvisioner } from '../messages/resources.js';
import type { Connection, Provisioner } from '../model.js';
import { blocksOf, labelOf, soleBlock, type Decoding } from './decoding.js';
import { remainingBody } from './escaping.js';
import { rejectReservedBlocks } from './meta-arguments.js';
import { decodeKeyword, unquote } from './static-forms.js';

const PROVISIONER_SCHEMA = bodySchema({
  optional: ['when', 'on_failure'],
  blocks: { _: [], connection: [], lifecycle: [] },
});
const REMOVED_TYPES = new Set(['chef', 'habitat', 'puppet', 'salt-masterless']);

export function decodeConnection(content: Content, diagnostics: Diagnostics): Connection | undefined {
  const block = soleBlock(content, 'connection', 'Duplicate connection block', diagnostics);
  return block && { header: block.header, body: block.body };
}

export function decodeProvisioners(content: Content, decoding: Decoding): Provisioner[] {
  return blocksOf(content, 'provisioner').flatMap((block) => decodeProvisioner(block, decoding) ?? []);
}

function decodeProvisioner(block: Block, decoding: Decoding): Provisioner | undefined {
  const { diagnostics } = decoding;
  const { text: type, range: typeRange } = labelOf(block);
  if (REMOVED_TYPES.has(type)) {
    diagnostics.push(removedProvisioner(type, typeRange));
    return undefined;
  }
  const content = readPartialBody(block.body, PROVISIONER_SCHEMA, diagnostics);
  const when = decodeChoice(content, 'when', ['create', 'destroy'], diagnostics) ?? 'create';
  decodeChoice(content, 'on_failure', ['continue', 'fail'], diagnostics);
  rejectReservedBlocks(content, ['lifecycle'], 'provisioner', diagnostics);
  const connection = decodeConnection(content, diagnostics);
  if (when === 'destroy') {
    checkDestroyTimeReferences(content.rest, decoding);
    if (connection) checkDestroyTimeReferences(connection.body, decoding);
  }
  return {
    type,
    typeRange,
    header: block.header,
    body: remainingBody(content, undefined, diagnostics),
    when,
    connection,
  };
}

function decodeChoice<Keyword extends string>(
  content: Content,
  name: string,
  allowed: readonly Keyword[],
  diagnostics: Diagnostics,
): Keyword | undefined {
  const written = content.attributes.get(name)?.expression;
  return decodeKeyword(
    written && unquote(written, 'keyword', diagnostics),
    allowed,
    `Invalid "${name}" keyword`,
    diagnostics,
  );
}

/** When a resource is destroyed, the rest of the configuration may be gone already. */
export function checkDestroyTimeReferences(body: Body, { diagnostics, dialect }: Decoding): void {
  for (const { expression } of readAttributes(body, []).values()) {
    const stray = traversalsOf(expression).find((traversal) => !outlivesConfiguration(traversal, dialect));
    if (stray) diagnostics.push(referenceAtDestroyTime(traversalText(stray), expression.range));
  }
}

function outlivesConfiguration(traversal: Traversal, dialect: Dialect): boolean {
  if (traversal.root === 'tofu') return dialect.hasTofuSymbol;
  return (
    ['self', 'path', 'terraform'].includes(traversal.root) ||
    ['count.index', 'each.key'].includes(traversalText(traversal))
  );
}
