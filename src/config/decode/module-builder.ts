import type { Diagnostics, Range } from '../../diagnostics/index.js';
import {
  bodySchema,
  overrideBody,
  readAttributes,
  readBody,
  type Attribute,
  type Block,
  type ParsedFile,
} from '../../hcl/index.js';
import { nameOf } from '../../host/index.js';
import type { Dialect } from '../dialect/dialect.js';
import { isQueryFile } from '../file-names.js';
import type { MadeFile } from '../load/source-files.js';
import { cannotOverride } from '../messages/declarations.js';
import { strayRequiredProviders } from '../messages/settings.js';
import type {
  Check,
  Import,
  Module,
  ModuleCall,
  Move,
  Output,
  ProviderConfig,
  Removal,
  Resource,
  Variable,
  WrittenConstraint,
} from '../model.js';
import { providerKey } from '../provider-names.js';
import { decodeCheck } from './check.js';
import { Declarations } from './declarations.js';
import { blocksOf, checkName, labelOf, mutedIfBroken, perDialect, type Decoding } from './decoding.js';
import { checkImports, decodeImport } from './import.js';
import { decodeLanguage } from './language.js';
import { LostNames } from './lost-names.js';
import { decodeModuleCall } from './module-call.js';
import { decodeMove } from './moved.js';
import { decodeOutput } from './output.js';
import { decodeProviderConfig } from './provider.js';
import { decodeRemoval } from './removed.js';
import { addressOfBlock, decodeResource } from './resource.js';
import { TerraformBlocks } from './settings.js';
import { decodeVariable } from './variable.js';

const NAMED = ['name'];
const TYPED = ['type', 'name'];

const fileSchema = perDialect(({ hasActions, hasLanguageBlock }) =>
  bodySchema({
    blocks: {
      terraform: [],
      required_providers: [],
      provider: NAMED,
      variable: NAMED,
      locals: [],
      output: NAMED,
      module: NAMED,
      resource: TYPED,
      data: TYPED,
      ephemeral: TYPED,
      check: NAMED,
      import: [],
      moved: [],
      removed: [],
      ...(hasActions && { action: TYPED }),
      ...(hasLanguageBlock && { language: [] }),
    },
  }),
);

const QUERY_FILE_SCHEMA = bodySchema({ blocks: { list: TYPED, provider: NAMED, variable: NAMED, locals: [] } });

const TITLES = {
  variable: { duplicate: 'Duplicate variable declaration', missing: 'Missing base variable declaration to override' },
  local: { duplicate: 'Duplicate local value definition', missing: 'Missing base local value definition to override' },
  output: { duplicate: 'Duplicate output definition', missing: 'Missing base output definition to override' },
  module: { duplicate: 'Duplicate module call', missing: 'Missing module call to override' },
  provider: {
    duplicate: 'Duplicate provider configuration',
    missing: 'Missing base provider configuration for override',
  },
};

const OVERRIDE_REFUSALS = new Map([
  ['check', "Can't override check blocks"],
  ['import', "Cannot override 'import' blocks"],
  ['language', 'Language selections in override file'],
  ['moved', "Cannot override 'moved' blocks"],
  ['removed', "Cannot override 'Removed' blocks"],
]);

const MISSING_RESOURCE_TITLES = new Map([
  ['data', 'Missing data resource to override'],
  ['ephemeral', 'Missing ephemeral resource to override'],
]);

interface ModuleFiles {
  readonly ordinary: readonly MadeFile[];
  readonly overrides: readonly MadeFile[];
  /** False when some file of the directory could not be read. */
  readonly isComplete: boolean;
  /** What files that are not there may declare. */
  readonly lostNames?: readonly string[] | undefined;
}

export function buildModule(directory: string, files: ModuleFiles, dialect: Dialect, diagnostics: Diagnostics): Module {
  const builder = new ModuleBuilder(files);
  const decoding = { dialect, diagnostics, isOverride: false };
  for (const file of files.ordinary) builder.addFile(file, decoding);
  builder.settings.checkStorage(decoding);
  for (const file of files.overrides) builder.addFile(file, { ...decoding, isOverride: true });
  const module = builder.finish(directory, [...files.ordinary, ...files.overrides]);
  builder.settings.checkProviderMetas(module, decoding);
  checkImports(module, dialect, diagnostics);
  return module;
}

function headerOf({ header }: { readonly header: Range }): Range {
  return header;
}

function append<Item>(items: Item[], item: Item | undefined): void {
  if (item) items.push(item);
}

class ModuleBuilder {
  readonly settings = new TerraformBlocks();
  readonly #lost = new LostNames();
  readonly #variables = new Declarations<Variable>(headerOf, this.#lost);
  readonly #locals = new Declarations<Attribute>(({ range }) => range, this.#lost);
  readonly #outputs = new Declarations<Output>(headerOf, this.#lost);
  readonly #resources = new Declarations<Resource>(headerOf, this.#lost);
  readonly #calls = new Declarations<ModuleCall>(headerOf, this.#lost);
  readonly #providerConfigs = new Declarations<ProviderConfig>(headerOf, this.#lost);
  readonly #checks = new Declarations<Check>(headerOf, this.#lost);
  readonly #imports: Import[] = [];
  readonly #moves: Move[] = [];
  readonly #removals: Removal[] = [];
  readonly #compatibleVersions: WrittenConstraint[] = [];

  constructor({ isComplete, lostNames = [] }: ModuleFiles) {
    this.#lost.addNames(lostNames);
    if (!isComplete) this.#lost.addEverything();
  }

  addFile({ file, body, hasSyntaxErrors, isIllegible, omitted = [] }: MadeFile, decoding: Decoding): void {
    const { diagnostics, dialect } = decoding;
    const before = diagnostics.length;
    const content = readBody(
      body,
      isQueryFile(nameOf(file.path)) ? QUERY_FILE_SCHEMA : fileSchema(dialect),
      diagnostics,
    );
    for (const range of omitted === 'anything' ? [] : omitted) this.#lost.add(range);
    if (isIllegible || omitted === 'anything') this.#lost.addEverything();
    else if (hasSyntaxErrors || diagnostics.length > before) {
      this.#lost.addAround({ file, start: 0, end: file.text.length }, content.blocks);
    }
    this.settings.addFile(blocksOf(content, 'terraform'), decoding, this.#lost);
    // Of two data sources with one address, the one inside a check block is the duplicate.
    const checksLast = [...content.blocks.filter(({ type }) => type !== 'check'), ...blocksOf(content, 'check')];
    for (const block of checksLast) this.#addBlock(block, mutedIfBroken(block, decoding));
  }

  finish(directory: string, files: readonly ParsedFile[]): Module {
    const lost = this.#lost;
    return {
      directory,
      files,
      variables: this.#variables.byName,
      locals: this.#locals.byName,
      outputs: this.#outputs.byName,
      resources: this.#resources.byName,
      calls: this.#calls.byName,
      providerConfigs: this.#providerConfigs.byName,
      checks: this.#checks.byName,
      imports: this.#imports,
      moves: this.#moves,
      removals: this.#removals,
      compatibleVersions: this.#compatibleVersions,
      ...this.settings.result,
      mayHaveLost: (name) => lost.has(name),
    };
  }

  #addBlock(block: Block, decoding: Decoding): void {
    const { type } = block;
    const name = labelOf(block).text;
    if (decoding.isOverride && this.#refusesOverride(block, decoding)) return;
    switch (type) {
      case 'variable':
        this.#variables.add(name, (base) => decodeVariable(block, base, decoding), TITLES.variable, decoding);
        break;
      case 'output':
        this.#outputs.add(name, (base) => decodeOutput(block, base, decoding), TITLES.output, decoding);
        break;
      case 'module':
        this.#calls.add(name, (base) => decodeModuleCall(block, base, decoding), TITLES.module, decoding);
        break;
      case 'resource':
      case 'data':
      case 'ephemeral':
      case 'action':
      case 'list':
        this.#addResource(addressOfBlock(block), type, name, (base) => decodeResource(block, base, decoding), decoding);
        break;
      case 'locals':
        this.#addLocals(block, decoding);
        break;
      case 'provider':
        this.#addProviderConfig(block, decoding);
        break;
      case 'check':
        this.#addCheck(block, decoding);
        break;
      case 'language':
        if (!block.broken) append(this.#compatibleVersions, decodeLanguage(block, decoding));
        break;
      case 'required_providers':
        decoding.diagnostics.push(strayRequiredProviders(block.typeRange));
        this.#lost.add(block.range);
        break;
      default:
        if (!block.broken) this.#addStateChange(block, decoding);
    }
  }

  #refusesOverride(block: Block, decoding: Decoding): boolean {
    const { type, header } = block;
    if (!decoding.dialect.readsEveryOverride && (type === 'ephemeral' || type === 'removed')) return true;
    const title = OVERRIDE_REFUSALS.get(type);
    if (title === undefined) return false;
    decoding.diagnostics.push(cannotOverride(title, `${type} blocks`, header));
    if (type === 'removed') decodeRemoval(block, decoding);
    return true;
  }

  #addResource(
    address: string,
    blockType: string,
    type: string,
    decode: (base: Resource | undefined) => Resource,
    decoding: Decoding,
  ): void {
    const noun = blockType === 'ephemeral' ? decoding.dialect.titles.ephemeralNoun : blockType;
    const missing = MISSING_RESOURCE_TITLES.get(blockType) ?? 'Missing resource to override';
    this.#resources.add(address, decode, { duplicate: `Duplicate ${noun} "${type}" configuration`, missing }, decoding);
  }

  #addLocals(block: Block, decoding: Decoding): void {
    if (block.broken) return;
    const { diagnostics } = decoding;
    const before = diagnostics.length;
    const attributes = readAttributes(block.body, diagnostics);
    // A value that is written as a block was meant to be declared.
    if (diagnostics.length > before) this.#lost.add(block.range);
    for (const local of attributes.values()) {
      checkName({ text: local.name, range: local.nameRange }, 'Invalid local value name', diagnostics);
      this.#locals.add(local.name, () => local, TITLES.local, decoding);
    }
  }

  #addProviderConfig(block: Block, decoding: Decoding): void {
    const config = decodeProviderConfig(block, decoding);
    if (!config || config.alias === '') {
      this.#lost.add(block.range);
      return;
    }
    const key = providerKey(config);
    const earlier = this.#providerConfigs.byName.get(key);
    // A broken block may have lost its alias, and so only seem to be the same configuration.
    if (earlier?.broken && !decoding.isOverride) this.#providerConfigs.byName.delete(key);
    const merge = (base: ProviderConfig | undefined): ProviderConfig =>
      base
        ? {
            ...base,
            broken: base.broken || config.broken,
            body: overrideBody(base.body, config.body),
            constraint: config.constraint ?? base.constraint,
          }
        : config;
    // A default configuration exists even when no block declares it.
    const needsBase = decoding.isOverride && (earlier !== undefined || config.alias !== undefined);
    this.#providerConfigs.add(key, merge, TITLES.provider, { ...decoding, isOverride: needsBase });
  }

  #addCheck(block: Block, decoding: Decoding): void {
    const { check, dataSources } = decodeCheck(block, decoding);
    for (const data of dataSources) this.#addResource(data.address, 'data', data.type, () => data, decoding);
    this.#checks.declare(check.name, check, `Duplicate check "${check.name}" configuration`, decoding.diagnostics);
  }

  #addStateChange(block: Block, decoding: Decoding): void {
    if (block.type === 'import') append(this.#imports, decodeImport(block, decoding));
    if (block.type === 'moved') append(this.#moves, decodeMove(block, decoding));
    if (block.type === 'removed') append(this.#removals, decodeRemoval(block, decoding));
  }
}
