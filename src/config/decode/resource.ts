import type { Diagnostics } from '../../diagnostics/index.js';
import {
  bodySchema,
  emptyBody,
  missingItemRange,
  overrideBody,
  readBody,
  readPartialBody,
  type Block,
  type Body,
  type Content,
} from '../../hcl/index.js';
import type { Dialect } from '../dialect/dialect.js';
import { misplaced } from '../messages/declarations.js';
import { invalidProviderName } from '../messages/providers.js';
import { listWithoutProvider } from '../messages/resources.js';
import type { Listing, Resource, ResourceMode } from '../model.js';
import { normaliseProviderPart } from '../provider-address.js';
import { impliedLocalName } from '../provider-names.js';
import { resourceAddress } from '../references.js';
import { blocksOf, checkName, labelOf, soleBlock, type Decoding, type Label } from './decoding.js';
import { remainingBody } from './escaping.js';
import { decodeLifecycle, NO_LIFECYCLE, type Lifecycle } from './lifecycle.js';
import { decodeDependsOn, decodeRepetition, hasCountAndForEach, rejectReservedBlocks } from './meta-arguments.js';
import { decodeProviderReference } from './provider-reference.js';
import { checkDestroyTimeReferences, decodeConnection, decodeProvisioners } from './provisioner.js';

const META_ARGUMENTS = ['count', 'for_each', 'provider', 'depends_on'];
const META_BLOCKS = { _: [], lifecycle: [], locals: [] };
const DATA_SCHEMA = bodySchema({ optional: META_ARGUMENTS, blocks: META_BLOCKS });
const MANAGED_SCHEMA = bodySchema({
  optional: META_ARGUMENTS,
  blocks: { ...META_BLOCKS, connection: [], provisioner: ['type'] },
});
const ACTION_SCHEMA = bodySchema({ optional: ['count', 'for_each', 'provider'], blocks: { config: [] } });

const LIST_SCHEMA = bodySchema({
  optional: ['count', 'for_each', 'provider', 'limit', 'include_resource'],
  blocks: { config: [] },
});

function modeOf({ type }: Block): ResourceMode {
  return type === 'data' || type === 'ephemeral' || type === 'action' || type === 'list' ? type : 'managed';
}

export function addressOfBlock(block: Block): string {
  return resourceAddress(modeOf(block), labelOf(block).text, labelOf(block, 1).text);
}

/** A `resource`, `data`, `ephemeral`, `action` or `list` block. With a `base` it overrides that; `check` names the block around it. */
export function decodeResource(block: Block, base: Resource | undefined, decoding: Decoding, check?: string): Resource {
  const { diagnostics } = decoding;
  const mode = modeOf(block);
  const address = addressOfBlock(block);
  const { content, body } = readResourceBody(block, base?.body, decoding);
  rejectReservedBlocks(content, ['locals'], block.type, diagnostics);
  const lifecycleBlock = soleBlock(content, 'lifecycle', 'Duplicate lifecycle block', diagnostics);
  const { enabled, ...lifecycle } = lifecycleBlock
    ? decodeLifecycle(lifecycleBlock, mode, address, decoding)
    : NO_LIFECYCLE;
  const hasValidLabels = checkLabels(block, decoding);
  const provider = decodeProvider(block, content, base, hasValidLabels ? decoding : { ...decoding, diagnostics: [] });
  const fitsItsPlace = check === undefined || fitsInCheck(content, diagnostics);
  const isUsable = hasValidLabels && provider.isUsable && fitsItsPlace && !hasCountAndForEach(content);
  return {
    mode,
    type: labelOf(block).text,
    name: labelOf(block, 1).text,
    address,
    header: base?.header ?? block.header,
    typeRange: base?.typeRange ?? labelOf(block).range,
    broken: block.broken || !isUsable || (base?.broken ?? false),
    body,
    repetition: decodeRepetition(content, enabled, base?.repetition, decoding),
    provider: provider.reference,
    providerIsExplicit: content.attributes.has('provider') || (base?.providerIsExplicit ?? false),
    dependsOn: decodeDependsOn(content, base?.dependsOn, decoding),
    ...(base ? overrideLifecycle(base, lifecycle) : lifecycle),
    ...decodeProvisioning(content, mode, base, decoding),
    check: base?.check ?? check,
    listing: mode === 'list' ? listingOf(content) : undefined,
  };
}

function listingOf(content: Content): Listing {
  const [limit, includeResource] = ['limit', 'include_resource'].map(
    (name) => content.attributes.get(name)?.expression,
  );
  return { limit, includeResource, hasConfig: blocksOf(content, 'config').length > 0 };
}

function readResourceBody(
  block: Block,
  base: Body | undefined,
  { dialect, diagnostics }: Decoding,
): { content: Content; body: Body } {
  if (block.type === 'action' || block.type === 'list') {
    const content = readBody(block.body, block.type === 'list' ? LIST_SCHEMA : ACTION_SCHEMA, diagnostics);
    const config = soleBlock(content, 'config', 'Duplicate config block', diagnostics)?.body;
    const body = config ?? emptyBody(missingItemRange(block.body));
    return { content, body: base ? overrideBody(base, body) : body };
  }
  const readsProvisioners = block.type === 'resource' || (block.type === 'ephemeral' && dialect.checksEphemeralBlocks);
  const content = readPartialBody(block.body, readsProvisioners ? MANAGED_SCHEMA : DATA_SCHEMA, diagnostics);
  return { content, body: remainingBody(content, base, diagnostics) };
}

function labelTitles(mode: ResourceMode, dialect: Dialect): readonly [type: string, name: string] {
  switch (mode) {
    case 'managed':
      return ['Invalid resource type name', 'Invalid resource name'];
    case 'data':
      return ['Invalid data source name', 'Invalid data resource name'];
    case 'ephemeral':
      return [dialect.titles.invalidEphemeralType, 'Invalid ephemeral resource name'];
    case 'action':
      return ['Invalid action type name', 'Invalid action name'];
    case 'list':
      return ['Invalid list resource type', 'Invalid list block name'];
  }
}

function checkLabels(block: Block, { dialect, diagnostics }: Decoding): boolean {
  const titles = labelTitles(modeOf(block), dialect);
  const placed = (label: Label): Label => (block.type === 'list' ? { ...label, range: block.header } : label);
  return titles.map((title, index) => checkName(placed(labelOf(block, index)), title, diagnostics)).every(Boolean);
}

function decodeProvider(
  block: Block,
  content: Content,
  base: Resource | undefined,
  decoding: Decoding,
): { reference: Resource['provider']; isUsable: boolean } {
  const written = content.attributes.get('provider');
  const chosen = written ? decodeProviderReference(written.expression, decoding) : base?.provider;
  if (chosen) return { reference: chosen, isUsable: true };
  const localName = impliedLocalName(labelOf(block).text);
  const isNameValid = normaliseProviderPart(localName) !== undefined;
  if (!written && block.type === 'list') decoding.diagnostics.push(listWithoutProvider(localName, block.header));
  else if (!written && !isNameValid) decoding.diagnostics.push(invalidProviderName(localName, undefined, block.header));
  return {
    reference: { localName, alias: undefined, key: undefined, range: block.header },
    isUsable: !written && isNameValid,
  };
}

function fitsInCheck(content: Content, diagnostics: Diagnostics): boolean {
  const within = 'a data source inside a check block';
  const repeaters = ['count', 'for_each'].flatMap((name) => content.attributes.get(name) ?? []);
  for (const { name, nameRange } of repeaters) {
    diagnostics.push(misplaced(`Invalid "${name}" attribute`, name, within, nameRange));
  }
  for (const { type, header } of blocksOf(content, 'lifecycle')) {
    diagnostics.push(misplaced('Invalid lifecycle block', type, within, header));
  }
  return repeaters.length === 0;
}

/** An override's `replace_triggered_by` has no effect, and it can have no conditions. */
function overrideLifecycle(base: Resource, override: Omit<Lifecycle, 'enabled'>): Omit<Lifecycle, 'enabled'> {
  const { preconditions, postconditions, replaceTriggeredBy } = base;
  const ignoreChanges = override.ignoreChanges.length > 0 ? override.ignoreChanges : base.ignoreChanges;
  const actionTriggers = override.actionTriggers.length > 0 ? override.actionTriggers : base.actionTriggers;
  const { preventDestroy, preventDestroyWhen } =
    (override.preventDestroy ?? override.preventDestroyWhen) === undefined ? base : override;
  const destroys = override.destroys ?? base.destroys;
  const createBeforeDestroy = override.createBeforeDestroy ?? base.createBeforeDestroy;
  return {
    preconditions,
    postconditions,
    replaceTriggeredBy,
    createBeforeDestroy,
    preventDestroy,
    ignoreChanges,
    actionTriggers,
    preventDestroyWhen,
    destroys,
  };
}

function decodeProvisioning(
  content: Content,
  mode: ResourceMode,
  base: Resource | undefined,
  decoding: Decoding,
): Pick<Resource, 'connection' | 'provisioners'> {
  const { diagnostics } = decoding;
  if (mode !== 'managed') {
    for (const { type, header } of blocksOf(content, 'connection', 'provisioner')) {
      diagnostics.push(
        misplaced('Invalid configuration block for ephemeral resource', type, 'an ephemeral resource', header),
      );
    }
    return { connection: undefined, provisioners: [] };
  }
  const connection = decodeConnection(content, diagnostics);
  const provisioners = decodeProvisioners(content, decoding);
  if (connection && provisioners.some(({ when }) => when === 'destroy')) {
    checkDestroyTimeReferences(connection.body, decoding);
  }
  return {
    connection: connection ?? base?.connection,
    provisioners: base && provisioners.length === 0 ? base.provisioners : provisioners,
  };
}
