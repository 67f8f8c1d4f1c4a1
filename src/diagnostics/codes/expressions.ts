import type { CodeTable } from './facts.js';

export const EXPRESSIONS = {
  'wrong-type': {
    meaning: 'The value does not convert to the type that is needed here; change the value, or the declared type.',
  },
  'null-value': {
    meaning: 'The value is null where something has to be read from it; test for null, or give a fallback.',
  },
  'invalid-index': {
    meaning: 'The collection has no element at that key or position; correct it, or use `lookup()` or `try()`.',
  },
  'invalid-key': {
    meaning: 'The key of an object is ambiguous or is not a string; quote it, or put an expression in parentheses.',
  },
  'duplicate-key': {
    meaning: 'Two elements of an object have the same key; make the keys differ, or group the values with `...`.',
  },
  'invalid-operand': {
    meaning: 'The operator cannot work on this value; convert it, or use a template to join strings.',
  },
  'invalid-condition': {
    meaning: 'A condition is neither true nor false; compare the value with something.',
  },
  'inconsistent-types': {
    meaning: 'The two results of a conditional share no type; give them the same shape.',
  },
  'invalid-interpolation': {
    meaning: 'A null or a collection is put into a string; pick one element, or use `join()` or `jsonencode()`.',
  },
  'not-constant': {
    meaning: 'This value is needed before anything is planned; build it only from what is known then, or write it out.',
    mayBeNewFeature: true,
  },
  'invalid-static-expression': {
    meaning: 'This argument is read as it is written and never evaluated; write the plain list, map or reference.',
    mayBeNewFeature: true,
  },
  'unknown-function': {
    meaning: 'There is no such function in this dialect or provider; correct the name, or require the provider.',
    mayBeNewFeature: true,
  },
  'invalid-function-argument': {
    meaning: 'A function is given too few arguments, too many, or one that it cannot take; correct the call.',
  },
  'function-failed': {
    meaning: 'A function fails on these values; the message gives its reason.',
  },
} satisfies CodeTable;
