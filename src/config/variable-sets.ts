import { SourceFile, startOf, type Diagnostics, type Problems } from '../diagnostics/index.js';
import {
  bodySchema,
  evaluateConstant,
  parseExpression,
  readAttributes,
  readPartialBody,
  type Attribute,
} from '../hcl/index.js';
import { absolutePath, digestOf, entriesOf, nameOf, type FileSystem } from '../host/index.js';
import { deepMarks, MARK, stringValue, UNKNOWN, withMarks, type Value } from '../values/index.js';
import { constantOf } from './decode/constants.js';
import { labelOf } from './decode/decoding.js';
import { readSource } from './load/source-files.js';
import { declarationInVariableFile, malformedVariableFlag, variableFileNotMade } from './messages/inputs.js';
import type { Variable } from './model.js';

/** A value as it was given, before the variable's type is known. */
export type RawInput =
  | {
      readonly origin: 'file';
      readonly attribute: Attribute;
      readonly value: Value;
      /** For a value that reaches Terraform as text: what a variable that takes plain text gets in its place. */
      readonly plainText?: string;
      /** For a value whose reading depends on the variable in other ways: what the variable gets. */
      readonly receive?: (variable: Variable, diagnostics: Diagnostics) => Value;
      /** It travels through the environment, which may hold any name. */
      readonly mayBeUndeclared?: boolean;
    }
  /** The text is private, and undefined where it is withheld. */
  | { readonly origin: 'flag' | 'environment'; readonly text: string | undefined };

export interface VariableSet {
  readonly name: string;
  readonly values: ReadonlyMap<string, RawInput>;
  /** False when a file could not be read whole, so a variable that has no value here may well have been given one. */
  readonly isComplete: boolean;
  /** Digests of its files that are there and could not be read. What they may set changes when they do. */
  readonly unreadDigests?: readonly string[];
  /** The files that went into it, in order. */
  readonly files: readonly string[];
}

/** What all the deployments of a root share. */
export interface VariableSources {
  readonly directory: string;
  /** `NAME=VALUE`. */
  readonly variables: readonly string[];
  readonly environment: Readonly<Record<string, string | undefined>>;
  /** Whether the flags and the environment only name their variables, whose values stay unknown. */
  readonly privileged?: boolean;
  /** Whether git ignores a path, whether or not anything is there. */
  readonly wouldIgnore?: (path: string) => boolean;
}

/** Values from one source. */
export interface VariableLayer {
  readonly entries: readonly (readonly [string, RawInput])[];
  readonly isComplete: boolean;
  readonly unreadDigest?: string;
}

/** What one deployment adds. */
export interface OwnLayers {
  readonly name: string;
  /** Under everything else. */
  readonly lowest?: VariableLayer;
  /** Absolute paths. */
  readonly varFiles: readonly string[];
  /** Over the files. */
  readonly given?: VariableLayer;
}

const ENVIRONMENT_PREFIX = 'TF_VAR_';
const DEFAULT_FILES = ['terraform.tfvars', 'terraform.tfvars.json'];
const AUTO_FILE = /\.auto\.tfvars(?:\.json)?$/;
const DECLARATION_SCHEMA = bodySchema({ blocks: { variable: ['name'] } });

/** Makes the variable sets of one root. Each file is read, and its problems are reported, once. */
export class VariableReader {
  readonly #files: FileSystem;
  readonly #problems: Problems;
  readonly #sources: VariableSources;
  readonly #automaticFiles: readonly string[];
  readonly #environment: VariableLayer;
  readonly #flags: VariableLayer;
  readonly #layersByPath = new Map<string, VariableLayer>();

  constructor(files: FileSystem, sources: VariableSources, problems: Problems) {
    this.#files = files;
    this.#problems = problems;
    this.#sources = sources;
    this.#automaticFiles = automaticFiles(files, sources.directory);
    this.#environment = environmentLayer(sources);
    this.#flags = flagLayer(sources, problems.diagnostics);
  }

  /** From weakest to strongest: the environment, the files that are loaded by name, the set's own files, and flags. */
  read({ name, lowest, varFiles, given }: OwnLayers = { name: 'default', varFiles: [] }): VariableSet {
    const files = [...this.#automaticFiles, ...varFiles];
    const ofFiles = files.map((path) => this.#layerOf(path));
    const layers = [lowest ?? [], this.#environment, ofFiles, given ?? [], this.#flags].flat();
    return {
      name,
      files,
      values: new Map(layers.flatMap(({ entries }) => entries)),
      isComplete: layers.every(({ isComplete }) => isComplete),
      unreadDigests: layers.flatMap(({ unreadDigest }) => unreadDigest ?? []),
    };
  }

  /** The set with the files laid over it that are loaded by name in another folder. */
  withFilesIn(directory: string, set: VariableSet): VariableSet {
    const files = automaticFiles(this.#files, directory);
    const layers = files.map((path) => this.#layerOf(path));
    return {
      ...set,
      files: [...set.files, ...files],
      values: new Map([...set.values, ...layers.flatMap(({ entries }) => entries)]),
      isComplete: set.isComplete && layers.every(({ isComplete }) => isComplete),
    };
  }

  #layerOf(path: string): VariableLayer {
    const layer = this.#layersByPath.get(path) ?? this.#readLayer(path);
    this.#layersByPath.set(path, layer);
    return layer;
  }

  #readLayer(path: string): VariableLayer {
    const mayBeMade = this.#files.kindOf(path) === 'missing' && this.#sources.wouldIgnore?.(path) === true;
    if (!mayBeMade) return readVariableFile(this.#files, path, this.#problems);
    this.#problems.unchecked.push(variableFileNotMade(nameOf(path), startOf(path)));
    return { entries: [], isComplete: false };
  }
}

function automaticFiles(files: FileSystem, directory: string): string[] {
  const entries = entriesOf(files, directory).filter(({ kind }) => kind !== 'directory');
  const ordered = [
    // The reference tools pass over a link to nowhere under these names, and only these.
    ...entries.filter(({ name, kind }) => DEFAULT_FILES.includes(name) && kind !== 'missing'),
    ...entries.filter(({ name }) => AUTO_FILE.test(name)),
  ];
  return ordered.map(({ name }) => absolutePath(directory, name));
}

function environmentLayer({ environment, privileged }: VariableSources): VariableLayer {
  const entries = Object.entries(environment).flatMap(([name, text]): VariableLayer['entries'] =>
    name.startsWith(ENVIRONMENT_PREFIX) && text !== undefined
      ? [[name.slice(ENVIRONMENT_PREFIX.length), { origin: 'environment', text: privileged ? undefined : text }]]
      : [],
  );
  return { entries, isComplete: true };
}

function flagLayer({ variables: flags, privileged }: VariableSources, diagnostics: Diagnostics): VariableLayer {
  const entries = flags.flatMap((flag): VariableLayer['entries'] => {
    const [, name, text = ''] = /^([^=\s]+)=(.*)$/s.exec(flag) ?? [];
    if (name !== undefined) return [[name, { origin: 'flag', text: privileged ? undefined : text }]];
    // The flag's text is left out, since it may be a secret.
    diagnostics.push(malformedVariableFlag(startOf('<--var>')));
    return [];
  });
  return { entries, isComplete: entries.length === flags.length };
}

function readVariableFile(files: FileSystem, path: string, problems: Problems): VariableLayer {
  const { diagnostics } = problems;
  const parsed = readSource(files, path, problems, 'variables file');
  const bytes = parsed ? 'missing' : files.read(path);
  if (typeof bytes !== 'string') return { entries: [], isComplete: false, unreadDigest: digestOf(bytes) };
  if (!parsed || parsed.hasSyntaxErrors || parsed.omitted === 'anything') return { entries: [], isComplete: false };
  const before = diagnostics.length;
  const { blocks } = readPartialBody(parsed.body, DECLARATION_SCHEMA, []);
  for (const block of blocks) diagnostics.push(declarationInVariableFile(labelOf(block).text, block.typeRange));
  const attributes = blocks.length > 0 ? [] : readAttributes(parsed.body, diagnostics).values();
  const marks = parsed.file.isPrivate ? MARK.private : MARK.none;
  // An error in a value counts only if the variable is declared, so `inputValue` reports it.
  const entries = Array.from(attributes, (attribute): VariableLayer['entries'][number] => [
    attribute.name,
    { origin: 'file', attribute, value: withMarks(constantOf(attribute.expression, []) ?? UNKNOWN, marks) },
  ]);
  return { entries, isComplete: diagnostics.length === before && !parsed.omitted?.length };
}

/** What was given for a variable, not yet converted to its type. A problem is reported, and gives an unknown. */
export function inputValue(variable: Variable, raw: RawInput, diagnostics: Diagnostics): Value {
  if (raw.origin === 'file') {
    if (raw.receive) return raw.receive(variable, diagnostics);
    if (raw.plainText !== undefined && variable.takesPlainText) {
      return withMarks(stringValue(raw.plainText), deepMarks(raw.value));
    }
    if (raw.value.kind === 'unknown') evaluateConstant(raw.attribute.expression, diagnostics);
    return raw.value;
  }
  return valueOfFlag(variable, raw.text, diagnostics);
}

/** The same where nothing declares the variable. A flag's text is then taken as it is, or else as an expression. */
export function undeclaredInputValue(
  name: string,
  raw: RawInput,
  takesPlainText: boolean,
  diagnostics: Diagnostics,
): Value {
  return raw.origin === 'file' ? raw.value : valueOfFlag({ name, takesPlainText }, raw.text, diagnostics);
}

type Parsing = Pick<Variable, 'name' | 'takesPlainText'>;

function valueOfFlag(variable: Parsing, text: string | undefined, diagnostics: Diagnostics): Value {
  return text === undefined ? UNKNOWN : withMarks(valueOfText(variable, text, diagnostics), MARK.private);
}

function valueOfText(variable: Parsing, text: string, diagnostics: Diagnostics): Value {
  if (variable.takesPlainText) return stringValue(text);
  const before = diagnostics.length;
  const expression = parseExpression(new SourceFile(`<value for var.${variable.name}>`, text), diagnostics);
  return (diagnostics.length === before ? constantOf(expression, diagnostics) : undefined) ?? UNKNOWN;
}
