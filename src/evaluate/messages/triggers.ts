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
