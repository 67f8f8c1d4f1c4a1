import { error, quote, type Diagnostic, type Range, type Unchecked } from '../../diagnostics/index.js';

export function declarationInVariableFile(name: string, subject: Range): Diagnostic {
  const detail = `A variable file gives values; it declares nothing. Declare ${quote(name)} in a .tf file, and write NAME = VALUE here.`;
  return error('invalid-variable-input', 'Variable declaration in .tfvars file', detail, subject);
}

export function malformedVariableFlag(subject: Range): Diagnostic {
  return error(
    'invalid-variable-input',
    'Invalid -var option',
    'Write NAME=VALUE, with no space before the "=".',
    subject,
  );
}

export function variableFileNotMade(what: string, subject: Range): Unchecked {
  const reason =
    'It links to a file that git ignores and that is not there, so the variables that nothing else sets are unknown.';
  return { what, reason, subject, failed: false };
}
