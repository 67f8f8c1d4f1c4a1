import { error, quote, type Diagnostic, type Range } from '../../diagnostics/index.js';

export function ignoreChangesWildcard(subject: Range, isAlone: boolean): Diagnostic {
  const fix = { description: 'Write all', edits: [{ range: subject, text: 'all' }], automatic: isAlone };
  const detail = 'The "*" wildcard dates from Terraform 0.11. Write ignore_changes = all.';
  return error('invalid-meta-argument', 'Invalid ignore_changes wildcard', detail, subject, { fix });
}

export function invalidTriggerReference(root: 'each' | 'count' | undefined, subject: Range): Diagnostic {
  const title = `Invalid ${root ? `${root} ` : ''}reference in replace_triggered_by expression`;
  const detail = 'Only a resource can trigger a replacement, with count.index or each.key to choose its instance.';
  return error('invalid-meta-argument', title, detail, subject);
}

export function triggerNeedsOneResource(subject: Range): Diagnostic {
  const detail =
    'Each item of this list must refer to exactly one resource. To react to another value, put it in a terraform_data resource.';
  return error('invalid-meta-argument', 'Invalid replace_triggered_by expression', detail, subject);
}

export function removedProvisioner(type: string, subject: Range): Diagnostic {
  const detail = `The ${quote(type)} provisioner no longer exists. Run that tool through local-exec or remote-exec.`;
  return error('invalid-provisioner', `The "${type}" provisioner has been removed`, detail, subject);
}

export function referenceAtDestroyTime(text: string, subject: Range): Diagnostic {
  const detail = `A destroy-time provisioner and its connection can use only self, count.index, each.key and path, not ${text}. Keep the value in the resource and read it through self.`;
  return error('invalid-provisioner', 'Invalid reference from destroy provisioner', detail, subject);
}

export function invalidActionTrigger(title: string, subject: Range): Diagnostic {
  const detail = 'List one or more actions of this module here, each as action.TYPE.NAME with an optional key.';
  return error('invalid-action-trigger', title, detail, subject);
}

export function triggerWithoutEvents(subject: Range): Diagnostic {
  const detail = 'An action_trigger needs at least one valid event, such as after_create.';
  return error('invalid-action-trigger', 'No events specified', detail, subject);
}

export function repeatedEvent(event: string, subject: Range): Diagnostic {
  return error(
    'invalid-action-trigger',
    `Duplicate "${event}" event`,
    'This event is already in the list. Remove it.',
    subject,
  );
}

export function instanceInGuard(subject: Range): Diagnostic {
  const detail =
    'prevent_destroy also guards the instances that are no longer declared, so it cannot read each or count.';
  return error('invalid-meta-argument', 'Invalid reference in prevent_destroy', detail, subject);
}

export function listWithoutProvider(localName: string, subject: Range): Diagnostic {
  const detail = `A list block has to name its provider. Add provider = ${localName}.`;
  return error('missing-argument', 'Missing "provider" attribute', detail, subject);
}
