import {
  describePlace,
  error,
  listOf,
  quote,
  suggest,
  warning,
  type Diagnostic,
  type Extras,
  type Range,
} from '../../diagnostics/index.js';

function pointingAt(first: Range): Extras {
  return { related: [{ message: 'The first one', range: first }] };
}

export function invalidName(title: string, name: string, subject: Range): Diagnostic {
  const detail = `${quote(name)} cannot be a name. Start with a letter or underscore, and use only letters, digits, underscores and dashes.`;
  return error('invalid-name', title, detail, subject);
}

export function reservedVariableName(name: string, subject: Range): Diagnostic {
  const detail = `${quote(name)} has a meaning of its own in a module block, so no caller could set it. Choose another name.`;
  return error('invalid-name', 'Invalid variable name', detail, subject);
}

export function reservedBlockType(type: string, within: string, subject: Range): Diagnostic {
  const detail = `The language keeps ${quote(type)} for later use in ${within} blocks. Move this block out, or remove it.`;
  return error('invalid-name', `Reserved block type name in ${within} block`, detail, subject);
}

export function reservedProviderArgument(name: string, subject: Range): Diagnostic {
  const advice = name === 'source' ? 'Set the source in required_providers.' : 'Remove it.';
  const detail = `A provider block cannot have ${quote(name)}. ${advice}`;
  return error('invalid-name', 'Reserved argument name in provider block', detail, subject);
}

export function duplicateDeclaration(title: string, name: string, subject: Range, first: Range): Diagnostic {
  const detail = `${quote(name)} is already declared at ${describePlace(first)}. Rename or remove one of the two.`;
  return error('duplicate-declaration', title, detail, subject, pointingAt(first));
}

export function duplicateBlock(title: string, type: string, subject: Range, first: Range): Diagnostic {
  const detail = `There can be only one ${quote(type)} block here, and there is one at ${describePlace(first)}. Merge the two.`;
  return error('duplicate-block', title, detail, subject, pointingAt(first));
}

export function duplicateProviderMeta(subject: Range, first: Range): Diagnostic {
  const detail = `The provider_meta block at ${describePlace(first)} is for the same provider. Merge the two.`;
  return error('duplicate-block', 'Duplicate provider_meta block', detail, subject, pointingAt(first));
}

export function missingBase(title: string, name: string, declared: Iterable<string>, subject: Range): Diagnostic {
  const { hint, fix } = suggest(name, declared, subject);
  const detail = `An override file only changes what another file declares, and none declares ${quote(name)}.${hint}`;
  return error('invalid-override', title, detail, subject, { fix });
}

export function cannotOverride(title: string, what: string, subject: Range): Diagnostic {
  return error(
    'invalid-override',
    title,
    `An override file cannot hold ${what}. Move it to an ordinary file.`,
    subject,
  );
}

export function conflictingRepetition(names: readonly string[], subject: Range): Diagnostic {
  const quoted = names.map(quote);
  const combination = quoted.length > 2 ? listOf(quoted).replace(' and ', ', and ') : listOf(quoted);
  const detail = 'Each of these decides how many instances the block has. Keep one.';
  return error('invalid-meta-argument', `Invalid combination of ${combination}`, detail, subject);
}

/** An argument or block that exists, but not for this kind of block. */
export function misplaced(title: string, name: string, within: string, subject: Range): Diagnostic {
  return error('invalid-meta-argument', title, `${quote(name)} does not apply to ${within}. Remove it.`, subject);
}

export function constantCondition(blockType: string, subject: Range): Diagnostic {
  const detail =
    'This condition refers to nothing, so its result never changes. Make it test a value of the configuration.';
  return error('invalid-rule', `Invalid ${blockType} expression`, detail, subject);
}

export function conditionOnOwnAddress(blockType: string, address: string, subject: Range): Diagnostic {
  const detail = `A resource's condition cannot name ${address} itself. In a postcondition, write "self" instead.`;
  return error('invalid-rule', `Invalid reference in ${blockType}`, detail, subject);
}

export function ruleWithoutItsVariable(name: string, subject: Range): Diagnostic {
  const detail = `This condition never looks at var.${name}, the value that it is there to check. Refer to it.`;
  return error('invalid-rule', 'Invalid variable validation condition', detail, subject);
}

export function checkWithoutAssertions(subject: Range): Diagnostic {
  return error('invalid-rule', 'Zero assert blocks', 'A check block needs at least one valid assert block.', subject);
}

export function escapedTwice(name: string, subject: Range): Diagnostic {
  const detail = `${quote(name)} is set both inside and outside the escaping block. Remove one of the two.`;
  return error('duplicate-argument', 'Duplicate argument', detail, subject);
}

export function invalidDefault(problem: string, subject: Range): Diagnostic {
  const detail = `The default does not fit the variable: ${problem}.`;
  return error('wrong-type', 'Invalid default value for variable', detail, subject);
}

export function ignoredAttribute(name: string, declared: Iterable<string>, subject: Range): Diagnostic {
  const { hint, fix } = suggest(name, declared, subject);
  const detail = `The variable's type has no attribute ${quote(name)} here, so this value is dropped.${hint}`;
  return warning('ignored-attribute', 'Object attribute is ignored', detail, subject, { fix });
}

export function markedConstVariable(mark: 'sensitive' | 'ephemeral', subject: Range): Diagnostic {
  const detail = `A const variable is read while modules are installed, so it cannot be ${mark}. Remove one of the two.`;
  return error('secret-not-allowed', `Const variable cannot be ${mark}`, detail, subject);
}

export function emptyDeprecation(title: string, subject: Range): Diagnostic {
  return error('invalid-deprecation', title, 'The deprecation message is empty. Say what to use instead.', subject);
}

export function deprecatedRootOutput(subject: Range): Diagnostic {
  const detail = 'Only the outputs of a called module can be deprecated, and this module is validated as a root.';
  return error('invalid-deprecation', 'Root module output deprecated', detail, subject);
}
