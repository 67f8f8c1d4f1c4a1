import { enforceLimit } from '../../../diagnostics/index.js';
import type { Scope } from '../../../hcl/index.js';
import { absolutePath, parentOf, relativePath } from '../../../host/index.js';
import { holdsPrivate } from '../../../values/index.js';
import { isStackFile, STACK_AUTOINCLUDE_FILE, UNIT_AUTOINCLUDE_FILE } from '../file-names.js';
import { missingInclude, nestedInclude, notKnown } from '../messages.js';
import { autoincludeScope, documentOf, type AutoincludeBlock } from './autoinclude.js';
import { readDocument, sectionsIn, type Document, type UnitSection } from './document.js';
import { EvaluatedFile } from './evaluated-file.js';
import { exposedConfig } from './exposed.js';
import { choiceOf, flagOf, stringOf, type EvaluatedBlock } from './field.js';
import type { ConfigReader } from './file-functions.js';
import { findFunction } from './functions.js';
import type { Config, Include, Layer, MergeStrategy } from './layers.js';
import { resolveName } from './names.js';
import { mayBeMadeLater } from './path-functions.js';
import type { UnitReading } from './reading.js';

const STRATEGIES: readonly MergeStrategy[] = ['no_merge', 'shallow', 'deep'];

/** What a stack knows of a component that it generates. */
export interface FromStack {
  readonly autoinclude?: AutoincludeBlock | undefined;
  /** Stands for the component's own file, when that is not at hand. */
  readonly document?: Document | undefined;
}

/** What a file, what it includes and its autoinclude have in common. */
interface Opening extends Pick<Config, 'directory' | 'reading' | 'diagnostics'> {
  readonly readConfig: ConfigReader;
  readonly isStack: boolean;
}

/** Opens a file, what it includes and its autoinclude. Only the `include` blocks are evaluated so far. */
export function openConfig(
  path: string,
  reading: UnitReading,
  given: FromStack = {},
  readConfig = configReader(reading),
): Config {
  const { files, documents } = reading;
  const opening = { directory: parentOf(path), reading, readConfig, diagnostics: [], isStack: isStackFile(path) };
  const config = withIncludes(path, given.document ?? readDocument(files, path, documents), opening);
  const beside = absolutePath(opening.directory, opening.isStack ? STACK_AUTOINCLUDE_FILE : UNIT_AUTOINCLUDE_FILE);
  if (given.autoinclude) {
    config.autoinclude = withIncludes(beside, documentOf(given.autoinclude), opening, given.autoinclude.file);
  } else if (beside !== path && files.kindOf(beside) === 'file') {
    const document = readDocument(files, beside, documents, opening.isStack);
    config.autoinclude = withIncludes(beside, document, opening, opening.isStack ? config.own : undefined);
  }
  config.layers.push(...(config.autoinclude?.layers ?? []));
  config.isWhole &&= config.autoinclude?.isWhole !== false;
  return config;
}

type OpenConfig = Config & { autoinclude: Config | undefined; layers: Layer[]; isWhole: boolean };

/** `stack` is the file whose names an autoinclude has. */
function withIncludes(path: string, document: Document, opening: Opening, stack?: EvaluatedFile): OpenConfig {
  const { directory, reading, diagnostics, readConfig, isStack } = opening;
  const includes: Include[] = [];
  const scopeOf = (written: EvaluatedFile, within: UnitSection): Scope => {
    // What a stack includes is read as if it stood in the stack's own file.
    const file = isStack ? own : written;
    const scope: Scope = {
      resolve: (traversal, sink) => resolveName(traversal, { config, file, within }, sink),
      findFunction: (call, sink) => findFunction(call, { config, file, readConfig }, sink),
    };
    return stack && file === own ? autoincludeScope(stack.scopeIn(stack.document), scope) : scope;
  };
  const open = (included: string): EvaluatedFile =>
    new EvaluatedFile(
      included,
      readDocument(reading.files, included, reading.documents, isStack),
      reading,
      scopeOf,
      diagnostics,
    );
  const own = new EvaluatedFile(path, document, reading, scopeOf, diagnostics);
  const { isWhole } = document;
  const config: OpenConfig = {
    directory,
    reading,
    own,
    includes,
    autoinclude: undefined,
    layers: [],
    diagnostics,
    isWhole,
  };
  const found = own.blocks('include').map((block) => includeOf(block, config, open));
  includes.push(...found.filter((include) => include !== undefined));
  config.layers.push(...includes.filter(({ strategy }) => strategy !== 'no_merge'), { file: own, strategy: 'shallow' });
  config.isWhole &&= found.every((include) => include?.file.document.isWhole);
  return config;
}

export function evaluateConfig({ own, includes, autoinclude }: Config): void {
  for (const { file, strategy, isExposed } of includes) if (strategy !== 'no_merge' || isExposed) file.evaluateAll();
  own.evaluateAll();
  if (autoinclude) evaluateConfig(autoinclude);
}

function includeOf(block: EvaluatedBlock, config: Config, open: (path: string) => EvaluatedFile): Include | undefined {
  const { reading, diagnostics } = config;
  const before = diagnostics.length;
  const pathField = block.get('path');
  const written = stringOf(pathField);
  if (!pathField) return undefined;
  const { range } = pathField.expression;
  const path = written === undefined ? undefined : absolutePath(config.directory, written);
  const isAbsent = path !== undefined && reading.files.kindOf(path) === 'missing';
  if (path === undefined || (isAbsent && mayBeMadeLater(path, reading))) {
    if (diagnostics.length === before) reading.unchecked.push(notKnown('The included file', 'path', range));
    return undefined;
  }
  if (isAbsent) {
    const shown = holdsPrivate(pathField.value) ? undefined : relativePath(reading.repositoryDirectory, path);
    diagnostics.push(missingInclude(shown, range));
    return undefined;
  }
  const strategy = choiceOf(block.get('merge_strategy'), STRATEGIES) ?? 'shallow';
  const isExposed = flagOf(block.get('expose'), false) !== false;
  const file = open(path);
  const [nested] = sectionsIn(file.document, 'include');
  if (!nested || (strategy === 'no_merge' && !isExposed)) return { name: block.name, file, strategy, isExposed };
  diagnostics.push(nestedInclude(nested.header, range));
  return undefined;
}

/** Serves `read_terragrunt_config`, evaluating each file once for a unit. */
function configReader(reading: UnitReading): ConfigReader {
  const results = new Map<string, ReturnType<ConfigReader>>();
  let depth = 0;
  const read: ConfigReader = (path) => {
    const known = results.get(path);
    if (known) return known;
    enforceLimit('configFiles', results.size + 1);
    enforceLimit('configDepth', depth + 1);
    results.set(path, 'circular');
    depth++;
    try {
      const config = openConfig(path, reading, {}, read);
      evaluateConfig(config);
      const result = { value: exposedConfig(config), diagnostics: config.diagnostics };
      results.set(path, result);
      return result;
    } finally {
      depth--;
    }
  };
  return read;
}
