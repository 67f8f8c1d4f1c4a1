import type { CodeTable } from './facts.js';

export const VARIABLES = {
  'invalid-type-constraint': {
    meaning: 'This is not a valid type; write one such as `string` or `list(number)`, without quotes.',
  },
  'missing-variable-value': {
    meaning: 'A variable that needs a value has none; give it one, or a default.',
  },
  'undeclared-variable-value': {
    meaning:
      'A value is given for a variable that the root does not declare, so it has no effect; correct the name, or remove it.',
  },
  'invalid-variable-input': {
    meaning: 'A variable file or a `--var` flag holds something other than `NAME = VALUE`; write only values there.',
  },
  'ignored-attribute': {
    meaning:
      "The variable's type has no place for this attribute, so it is dropped; correct the name, or add it to the type.",
  },
  'variable-rule-failed': {
    meaning: "A value breaks one of the variable's `validation` rules; change the value as the rule's message says.",
  },
  'condition-failed': {
    meaning:
      'A `precondition` or `postcondition` is false for these values, so a plan would fail; do as its message says.',
  },
  'check-failed': {
    meaning: 'An assertion of a `check` block is false for these values, so a plan would warn; do as its message says.',
  },
  'invalid-rule': {
    meaning: 'A rule or condition block is itself wrong; make its condition test a value, and its message a string.',
  },
  'sensitive-output': {
    meaning: "A root's output would show a sensitive value; set `sensitive = true` on it, or leave the value out.",
  },
  'secret-not-allowed': {
    meaning:
      "A sensitive or ephemeral value is used where it would be shown, as in an error message or a module's source; leave it out.",
  },
  'ephemeral-not-allowed': {
    meaning:
      'An ephemeral value goes somewhere that is saved; use a write-only argument, or declare the receiver `ephemeral`.',
  },
  deprecated: {
    meaning: 'A provider or module has deprecated this; move to what replaces it before it is removed.',
    titledByProvider: true,
  },
  'invalid-deprecation': {
    meaning: 'A `deprecated` argument is empty or has no effect here; say what to use instead, or remove it.',
  },
} satisfies CodeTable;
