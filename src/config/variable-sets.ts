import { posix } from 'node:path';
import { SourceFile, startOf, type Diagnostics, type Problems } from '../diagnostics/index.js';
import {
  bodySchema,
  evaluateConstant,
  parseExpression,
  readAttributes,
  readPartialBody,
  type Attribute,
} from '../hcl/index.js';
import type { FileSystem } from '../host/index.js';
import { stringValue, UNKNOWN, type Value } from '../values/index.js';
import { constantOf } from './decode/constants.js';
import { labelOf } from './decode/decoding.js';
import { readSource } from './load/source-files.js';
import { declarationInVariableFile, malformedVariableFlag } from './messages/inputs.js';
import type { Variable } from './model.js';

/** A value as it was given, before the variable's type is known. */
export type RawInput =
  | { readonly origin: 'file'; readonly attribute: Attribute; readonly value: Value }
  | { readonly origin: 'flag' | 'environment'; readonly text: string };

export interface VariableSet {
  readonly name: string;
  readonly values: ReadonlyMap<string, RawInput>;
  /** False when a file could not be read whole, so a variable that has no value here may well have been given one. */
  readonly isComplete: boolean;
  /** Whether a variable file went into it, even one that sets nothing. */
  readonly hasFiles: boolean;
}

export interface VariableSources {
  readonly directory: string;
  /** Absolute paths. Each makes one set. */
  readonly varFiles: readonly string[];
  /** `NAME=VALUE`. */
  readonly variables: readonly string[];
  readonly environment: Readonly<Record<string, string | undefined>>;
}

interface Layer {
  readonly entries: readonly (readonly [string, RawInput])[];
  readonly isComplete: boolean;
}

const ENVIRONMENT_PREFIX = 'TF_VAR_';
const DEFAULT_FILES = ['terraform.tfvars', 'terraform.tfvars.json'];
const AUTO_FILE = /\.auto\.tfvars(?:\.json)?$/;
const DECLARATION_SCHEMA = bodySchema({ blocks: { variable: ['name'] } });

/** From weakest to strongest: the environment, the files that are loaded by name, a set's own file, and flags. */
export function loadVariableSets(files: FileSystem, sources: VariableSources, diagnostics: Diagnostics): VariableSet[] {
  const { directory, varFiles } = sources;
  const problems = { diagnostics, unchecked: [] };
  const automatic = new Map(
    automaticFiles(files, directory).map((path) => [path, readVariableFile(files, path, problems)]),
  );
  const below = [environmentLayer(sources.environment), ...automatic.values()];
  const flags = flagLayer(sources.variables, diagnostics);
  if (varFiles.length === 0) return [stack('default', automatic.size > 0, [...below, flags])];
  return varFiles.map((path) =>
    stack(posix.relative(directory, path), true, [
      ...below,
      automatic.get(path) ?? readVariableFile(files, path, problems),
      flags,
    ]),
  );
}

function stack(name: string, hasFiles: boolean, layers: readonly Layer[]): VariableSet {
  return {
    name,
    hasFiles,
    values: new Map(layers.flatMap(({ entries }) => entries)),
    isComplete: layers.every(({ isComplete }) => isComplete),
  };
}

function automaticFiles(files: FileSystem, directory: string): string[] {
  const listed = files.list(directory);
  const entries = typeof listed === 'string' ? [] : listed.filter(({ kind }) => kind !== 'directory');
  const ordered = [
    // The reference tools pass over a link to nowhere under these names, and only these.
    ...entries.filter(({ name, kind }) => DEFAULT_FILES.includes(name) && kind !== 'missing'),
    ...entries.filter(({ name }) => AUTO_FILE.test(name)),
  ];
  return ordered.map(({ name }) => posix.join(directory, name));
}

function environmentLayer(environment: VariableSources['environment']): Layer {
  const entries = Object.entries(environment).flatMap(([name, text]): Layer['entries'] =>
    name.startsWith(ENVIRONMENT_PREFIX) && text !== undefined
      ? [[name.slice(ENVIRONMENT_PREFIX.length), { origin: 'environment', text }]]
      : [],
  );
  return { entries, isComplete: true };
}

function flagLayer(flags: readonly string[], diagnostics: Diagnostics): Layer {
  const entries = flags.flatMap((flag): Layer['entries'] => {
    const [, name, text = ''] = /^([^=\s]+)=(.*)$/s.exec(flag) ?? [];
    if (name !== undefined) return [[name, { origin: 'flag', text }]];
    // The flag's text is left out, since it may be a secret.
    diagnostics.push(malformedVariableFlag(startOf('<--var>')));
    return [];
  });
  return { entries, isComplete: entries.length === flags.length };
}

function readVariableFile(files: FileSystem, path: string, problems: Problems): Layer {
  const { diagnostics } = problems;
  const parsed = readSource(files, path, problems, 'variables file');
  if (!parsed || parsed.hasSyntaxErrors) return { entries: [], isComplete: false };
  const before = diagnostics.length;
  const { blocks } = readPartialBody(parsed.body, DECLARATION_SCHEMA, []);
  for (const block of blocks) diagnostics.push(declarationInVariableFile(labelOf(block).text, block.typeRange));
  const attributes = blocks.length > 0 ? [] : readAttributes(parsed.body, diagnostics).values();
  // An error in a value counts only if the variable is declared, so `inputValue` reports it.
  const entries = Array.from(attributes, (attribute): Layer['entries'][number] => [
    attribute.name,
    { origin: 'file', attribute, value: constantOf(attribute.expression, []) ?? UNKNOWN },
  ]);
  return { entries, isComplete: diagnostics.length === before };
}

/** What was given for a variable, not yet converted to its type. A problem is reported, and gives an unknown. */
export function inputValue(variable: Variable, raw: RawInput, diagnostics: Diagnostics): Value {
  if (raw.origin === 'file') {
    if (raw.value.kind === 'unknown') evaluateConstant(raw.attribute.expression, diagnostics);
    return raw.value;
  }
  if (variable.takesPlainText) return stringValue(raw.text);
  const before = diagnostics.length;
  const expression = parseExpression(new SourceFile(`<value for var.${variable.name}>`, raw.text), diagnostics);
  return (diagnostics.length === before ? constantOf(expression, diagnostics) : undefined) ?? UNKNOWN;
}
