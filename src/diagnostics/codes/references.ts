import type { CodeTable } from './facts.js';

export const REFERENCES = {
  'undeclared-variable': {
    meaning: 'The module has no variable of that name; correct the name, or declare it.',
  },
  'undeclared-local': {
    meaning: 'The module has no local value of that name; correct the name, or define it.',
  },
  'undeclared-resource': {
    meaning: 'The module has no such resource, data source or action; correct the address, or declare it.',
  },
  'undeclared-module': {
    meaning: 'The module has no `module` block of that name; correct the name, or add the block.',
  },
  'invalid-reference': {
    meaning: 'This does not have the form of a reference; complete it, or put it in quotes if it is text.',
  },
  'misplaced-reference': {
    meaning:
      'What this refers to, such as `count`, `each` or `self`, is not known in this place; use it only where it is.',
  },
  'invalid-instance-key': {
    meaning:
      "A reference lacks the key of an instance, or has one that it should not; match the block's `count` or `for_each`.",
  },
  'unsupported-attribute': {
    meaning:
      'The value has no attribute of that name; correct the name, or pick an element first if it is a collection.',
  },
  cycle: {
    meaning: 'These objects depend on each other in a circle; remove one of the references.',
    stopsPlan: true,
  },
} satisfies CodeTable;
