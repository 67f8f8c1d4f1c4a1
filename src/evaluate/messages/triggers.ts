import { error, type Diagnostic, type Range } from '../../diagnostics/index.js';

export function triggerIsNoAddress(subject: Range): Diagnostic {
  const detail =
    'Write the plain address of a resource, an instance or an attribute. To watch all instances, name the resource ' +
    'alone. To watch a computed value, put it in a terraform_data resource.';
  return error('invalid-meta-argument', 'Invalid replace_triggered_by expression', detail, subject);
}

export function computedTriggerKey(subject: Range): Diagnostic {
  const detail =
    'A key in replace_triggered_by must be a literal, count.index or each.key, with nothing around it. ' +
    'To watch another instance, put its value in a terraform_data resource.';
  return error('invalid-meta-argument', 'Invalid expression', detail, subject);
}

/** It is not sure in a release that orders actions in another way. */
export function actionCycle(cycle: Diagnostic, isSure: boolean): Diagnostic {
  const outcome = isSure ? 'A plan fails' : 'A plan may fail';
  const detail = `${outcome}, since this action is to run before the resource that it reads. Trigger it after the resource, or from Terraform 1.16 read the resource as "caller".`;
  return { ...cycle, severity: isSure ? 'error' : 'warning', detail };
}
