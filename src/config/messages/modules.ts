import {
  describeLimit,
  error,
  listOf,
  quote,
  suggest,
  warning,
  type Code,
  type Diagnostic,
  type Range,
  type Unchecked,
} from '../../diagnostics/index.js';
import { isOmission, type Refusal, type Unreadable } from '../../host/index.js';
import type { NamedReference } from '../references.js';

const UNREADABLE: Record<Unreadable, string> = {
  missing: 'it does not exist',
  directory: 'it is a directory',
  denied: 'permission is denied',
  'too-large': `it has ${describeLimit('fileSize')}`,
  outside: 'it lies outside the repository',
  withheld: 'git does not track it, and this run is privileged',
  sparse: 'it lies outside the sparse checkout',
  submodule: 'it lies in a git submodule that was not fetched',
};

export function unreadableFile(kind: string, reason: Unreadable, subject: Range): Diagnostic {
  return error(
    'unreadable-file',
    `Failed to read ${kind}`,
    `This file cannot be read: ${UNREADABLE[reason]}.`,
    subject,
  );
}

export function unreadableDirectory(title: string, path: string, reason: Unreadable, subject: Range): Diagnostic {
  return error(
    'unreadable-file',
    title,
    `The directory ${quote(path)} cannot be read: ${UNREADABLE[reason]}.`,
    subject,
  );
}

export function missingModule(path: string, name: string, siblings: Iterable<string>, subject: Range): Diagnostic {
  const { hint, fix } = suggest(name, siblings, subject);
  const detail = `There is no directory at ${quote(path)}.${hint}`;
  return error('invalid-module-source', 'Unreadable module directory', detail, subject, { fix });
}

export function refusedPath(what: string, refusal: Refusal, subject: Range): Unchecked {
  return { what, reason: UNREADABLE[refusal], subject, failed: isOmission(refusal) };
}

export function concealedSource(what: string, concealment: string, subject: Range): Unchecked {
  return { what, reason: `${concealment} What it sets or declares is unknown.`, subject, failed: false };
}

export function moduleNotMade(what: string, subject: Range): Unchecked {
  const reason = 'Its folder is not there, and git ignores it, so it may be fetched before Terraform runs.';
  return { what, reason, subject, failed: false };
}

const MOST_NAMED = 10;

export function declaredInIgnoredFiles(files: readonly string[], names: readonly string[], subject: Range): Unchecked {
  const more = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  const reason = `Not declared here, but a build step may write ${listOf(files, 'or')}, which git ignores.`;
  return { what: listOf([...names.slice(0, MOST_NAMED), ...more]), reason, subject, failed: false };
}

const UNDECLARED: Record<string, readonly [Code, string]> = {
  var: ['undeclared-variable', 'Reference to undeclared input variable'],
  local: ['undeclared-local', 'Reference to undeclared local value'],
  module: ['undeclared-module', 'Reference to undeclared module'],
};

/** Undefined when no declared name is near. */
export function mayBeMisspelt(
  { kind, name, address, range }: { kind: string; name: string; address: string; range: Range },
  declared: readonly string[],
  files: readonly string[],
): Diagnostic | undefined {
  const { hint, fix } = suggest(name, declared, range);
  if (hint === '') return undefined;
  const [code, title] =
    kind === 'provider'
      ? (['undeclared-provider', 'Provider configuration not present'] as const)
      : (UNDECLARED[address.slice(0, address.indexOf('.'))] ?? [
          'undeclared-resource',
          'Reference to undeclared resource',
        ]);
  const detail = `Nothing declares ${address}, unless it is ${listOf(files, 'or')}, which git ignores.${hint}`;
  return warning(code, title, detail, range, { fix });
}

export function sourceNotKnown(what: string, subject: Range): Unchecked {
  return { what, reason: 'its source or version depends on a value that is not given', subject, failed: false };
}

export function invalidSource(detail: string, subject: Range): Diagnostic {
  return error('invalid-module-source', 'Invalid module source address', detail, subject);
}

export function versionWithoutRegistry(subject: Range): Diagnostic {
  const detail =
    'Only a registry module, NAMESPACE/NAME/SYSTEM, takes a version. Remove the version; a git source takes ?ref= instead.';
  return error('invalid-module-source', 'Invalid registry module source address', detail, subject);
}

export function escapesPackage(path: string, subject: Range): Diagnostic {
  const detail = `${quote(path)} leads out of the downloaded package that this module is in. Use a path inside it, or a remote source.`;
  return error('invalid-module-source', 'Local module path escapes module package', detail, subject);
}

export function notCopied(isCertain: boolean, subject: Range): Diagnostic {
  const advice = 'Give the unit a source whose part before "//" holds both modules, such as "../../modules//app".';
  const summary = 'Unreadable module directory';
  return isCertain
    ? error('module-not-copied', summary, `This leads out of the folder that Terragrunt copies. ${advice}`, subject)
    : warning(
        'module-not-copied',
        summary,
        `Since version 1.0, Terragrunt runs a unit in a copy of its folder, which this leads out of. ${advice}`,
        subject,
      );
}

export function recursiveModule(address: string, subject: Range): Diagnostic {
  const detail = `${address} is the same directory as a module that calls it, so loading would never end. Point it elsewhere.`;
  return error('invalid-module-source', 'Module calls itself', detail, subject);
}

export function notAvailableEarly(title: string, text: string, subject: Range): Diagnostic {
  const detail = `This is needed before anything is planned, when ${text} has no value yet. Use only variables, locals and path.`;
  return error('not-constant', title, detail, subject);
}

export function notConstant(title: string, subject: Range): Diagnostic {
  const detail =
    'This is needed while modules are installed. Build it only from literals and variables that have const = true.';
  return error('not-constant', title, detail, subject);
}

export function deniedConstant({ address, range }: NamedReference): Diagnostic {
  const detail = `This is needed while modules are installed, but ${address} has const = false. Remove that, or use another value.`;
  return error('not-constant', 'Unable to use variable in static context', detail, range);
}

const UNDECLARED_CODES: Partial<Record<NamedReference['kind'], Code>> = {
  variable: 'undeclared-variable',
  local: 'undeclared-local',
};

export function undeclaredEarly(title: string, reference: NamedReference, declared: Iterable<string>): Diagnostic {
  const { kind, name, range } = reference;
  const { hint, fix } = suggest(name, declared, range);
  const detail = `Nothing of this kind is named ${quote(name)} here.${hint}`;
  return error(UNDECLARED_CODES[kind] ?? 'unsupported-attribute', title, detail, range, { fix });
}

export function circularLocal(name: string, subject: Range): Diagnostic {
  return error('cycle', 'Circular reference', `local.${name} depends on itself. Break the circle.`, subject);
}

export function markedEarlyValue(title: string, subject: Range): Diagnostic {
  const detail = 'This value is shown and recorded when modules are installed, so it cannot be sensitive or ephemeral.';
  return error('secret-not-allowed', title, detail, subject);
}

export function missingEarlyValue(title: string, name: string, subject: Range): Diagnostic {
  const detail = `The variable ${quote(name)} is needed while modules are installed. Give it a value or a default.`;
  return error('missing-variable-value', title, detail, subject);
}

export function unsuitableEarlyValue(name: string, problem: string, subject: Range): Diagnostic {
  const detail = `This value does not fit the variable ${quote(name)}: ${problem}.`;
  return error('wrong-type', 'Invalid value for input variable', detail, subject);
}
