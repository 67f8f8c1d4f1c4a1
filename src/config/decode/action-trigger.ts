import { asKeyword, bodySchema, readBody, type Block, type Expression } from '../../hcl/index.js';
import { invalidActionTrigger, repeatedEvent, triggerWithoutEvents } from '../messages/resources.js';
import type { ActionTrigger } from '../model.js';
import { referencesIn } from '../references.js';
import { onlyIf, perDialect, type Decoding } from './decoding.js';
import { decodeKeyword, decodeList, decodeNativeList } from './static-forms.js';

const triggerSchema = perDialect(({ hasDestroyActions }) =>
  bodySchema({ required: ['events', 'actions'], optional: ['condition', ...onlyIf(hasDestroyActions, 'on_failure')] }),
);
const EVENTS = ['before_create', 'after_create', 'before_update', 'after_update'];
const FAILURE_MODES = ['halt', 'taint', 'continue'];

export function decodeActionTrigger({ body, header }: Block, decoding: Decoding): ActionTrigger {
  const { diagnostics } = decoding;
  const before = diagnostics.length;
  const { attributes } = readBody(body, triggerSchema(decoding.dialect), diagnostics);
  const events = decodeEvents(attributes.get('events')?.expression, decoding);
  const actions = decodeNativeList(attributes.get('actions'), diagnostics);
  const isReadable = diagnostics.length === before;
  if (isReadable && events.length === 0) diagnostics.push(triggerWithoutEvents(header));
  if (isReadable && actions.length === 0) diagnostics.push(invalidActionTrigger('No actions specified', header));
  decodeKeyword(attributes.get('on_failure')?.expression, FAILURE_MODES, 'Invalid "on_failure" keyword', diagnostics);
  const condition = attributes.get('condition')?.expression;
  return { header, events, condition, actions: actions.filter((action) => namesOneAction(action, decoding)) };
}

function decodeEvents(list: Expression | undefined, { dialect, diagnostics }: Decoding): string[] {
  const known = [...EVENTS, ...onlyIf(dialect.hasDestroyActions, 'before_destroy', 'after_destroy')];
  const events: string[] = [];
  for (const item of decodeList(list, diagnostics)) {
    const event = decodeKeyword(item, known, `Invalid "event" value ${asKeyword(item) ?? ''}`, diagnostics);
    if (event === undefined) continue;
    if (events.includes(event)) diagnostics.push(repeatedEvent(event, item.range));
    else events.push(event);
  }
  return events;
}

function namesOneAction(expression: Expression, { diagnostics, dialect }: Decoding): boolean {
  const before = diagnostics.length;
  const references = referencesIn(expression, diagnostics, dialect);
  if (diagnostics.length > before) return false;
  const reject = (title: string): void => {
    if (diagnostics.length === before) diagnostics.push(invalidActionTrigger(title, expression.range));
  };
  let actions = 0;
  for (const reference of references) {
    if (reference.kind === 'module') reject('Invalid reference to action outside this module');
    if (reference.kind !== 'resource') continue;
    if (reference.mode === 'action') actions++;
    else reject('Invalid action argument inside action_triggers');
  }
  if (actions !== 1) reject(actions === 0 ? 'No actions specified' : 'Invalid action expression');
  return diagnostics.length === before;
}
