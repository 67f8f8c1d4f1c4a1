import { enforceLimit, type Diagnostics } from '../../../diagnostics/index.js';
import type { Scope } from '../../../hcl/index.js';
import { absolutePath, parentOf, relativePath } from '../../../host/index.js';
import { holdsPrivate } from '../../../values/index.js';
import { invalidChoice, missingInclude, nestedInclude, notKnown } from '../messages.js';
import { sectionsIn, type Section } from './document.js';
import { EvaluatedFile } from './evaluated-file.js';
import { exposedConfig } from './exposed.js';
import { flagOf, stringOf, type EvaluatedBlock } from './field.js';
import type { ConfigReader } from './file-functions.js';
import { findFunction } from './functions.js';
import type { Config, Include, Layer, MergeStrategy } from './layers.js';
import { resolveName } from './names.js';
import { mayBeMadeLater } from './path-functions.js';
import type { Reading } from './reading.js';

const STRATEGIES: readonly MergeStrategy[] = ['no_merge', 'shallow', 'deep'];

/** Opens a file and what it includes. Only the `include` blocks are evaluated so far. */
export function openConfig(path: string, reading: Reading, readConfig = configReader(reading)): Config {
  const diagnostics: Diagnostics = [];
  const includes: Include[] = [];
  const layers: Layer[] = [];
  const scopeOf = (file: EvaluatedFile, within: Section): Scope => ({
    resolve: (traversal, sink) => resolveName(traversal, { config, file, within }, sink),
    findFunction: (call, sink) => findFunction(call, { config, file, readConfig }, sink),
  });
  const open = (filePath: string): EvaluatedFile => new EvaluatedFile(filePath, reading, scopeOf, diagnostics);
  const own = open(path);
  const directory = parentOf(path);
  const config = { directory, reading, own, includes, layers, diagnostics, isWhole: own.document.isWhole };
  const found = own.blocks('include').map((block) => includeOf(block, config, open));
  includes.push(...found.filter((include) => include !== undefined));
  layers.push(...includes.filter(({ strategy }) => strategy !== 'no_merge'), { file: own, strategy: 'shallow' });
  config.isWhole &&= found.every((include) => include?.file.document.isWhole);
  return config;
}

export function evaluateConfig({ own, includes }: Config): void {
  for (const { file, strategy, isExposed } of includes) if (strategy !== 'no_merge' || isExposed) file.evaluateAll();
  own.evaluateAll();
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
  const strategy = strategyOf(block);
  const isExposed = flagOf(block.get('expose'), false) !== false;
  const file = open(path);
  const [nested] = sectionsIn(file.document, 'include');
  if (!nested || (strategy === 'no_merge' && !isExposed)) return { name: block.name, file, strategy, isExposed };
  diagnostics.push(nestedInclude(nested.header, range));
  return undefined;
}

function strategyOf(block: EvaluatedBlock): MergeStrategy {
  const field = block.get('merge_strategy');
  const written = stringOf(field);
  const strategy = STRATEGIES.find((candidate) => candidate === written);
  if (field && written !== undefined && !strategy) field.diagnostics.push(invalidChoice(field, STRATEGIES));
  return strategy ?? 'shallow';
}

/** Serves `read_terragrunt_config`, evaluating each file once for a unit. */
function configReader(reading: Reading): ConfigReader {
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
      const config = openConfig(path, reading, read);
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
