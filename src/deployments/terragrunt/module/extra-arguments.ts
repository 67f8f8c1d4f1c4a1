import { textOf } from '../../../diagnostics/index.js';
import { absolutePath, isRefusal } from '../../../host/index.js';
import { holdsPrivate, stringValue, UNKNOWN, withMarks, type Value } from '../../../values/index.js';
import { itemsOf, namesAny, stringOf, type Field } from '../language/field.js';
import { namedBlocks, type Config } from '../language/layers.js';
import { membersOf } from '../language/members.js';
import { mayBeMadeLater } from '../language/path-functions.js';
import { missingVariableFile, notKnown } from '../messages.js';
import type { WorkingCopy } from './working-copy.js';

/** What the `extra_arguments` blocks add to a plan. */
interface ExtraArguments {
  /** `TF_VAR_` variables, by the names of the module's variables. */
  readonly environment: Field[];
  readonly varFiles: string[];
  /** `-var` flags. */
  readonly variables: Field[];
  /** False when more may be given than we know. */
  isComplete: boolean;
}

const ENVIRONMENT_PREFIX = 'TF_VAR_';
const VARIABLE_FLAG = /^--?(var|var-file)(?:=(.*))?$/s;

export function extraArgumentsOf(config: Config, copy: WorkingCopy): ExtraArguments {
  const extra: ExtraArguments = { environment: [], varFiles: [], variables: [], isComplete: true };
  const addFile = (field: Field, isRequired: boolean): void => {
    const paths = variableFileAt(field, isRequired, config, copy);
    if (paths === undefined) extra.isComplete = false;
    else extra.varFiles.push(...paths);
  };
  for (const block of namedBlocks(config.layers, 'extra_arguments', 'terraform').values()) {
    const applies = namesAny(block.get('commands'), ['plan', 'apply']);
    if (applies === false) continue;
    const environment = membersOf(block.get('env_vars'), config.reading);
    const lists = ['arguments', 'required_var_files', 'optional_var_files'].map((name) => itemsOf(block.get(name)));
    const [words = [], required = [], optional = []] = lists;
    if (!applies || environment.isOpen || lists.includes(undefined)) extra.isComplete = false;
    for (const [name, field] of environment.byName) {
      if (name.startsWith(ENVIRONMENT_PREFIX)) {
        extra.environment.push({ ...field, name: name.slice(ENVIRONMENT_PREFIX.length) });
      }
      if (name.startsWith('TF_CLI_ARGS')) extra.isComplete = false;
    }
    for (const { flag, field } of flagsIn(words)) {
      const variable = flag === 'var' ? assignmentIn(field) : undefined;
      if (variable) extra.variables.push(variable);
      else if (flag === 'var-file') addFile(field, true);
      else extra.isComplete = false;
    }
    for (const field of required) addFile(field, true);
    for (const field of optional) addFile(field, false);
  }
  return extra;
}

/** The flags that give values, each with its operand. For an unknown word that may be one, `flag` is undefined. */
function* flagsIn(words: readonly Field[]): Generator<{ flag: string | undefined; field: Field }> {
  for (let at = 0; at < words.length; at++) {
    const field = words[at];
    if (!field) continue;
    const start = knownStart(field.value);
    const [, flag, attached] = VARIABLE_FLAG.exec(start) ?? [];
    const operand = flag !== undefined && attached === undefined ? words[++at] : undefined;
    if (operand) yield { flag, field: operand };
    else if (attached !== undefined) {
      yield { flag, field: { ...field, value: rest(field.value, start.length - attached.length) } };
    } else if (field.value.kind === 'unknown' && !/^--?[a-uw-z]/.test(start)) yield { flag: undefined, field };
  }
}

/** `NAME=VALUE`. */
function assignmentIn(field: Field): Field | undefined {
  const [before, name] = /^([^=\s]+)=/.exec(knownStart(field.value)) ?? [];
  // The name may be shown, so it must not be a part of a private value.
  const isWritten = name !== undefined && (!holdsPrivate(field.value) || textOf(field.expression.range).includes(name));
  if (before === undefined || !isWritten) return undefined;
  return { ...field, name, nameRange: field.expression.range, value: rest(field.value, before.length) };
}

function knownStart(value: Value): string {
  if (value.kind !== 'unknown') return value.kind === 'string' ? value.value : '';
  const first = value.standsFor?.kind === 'template' ? value.standsFor.parts[0] : undefined;
  return first?.kind === 'string' ? first.value : '';
}

function rest(value: Value, skipped: number): Value {
  if (value.kind === 'string') return withMarks(stringValue(value.value.slice(skipped)), value.marks);
  const parts = value.kind === 'unknown' && value.standsFor?.kind === 'template' ? value.standsFor.parts : [];
  const first = stringValue(knownStart(value).slice(skipped));
  return { ...UNKNOWN, marks: value.marks, standsFor: { kind: 'template', parts: [first, ...parts.slice(1)] } };
}

/** The file, or none if an optional one is absent. Undefined when what it gives cannot be told. */
function variableFileAt(field: Field, isRequired: boolean, config: Config, copy: WorkingCopy): string[] | undefined {
  const { reading } = config;
  const { range } = field.expression;
  const written = stringOf(field);
  // Terraform runs in a copy, where a path that stays inside the unit's folder leads to the same file.
  const paths =
    written === undefined ? [] : [copy.directory, config.directory].map((from) => absolutePath(from, written));
  const found = paths.find((path) => copy.kindOf(path) === 'file');
  if (found !== undefined) return [found];
  const path = paths.at(-1);
  if (
    path === undefined ||
    isRefusal(copy.kindOf(path)) ||
    mayBeMadeLater(path, reading) ||
    (isRequired && copy.mayLackFiles)
  ) {
    reading.unchecked.push(notKnown('The variable file', 'path or content', range));
    return undefined;
  }
  if (isRequired) field.diagnostics.push(missingVariableFile(range));
  return isRequired ? undefined : [];
}
