import { quote, type Diagnostics } from '../../diagnostics/index.js';
import { prepareFunctions } from '../../functions/index.js';
import { bodySchema, Budget, parseFile, readBody, type Block, type Content } from '../../hcl/index.js';
import { absolutePath, destinationOf, expandGlob, isWithin, nameOf, parentOf, relativePath } from '../../host/index.js';
import { UsageError, type Settings } from '../../options/index.js';
import { CHECK_NAMES, CODES, type CheckName } from '../../rules/index.js';
import { CONFIG_FILE } from '../file-names.js';
import { missingRoot } from '../messages.js';
import type { DiscoveryProblems } from '../problems.js';
import type { Repository } from '../scan/repository.js';
import { ArgumentReader } from './arguments.js';
import { unknownCheck, unknownCode, unreadableConfig } from './messages.js';
import { publicFiles, scopeOf } from './scope.js';

/** A `deployment` block, still to be evaluated for each root. */
export interface Declaration {
  readonly block: Block;
  readonly attributes: Content['attributes'];
}

export interface ConfigFile {
  readonly path: string;
  /** Globs from the top of the repository. */
  readonly exclude: readonly string[];
  readonly ignore: readonly string[];
  readonly checks: readonly CheckName[];
  /** By folder. A `roots` block with no deployment in it only says that its folders are roots. */
  readonly roots: ReadonlyMap<string, readonly Declaration[]>;
  /** Bounds the work of the whole file. */
  readonly budget: Budget;
}

const SCHEMAS = {
  file: bodySchema({ optional: ['exclude', 'ignore', 'checks'], blocks: { roots: ['path'] } }),
  roots: bodySchema({ blocks: { deployment: [] } }),
  deployment: bodySchema({ optional: ['for_each', 'name', 'var_files', 'workspace', 'variables'] }),
};

/** Reads .tfwalk.hcl. What is sound in a file with mistakes still counts. */
export async function readConfigFile(
  repository: Repository,
  settings: Settings,
  problems: DiscoveryProblems,
): Promise<ConfigFile> {
  const { diagnostics } = problems;
  const { config, workingDirectory } = settings;
  const path =
    config === undefined ? absolutePath(repository.directory, CONFIG_FILE) : absolutePath(workingDirectory, config);
  const budget = new Budget();
  const bytes = bytesOf(path, repository, settings, diagnostics);
  if (bytes === undefined) return { path, exclude: [], ignore: [], checks: [], roots: new Map(), budget };

  const { body, functionNames } = parseFile(path, bytes, diagnostics);
  await prepareFunctions(functionNames);
  const { attributes, blocks } = readBody(body, SCHEMAS.file, diagnostics);
  const scope = scopeOf(new Map(), repository.directory, publicFiles(repository.files));
  const reader = new ArgumentReader(scope, budget, problems);
  const ignore = reader.texts(attributes.get('ignore')).flatMap(({ text, range }) => {
    if (CODES.includes(text)) return text;
    diagnostics.push(unknownCode(text, CODES, range));
    return [];
  });
  const checks = reader.texts(attributes.get('checks')).flatMap(({ text, range }) => {
    const check = CHECK_NAMES.find((name) => name === text);
    if (check === undefined) diagnostics.push(unknownCheck(text, CHECK_NAMES, range));
    return check ?? [];
  });
  const exclude = reader.texts(attributes.get('exclude')).map(({ text }) => text);
  return { path, exclude, ignore, checks, roots: await declarationsIn(blocks, repository, diagnostics), budget };
}

function bytesOf(
  path: string,
  repository: Repository,
  settings: Settings,
  diagnostics: Diagnostics,
): Uint8Array | undefined {
  const { config, host } = settings;
  const folder = destinationOf(parentOf(path));
  const isOwn = config !== undefined && !isWithin(repository.directory, path);
  const files = isOwn ? host.filesIn(folder) : repository.files;
  const isLinkToPrivate = destinationOf(path) !== absolutePath(folder, nameOf(path)) && files.isPrivate(path);
  const bytes = isLinkToPrivate ? 'withheld' : files.read(path);
  if (typeof bytes !== 'string') return bytes;
  if (bytes !== 'missing') diagnostics.push(unreadableConfig(path));
  else if (config !== undefined) throw new UsageError(`The configuration file ${quote(config)} does not exist.`);
  return undefined;
}

async function declarationsIn(
  blocks: readonly Block[],
  repository: Repository,
  diagnostics: Diagnostics,
): Promise<Map<string, Declaration[]>> {
  const byFolder = new Map<string, Declaration[]>();
  for (const { labels, labelRanges, header, body } of blocks.filter(({ broken }) => !broken)) {
    const declarations = readBody(body, SCHEMAS.roots, diagnostics).blocks.flatMap((block) => {
      const before = diagnostics.length;
      const { attributes } = readBody(block.body, SCHEMAS.deployment, diagnostics);
      // Without a misspelt argument it would be another deployment, with findings of its own.
      return diagnostics.length === before ? { block, attributes } : [];
    });
    const [pattern = ''] = labels;
    const matches = await expandGlob(repository.files, repository.directory, pattern);
    const folders = matches.filter((folder) => repository.holdsConfiguration(folder));
    if (folders.length === 0) diagnostics.push(missingRoot(pattern, rootNames(repository), labelRanges[0] ?? header));
    for (const folder of folders) byFolder.set(folder, [...(byFolder.get(folder) ?? []), ...declarations]);
  }
  return byFolder;
}

function rootNames(repository: Repository): string[] {
  return repository.configurationFolders().map((folder) => relativePath(repository.directory, folder));
}
