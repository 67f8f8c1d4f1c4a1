import type { Diagnostics } from '../../diagnostics/index.js';
import {
  asKeyword,
  bodySchema,
  readBody,
  traversalsOf,
  type Attribute,
  type Block,
  type Content,
  type Expression,
} from '../../hcl/index.js';
import { conditionOnOwnAddress, misplaced } from '../messages/declarations.js';
import {
  ignoreChangesWildcard,
  instanceInGuard,
  invalidTriggerReference,
  triggerNeedsOneResource,
} from '../messages/resources.js';
import type { Resource, ResourceMode, ConditionBlock } from '../model.js';
import { referencesIn } from '../references.js';
import { decodeActionTrigger } from './action-trigger.js';
import { constantString, decodeBool, isComputedExpression } from './constants.js';
import { blocksOf, onlyIf, perDialect, type Decoding } from './decoding.js';
import { decodeRules } from './rules.js';
import { decodeList, decodeNativeList, decodeTraversals } from './static-forms.js';

export interface Lifecycle extends Pick<
  Resource,
  | 'preconditions'
  | 'postconditions'
  | 'ignoreChanges'
  | 'replaceTriggeredBy'
  | 'createBeforeDestroy'
  | 'preventDestroy'
  | 'preventDestroyWhen'
  | 'destroys'
  | 'actionTriggers'
> {
  readonly enabled: Attribute | undefined;
}

export const NO_LIFECYCLE: Lifecycle = {
  preconditions: [],
  postconditions: [],
  ignoreChanges: [],
  replaceTriggeredBy: [],
  createBeforeDestroy: undefined,
  preventDestroy: undefined,
  actionTriggers: [],
  enabled: undefined,
  preventDestroyWhen: undefined,
  destroys: undefined,
};

const MANAGED_ARGUMENTS = ['create_before_destroy', 'prevent_destroy', 'ignore_changes', 'replace_triggered_by'];

const lifecycleSchema = perDialect(({ hasEnabled, hasActions, hasDestroySetting }) =>
  bodySchema({
    optional: [...MANAGED_ARGUMENTS, ...onlyIf(hasEnabled, 'enabled'), ...onlyIf(hasDestroySetting, 'destroy')],
    blocks: { precondition: [], postcondition: [], ...(hasActions && { action_trigger: [] }) },
  }),
);

export function decodeLifecycle(block: Block, mode: ResourceMode, address: string, decoding: Decoding): Lifecycle {
  const { diagnostics, dialect } = decoding;
  const content = readBody(block.body, lifecycleSchema(dialect), diagnostics);
  const { attributes } = content;
  const common = {
    preconditions: decodeConditions(blocksOf(content, 'precondition'), address, decoding),
    postconditions: decodeConditions(blocksOf(content, 'postcondition'), address, decoding),
    enabled: attributes.get('enabled'),
  };
  if (mode !== 'managed') {
    rejectManagedSettings(block, content, mode, decoding);
    return { ...NO_LIFECYCLE, ...common };
  }
  const createBeforeDestroy = decodeBool(attributes.get('create_before_destroy'), decoding);
  const guard = attributes.get('prevent_destroy');
  const isComputed = dialect.computesPreventDestroy && guard !== undefined && isComputedExpression(guard.expression);
  const preventDestroy = isComputed ? undefined : decodeBool(guard, decoding);
  const triggers = decodeNativeList(attributes.get('replace_triggered_by'), diagnostics);
  return {
    ...common,
    createBeforeDestroy,
    preventDestroy,
    preventDestroyWhen:
      isComputed && isSameForAllInstances(guard.expression, diagnostics) ? guard.expression : undefined,
    destroys: decodeBool(attributes.get('destroy'), decoding),
    ignoreChanges: decodeIgnoreChanges(attributes.get('ignore_changes')?.expression, diagnostics),
    replaceTriggeredBy: triggers.filter((trigger) => isValidTrigger(trigger, decoding)),
    actionTriggers: blocksOf(content, 'action_trigger').map((trigger) => decodeActionTrigger(trigger, decoding)),
  };
}

function isSameForAllInstances(guard: Expression, diagnostics: Diagnostics): boolean {
  const ofInstance = traversalsOf(guard).filter(({ root }) => root === 'each' || root === 'count');
  for (const { range } of ofInstance) diagnostics.push(instanceInGuard(range));
  return ofInstance.length === 0;
}

function rejectManagedSettings(
  block: Block,
  content: Content,
  mode: ResourceMode,
  { dialect, diagnostics }: Decoding,
): void {
  const within = mode === 'data' ? 'a data source' : 'an ephemeral resource';
  for (const { name, nameRange } of content.attributes.values()) {
    if (name === 'enabled') continue;
    diagnostics.push(
      mode === 'ephemeral' && dialect.checksEphemeralBlocks
        ? misplaced('Invalid lifecycle configuration for ephemeral resource', name, within, block.header)
        : misplaced(`Invalid ${mode} resource lifecycle argument`, name, within, nameRange),
    );
  }
  for (const { type, header } of blocksOf(content, 'action_trigger')) {
    diagnostics.push(misplaced(`Invalid ${mode} resource lifecycle nested block`, type, within, header));
  }
}

function decodeConditions(blocks: readonly Block[], address: string, decoding: Decoding): ConditionBlock[] {
  return decodeRules(blocks, decoding, ({ condition, message }, blockType) => {
    // The walk reports the references that are malformed.
    const circular = [condition, message].filter((expression) =>
      referencesIn(expression, [], decoding.dialect).some(
        (reference) => reference.kind === 'resource' && reference.address === address,
      ),
    );
    for (const { range } of circular) decoding.diagnostics.push(conditionOnOwnAddress(blockType, address, range));
    return circular.length === 0;
  });
}

function decodeIgnoreChanges(expression: Expression | undefined, diagnostics: Diagnostics): Resource['ignoreChanges'] {
  if (!expression) return [];
  if (asKeyword(expression) === 'all') return 'all';
  const items = decodeList(expression, diagnostics);
  const wildcard = items.findLast(isWildcard);
  const paths = decodeTraversals(
    items.filter((item) => !isWildcard(item)),
    diagnostics,
  );
  if (!wildcard) return paths;
  diagnostics.push(ignoreChangesWildcard(expression.range, items.length === 1 && wildcard.kind === 'template'));
  return 'all';
}

function isWildcard(item: Expression): boolean {
  return item.kind !== 'traversal' && constantString(item) === '*';
}

function isValidTrigger(trigger: Expression, { diagnostics, dialect }: Decoding): boolean {
  const before = diagnostics.length;
  const references = referencesIn(trigger, diagnostics, dialect);
  if (diagnostics.length > before) return false;
  let resources = 0;
  for (const reference of references) {
    const { kind } = reference;
    if (kind === 'resource' && reference.mode !== 'action') resources++;
    else if (kind !== 'each' && kind !== 'count') diagnostics.push(invalidTriggerReference(undefined, trigger.range));
    else if (reference.name !== (kind === 'each' ? 'key' : 'index')) {
      diagnostics.push(invalidTriggerReference(kind, trigger.range));
    }
  }
  if (resources !== 1 && diagnostics.length === before) diagnostics.push(triggerNeedsOneResource(trigger.range));
  return diagnostics.length === before;
}
