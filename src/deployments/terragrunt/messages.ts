import {
  describePlace,
  didYouMean,
  error,
  listOf,
  quote,
  suggest,
  warning,
  type Diagnostic,
  type Range,
  type RelatedPlace,
  type Unchecked,
} from '../../diagnostics/index.js';
import type { Variable } from '../../config/index.js';
import type { Call } from '../../hcl/index.js';

interface Argument {
  readonly name: string;
  readonly expression: { readonly range: Range };
}

export function repeatedBlock(type: string, name: string, subject: Range, first: Range): Diagnostic {
  const which = name === '' ? `${type} block` : `${type} block named ${quote(name)}`;
  const detail = `There can be only one ${which}, and there is another at ${describePlace(first)}. Join them, or remove one.`;
  return error('duplicate-block', `Duplicate ${type} block`, detail, subject);
}

export function unsuitableValue(name: string, wanted: string, subject: Range): Diagnostic {
  return error('wrong-type', 'Unsuitable value type', `${quote(name)} must be ${wanted}.`, subject);
}

export function invalidChoice({ name, expression }: Argument, choices: readonly string[]): Diagnostic {
  const detail = `${quote(name)} must be ${listOf(choices.map(quote), 'or')}.`;
  return error('invalid-keyword', `Invalid value for ${name}`, detail, expression.range);
}

export function circularValue(name: string, subject: Range): Diagnostic {
  return error('cycle', 'Circular reference', `${quote(name)} depends on itself. Break the circle.`, subject);
}

export function unknownVariable(name: string, isInInclude: boolean, subject: Range): Diagnostic {
  const detail = isInInclude
    ? 'An include block is read before everything else, so it can call functions but refer to nothing.'
    : `There is nothing named ${quote(name)} here. A Terragrunt file can refer to local, include, dependency and feature, and in a stack to values.`;
  return error('invalid-reference', 'Unknown variable', detail, subject);
}

export function dependencyInLocals(subject: Range): Diagnostic {
  const detail = 'Terragrunt evaluates locals before it reads any dependency. Move this expression to inputs.';
  return error('misplaced-reference', "Can't evaluate expression", detail, subject);
}

export function dependencyInSource(subject: Range): Diagnostic {
  const detail = 'Terragrunt needs the source before it reads any dependency. Take it from a local or a value instead.';
  return error('misplaced-reference', 'Source depends on another unit', detail, subject);
}

const ADVICE = new Map([
  ['local', " A file sees only its own locals; an included file's are in include.NAME.locals."],
  ['include', ' An included file can be read only with expose = true.'],
]);

/** `owner` is the reference up to the name: `local`, or `dependency.vpc.outputs`. */
export function undeclaredName(owner: string, name: string, declared: Iterable<string>, subject: Range): Diagnostic {
  const { hint, fix } = suggest(name, declared, subject);
  const advice = owner.endsWith('.outputs') ? ' A mock stands in only until that unit is applied.' : ADVICE.get(owner);
  const detail = `${owner} has nothing named ${quote(name)}.${hint || (advice ?? '')}`;
  return owner === 'local'
    ? error('undeclared-local', 'Reference to undeclared local value', detail, subject, { fix })
    : error('unsupported-attribute', 'Unsupported attribute', detail, subject, { fix });
}

export function unknownFunction({ name, nameRange }: Call, names: Iterable<string>): Diagnostic {
  const { hint, fix } = suggest(name, names, nameRange);
  const detail = `Terragrunt has no function ${quote(name)}.${hint}`;
  return error('unknown-function', 'Call to unknown function', detail, nameRange, { fix });
}

/** `path` is left out where it is private. */
export function missingInclude(path: string | undefined, subject: Range): Diagnostic {
  const detail = `There is no file at ${path === undefined ? 'this path' : quote(path)}.`;
  return error('invalid-include', 'Included file not found', detail, subject);
}

export function nestedInclude(subject: Range, outer: Range): Diagnostic {
  const detail =
    'This file is included itself, so it cannot include another. Include both from the unit, or use read_terragrunt_config.';
  const related = [{ message: 'It is included here', range: outer }];
  return error('invalid-include', 'Only one level of includes is allowed', detail, subject, { related });
}

/** `siblings` is empty, and `name` undefined, where the path is private. */
export function missingUnit(name: string | undefined, siblings: Iterable<string>, subject: Range): Diagnostic {
  const detail = `There is no terragrunt.hcl at this path.${name === undefined ? '' : didYouMean(name, siblings)}`;
  return error('missing-unit', 'Dependency does not exist', detail, subject);
}

export function dependencyCycle(members: readonly string[], subject: Range, related: RelatedPlace[]): Diagnostic {
  const detail = `These units wait for each other, so none can be applied: ${[...members, members[0]].join(' → ')}.`;
  return error('cycle', 'Cycle in unit dependencies', detail, subject, { related });
}

export function invalidSource(detail: string, subject: Range): Diagnostic {
  return error('invalid-module-source', 'Invalid source', detail, subject);
}

export function versionWithoutUse(subject: Range): Diagnostic {
  return invalidSource(
    '"version" goes only with a tfr:// source that has no ?version= of its own. Remove it.',
    subject,
  );
}

export function missingSource(wanted: string, hint: string, subject: Range): Diagnostic {
  return error(
    'invalid-module-source',
    'Source not found',
    `There is no folder with ${wanted} at this path.${hint}`,
    subject,
  );
}

export function fileInTheWay(name: string, subject: Range): Diagnostic {
  const detail = `The module already has a file ${quote(name)}, which if_exists does not let Terragrunt replace. Choose another path, or "overwrite".`;
  return error('invalid-generate', 'Generated file already exists', detail, subject);
}

export function noBackendBlock(type: string, subject: Range): Diagnostic {
  const detail = `The module has no backend ${quote(type)} block for these settings to fill. Add an empty one, or set generate here.`;
  return error('invalid-backend', 'No backend block for remote_state', detail, subject);
}

export function noValue({ name, header }: Variable, inputs: Range): Diagnostic {
  const detail = `The variable ${quote(name)} has no default, and the unit gives it no value. Add it to inputs.`;
  const related = [{ message: 'The inputs of the unit', range: inputs }];
  return error('missing-variable-value', 'No value for required variable', detail, header, { related, stage: 'plan' });
}

export function misspeltInput(name: string, variable: string, subject: Range): Diagnostic {
  const { fix } = suggest(name, [variable], subject);
  const detail = `The module has no variable ${quote(name)}, so this input is dropped. Did you mean ${quote(variable)}, which nothing sets?`;
  return warning('misspelt-input', 'Input for undeclared variable', detail, subject, { fix });
}

export function notAnExpression(name: string, subject: Range): Diagnostic {
  const detail = `Terragrunt passes a string as it is, and Terraform reads it as an expression because the type of ${quote(name)} is not a string, number or bool. Give a value of that type, or wrap the string in jsonencode().`;
  return error('invalid-variable-input', 'Invalid value for input variable', detail, subject, { stage: 'plan' });
}

export function leftOut(what: string, reason: string, subject: Range): Unchecked {
  return { what, reason, subject, failed: false };
}

export function notKnown(what: string, argument: string, subject: Range): Unchecked {
  return leftOut(what, `Its ${argument} depends on something that is known only where the unit runs.`, subject);
}

export function samePath(subject: Range, first: Range): Diagnostic {
  const detail = `The block at ${describePlace(first)} is generated into the same folder. Give each a path of its own.`;
  return error('duplicate-declaration', 'Duplicate path in stack', detail, subject);
}

export function missingVariableFile(subject: Range): Diagnostic {
  const detail = 'There is no file at this path. Correct it, or move it to optional_var_files.';
  return error('unreadable-file', 'Failed to read variables file', detail, subject);
}
