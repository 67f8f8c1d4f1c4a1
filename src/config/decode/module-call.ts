import {
  bodySchema,
  readBody,
  readPartialBody,
  type Attribute,
  type Block,
  type BodySchema,
  type Content,
} from '../../hcl/index.js';
import type { ModuleCall } from '../model.js';
import { checkName, labelOf, onlyIf, soleBlock, type Decoding } from './decoding.js';
import { remainingBody } from './escaping.js';
import { decodeDependsOn, decodeRepetition, hasCountAndForEach, rejectReservedBlocks } from './meta-arguments.js';
import { decodePassedProviders } from './provider-reference.js';

function schemaOf(isOverride: boolean): BodySchema {
  return bodySchema({
    required: onlyIf(!isOverride, 'source'),
    optional: ['version', 'count', 'for_each', 'depends_on', 'providers', ...onlyIf(isOverride, 'source')],
    blocks: { _: [], lifecycle: [], locals: [], provider: ['type'] },
  });
}

export const MODULE_CALL_SCHEMA = schemaOf(false);
const LIFECYCLE_SCHEMA = bodySchema({ optional: ['enabled'] });

/** With a `base`, the block overrides it. */
export function decodeModuleCall(block: Block, base: ModuleCall | undefined, decoding: Decoding): ModuleCall {
  const { diagnostics, dialect, isOverride } = decoding;
  const content = readPartialBody(block.body, isOverride ? schemaOf(true) : MODULE_CALL_SCHEMA, diagnostics);
  const { attributes } = content;
  const hasValidName = checkName(labelOf(block), 'Invalid module instance name', diagnostics);
  rejectReservedBlocks(
    content,
    ['locals', 'provider', ...onlyIf(!dialect.hasEnabled, 'lifecycle')],
    'module',
    diagnostics,
  );
  const source = attributes.get('source')?.expression ?? base?.source;
  const written = attributes.get('providers');
  const { passed, isWhole } = written ? decodePassedProviders(written, decoding) : { passed: undefined, isWhole: true };
  const isUsable = hasValidName && source !== undefined && isWhole && !hasCountAndForEach(content);
  return {
    name: labelOf(block).text,
    header: base?.header ?? block.header,
    broken: block.broken || !isUsable || (base?.broken ?? false),
    source,
    version: attributes.get('version') ?? base?.version,
    body: remainingBody(content, base?.body, diagnostics),
    repetition: decodeRepetition(content, decodeEnabled(content, decoding), base?.repetition, decoding),
    dependsOn: decodeDependsOn(content, base?.dependsOn, decoding),
    providers: base && !passed?.length ? base.providers : passed,
  };
}

function decodeEnabled(content: Content, { dialect, diagnostics }: Decoding): Attribute | undefined {
  if (!dialect.hasEnabled) return undefined;
  const lifecycle = soleBlock(content, 'lifecycle', 'Duplicate lifecycle block', diagnostics);
  return lifecycle && readBody(lifecycle.body, LIFECYCLE_SCHEMA, diagnostics).attributes.get('enabled');
}
