import {
  didYouMean,
  error,
  listOf,
  quote,
  suggest,
  warning,
  type Diagnostic,
  type Range,
} from '../../diagnostics/index.js';
import type { Call } from '../../hcl/index.js';
import { describeValue, holdsSecret, type ConversionFailure, type Value } from '../../values/index.js';

export function duplicateInPolicyFile(what: string, name: string, subject: Range): Diagnostic {
  const detail = `This file already has ${what} named ${quote(name)}. Rename one, or remove it.`;
  return error('duplicate-declaration', 'Duplicate declaration', detail, subject);
}

export function notOneOf(argument: string, given: Value, choices: readonly string[], subject: Range): Diagnostic {
  const { hint, fix } = suggest(given.kind === 'string' && !holdsSecret(given) ? given.value : '', choices, subject);
  const detail = `${quote(argument)} takes ${listOf(choices.map(quote), 'or')}, and this is ${describeValue(given)}.${hint}`;
  return error('invalid-policy-file', `Invalid ${argument}`, detail, subject, { fix });
}

export function wrongKindOfValue(argument: string, wanted: string, given: Value, subject: Range): Diagnostic {
  const detail = `${quote(argument)} takes ${wanted}, and this is ${describeValue(given)}.`;
  return error('invalid-policy-file', `Invalid ${argument}`, detail, subject);
}

export function nothingEnforced(name: string, subject: Range): Diagnostic {
  const detail = `The policy ${quote(name)} has no "enforce" block, so nothing can fail it. Add one with a condition.`;
  return error('invalid-policy-file', 'Policy with no condition', detail, subject);
}

export function missingInput(name: string, subject: Range): Diagnostic {
  const detail = `The input ${quote(name)} has no value. Give it a default, or set it in "policy_inputs" in .tfwalk.hcl.`;
  return error('invalid-policy-file', 'No value for policy input', detail, subject);
}

export function unsuitableInput(name: string, failure: ConversionFailure, isSecret: boolean, at: Range): Diagnostic {
  const detail = `This does not suit the type of the input ${quote(name)}${isSecret ? '' : `: ${failure.message}`}.`;
  return error('invalid-policy-file', 'Invalid value for policy input', detail, at);
}

export function undeclaredInput(name: string, declared: Iterable<string>, subject: Range): Diagnostic {
  const { hint, fix } = suggest(name, declared, subject);
  const detail = `No policy has an "input" block named ${quote(name)}.${hint}`;
  return error('invalid-policy-file', 'Value for undeclared policy input', detail, subject, { fix });
}

export function unknownName(name: string, names: readonly string[], subject: Range): Diagnostic {
  const { hint, fix } = suggest(name, names, subject);
  const detail = `There is no ${quote(name)} here. A reference starts with ${listOf(names.map(quote), 'or')}.${hint}`;
  return error('invalid-reference', 'Unknown variable', detail, subject, { fix });
}

export function unknownMember(root: string, name: string, names: readonly string[], subject: Range): Diagnostic {
  const { hint, fix } = suggest(name, names, subject);
  const detail = `${quote(root)} has no ${quote(name)} here.${hint}`;
  if (root === 'local') {
    return error('undeclared-local', 'Reference to undeclared local value', detail, subject, { fix });
  }
  if (root === 'input') return error('undeclared-variable', 'Reference to undeclared input', detail, subject, { fix });
  return error('unsupported-attribute', 'Unsupported attribute', detail, subject, { fix });
}

export function incompleteReference(root: string, subject: Range): Diagnostic {
  return error('invalid-reference', 'Invalid reference', `Write a name after it, as in "${root}.name".`, subject);
}

export function noPriorAttributes(subject: Range): Diagnostic {
  const detail =
    'Only an object that is updated or deleted has "prior_attrs". Set "operations" to ["update"], ["delete"] or both.';
  return error('misplaced-reference', 'Invalid use of prior_attrs', detail, subject);
}

export function circularDeclaration(name: string, subject: Range): Diagnostic {
  return error('cycle', 'Cycle', `${quote(name)} depends on its own value. Remove one of the references.`, subject);
}

export function unknownPolicyFunction({ name, nameRange }: Call, names: readonly string[]): Diagnostic {
  const prefixed = `core::${name}`;
  const { hint, fix } = suggest(name, names, nameRange);
  const advice = names.includes(prefixed) ? ` Write ${quote(prefixed)}.` : hint;
  const detail = `A policy has no function ${quote(name)}.${advice}`;
  return error('unknown-function', 'Call to unknown function', detail, nameRange, { fix });
}

export function readNeverSucceeds(type: string, name: string, nearest: string, subject: Range): Diagnostic {
  const detail = `${type} has no ${quote(name)} there, so this read always fails. Did you mean ${quote(nearest)}?`;
  return warning('unsupported-attribute', 'Unsupported attribute', detail, subject, { stage: 'plan' });
}

export function targetNeverMatches(target: string, nearest: string, subject: Range): Diagnostic {
  const detail = `The provider has no resource type ${quote(target)}, so this policy checks nothing. Did you mean ${quote(nearest)}?`;
  return warning('unknown-resource-type', 'Invalid resource type', detail, subject, { stage: 'plan' });
}

export function unknownMock(address: string, declared: Iterable<string>, subject: Range): Diagnostic {
  const detail = `This file has no mock or local value ${quote(address)}.${didYouMean(address, declared)}`;
  return error('invalid-reference', 'Invalid reference', detail, subject);
}

export function missingTarget(path: string, subject: Range): Diagnostic {
  const detail = `There is no policy file ${quote(path)}. The path is relative to this file's folder.`;
  return error('invalid-policy-file', 'Test target not found', detail, subject);
}

export function nothingToTest(subject: Range): Diagnostic {
  const detail =
    'There are no policies beside this file, and none in .tfwalk.hcl. Name some in the "targets" of a "policytest" block.';
  return error('invalid-policy-file', 'Test target not found', detail, subject);
}

export function titleOfFailure(policy: string): string {
  return `Policy ${quote(policy)} failed`;
}

export function mockFailed(policy: string, message: string | undefined, subject: Range): Diagnostic {
  const detail = `${message ?? ''}\n\nIf this mock is meant to fail, set "expect_failure = true".`.trimStart();
  return error('policy-failed', titleOfFailure(policy), detail, subject);
}

export function mockDidNotFail(policies: number, subject: Range): Diagnostic {
  const outcome = policies === 0 ? 'no policy covers it' : 'it passes every policy';
  return error(
    'policy-failed',
    'Missing expected failure',
    `This mock sets "expect_failure", but ${outcome}.`,
    subject,
  );
}
