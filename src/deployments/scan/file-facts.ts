// What discovery and affected selection need of a file: small, plain, and the same wherever the file lies.
import { isTestFile, parseModuleSource, TERRAFORM } from '../../config/index.js';
import type { Diagnostics } from '../../diagnostics/index.js';
import { isEmptyBody, parseFile, readAttributes, type Block, type Body } from '../../hcl/index.js';
import { nameOf } from '../../host/index.js';
import { argumentIn, blocksIn, nameOfBlock } from './blocks.js';
import { fileReadsIn, type FileRead } from './file-reads.js';
import { GAP, MODULE_FOLDER, spellingOf } from './spelling.js';
import { stateReadBy, stateWrittenBy } from './state-facts.js';

export type Trait =
  /** A `terraform` block. */
  | 'settings'
  | 'backend'
  | 'provider-settings'
  /** A resource, data source, module call or output. */
  | 'content'
  /** What only a called module may have. */
  | 'needs-caller'
  | 'syntax-error'
  /** What it calls or reads cannot be told. */
  | 'opaque';

export interface ScannedCode {
  readonly name: string;
  readonly size: number;
  readonly traits: readonly Trait[];
  /** The local modules that it calls, relative to its module. */
  readonly calls: readonly string[];
  readonly reads: readonly FileRead[];
  readonly variables: readonly string[];
  /** The variables without a default. */
  readonly required: readonly string[];
  readonly outputs: readonly string[];
  /** The address of the state that its backend writes. */
  readonly state: string | undefined;
  /** The addresses of the states that it reads, with gaps. */
  readonly stateReads: readonly string[];
}

export interface VariableFileFacts {
  readonly name: string;
  readonly variables: readonly string[];
  /** The values that a pipeline or a person has yet to fill in, with the offsets of their arguments. */
  readonly placeholders: readonly { readonly name: string; readonly start: number; readonly end: number }[];
  readonly isBroken: boolean;
}

export const READS_FILES = /file\w*\s*\(/;
/** Most files name no other file, and are spared a walk through their expressions. */
const MAY_NAME_FILES = /file|dir|\.\.|path\.module/;
const PLACEHOLDER =
  /^(?:<[^<>]+>|x{4,}|todo|tbd|(?:change|replace|fill)[-_ ]?(?:me|this|in)\b.*|your[-_ ].*)$|#\{[\w.-]+\}#?|__[A-Z]\w*__|^\$\(?\w+\)?$|^\{\{.*\}\}$/i;
const LONGEST_PLACEHOLDER = 200;

/** Of a configuration or test file. */
export function codeFactsOf(path: string, bytes: Uint8Array): ScannedCode {
  const name = nameOf(path);
  const { file, body, hasSyntaxErrors, isIllegible } = parseFile(path, bytes, []);
  const callBlocks = isTestFile(name)
    ? blocksIn(body, 'run', 1).flatMap((run) => blocksIn(run.body, 'module'))
    : blocksIn(body, 'module', 1);
  const sources = callBlocks.flatMap((call) => argumentIn(call.body, 'source') ?? []).map(spellingOf);
  const mockFolders = blocksIn(body, 'mock_provider', 1).flatMap((mock) => argumentIn(mock.body, 'source') ?? []);
  const settings = blocksIn(body, 'terraform');
  const [backend] = settings.flatMap(({ body }) => [...blocksIn(body, 'backend', 1), ...blocksIn(body, 'cloud')]);
  const variables = blocksIn(body, 'variable', 1);
  const outputs = blocksIn(body, 'output', 1);
  const data = blocksIn(body, 'data', 2);
  const mayHaveLostSome = hasSyntaxErrors && (file.text.includes('source') || READS_FILES.test(file.text));
  const traits: Record<Trait, boolean> = {
    settings: settings.length > 0,
    backend: backend !== undefined,
    'provider-settings': blocksIn(body, 'provider', 1).some(configuresProvider),
    content: [callBlocks, outputs, data, blocksIn(body, 'resource', 2)].some(({ length }) => length > 0),
    'needs-caller':
      outputs.some((output) => argumentIn(output.body, 'deprecated')) ||
      (settings.length > 0 && /\bconfiguration_aliases"?\s*[=:]/.test(file.text)),
    'syntax-error': hasSyntaxErrors,
    opaque:
      isIllegible ||
      mayHaveLostSome ||
      sources.some((source) => source.includes(GAP) || source.includes(MODULE_FOLDER)),
  };
  return {
    name,
    size: bytes.length,
    traits: (Object.keys(traits) as Trait[]).filter((trait) => traits[trait]),
    calls: sources.flatMap(localPathOf),
    reads: [
      ...(MAY_NAME_FILES.test(file.text) ? fileReadsIn(body) : []).filter((read) => !sources.includes(read.path)),
      ...mockFolders.map((folder): FileRead => ({ path: spellingOf(folder), use: 'bytes' })),
    ],
    variables: variables.map(nameOfBlock),
    required: variables.filter((variable) => !argumentIn(variable.body, 'default')).map(nameOfBlock),
    outputs: outputs.map(nameOfBlock),
    state: backend && stateWrittenBy(backend),
    stateReads: data.flatMap((block) => stateReadBy(block) ?? []),
  };
}

export function variableFileFactsOf(path: string, bytes: Uint8Array): VariableFileFacts {
  const diagnostics: Diagnostics = [];
  const attributes = [...readAttributes(parseFile(path, bytes, diagnostics).body, diagnostics).values()];
  return {
    name: nameOf(path),
    variables: attributes.map((attribute) => attribute.name),
    placeholders: attributes
      .filter(({ expression }) => isPlaceholder(spellingOf(expression)))
      .map(({ name, range: { start, end } }) => ({ name, start, end })),
    isBroken: diagnostics.length > 0,
  };
}

function isPlaceholder(text: string): boolean {
  return text.length <= LONGEST_PLACEHOLDER && PLACEHOLDER.test(text);
}

/** In a module, a block with no more than an alias only asks the caller for a provider. */
function configuresProvider({ body }: Block): boolean {
  return !isEmptyBody(body) && !hasOnlyAlias(body);
}

function hasOnlyAlias(body: Body): boolean {
  return body.kind === 'native' && body.blocks.length === 0 && [...body.attributes.keys()].join() === 'alias';
}

function localPathOf(text: string): string[] {
  const source = text.includes(GAP) ? undefined : parseModuleSource(text, TERRAFORM.registryHost);
  return source?.kind === 'local' ? [source.path] : [];
}
