import type { Diagnostics } from '../../diagnostics/index.js';
import { asKeyword, bodySchema, readAttributes, readBody, type Attribute, type Block } from '../../hcl/index.js';
import { duplicateBlock, duplicateProviderMeta } from '../messages/declarations.js';
import { backendAndCloud, invalidExperiments } from '../messages/settings.js';
import type { Module, RequiredProvider, WrittenConstraint } from '../model.js';
import { isProviderInDoubt, providerAddressOf } from '../provider-names.js';
import { constantOf, decodeConstraint } from './constants.js';
import { labelOf, mutedIfBroken, perDialect, repeatsIn, type Decoding } from './decoding.js';
import { checkEncryption } from './encryption.js';
import { checkEdition } from './language.js';
import type { LostNames } from './lost-names.js';
import { checkProviderName } from './provider-reference.js';
import { decodeRequiredProviders } from './required-providers.js';
import { decodeList } from './static-forms.js';

const settingsSchema = perDialect(({ hasEncryption }) =>
  bodySchema({
    optional: ['required_version', 'experiments', 'language'],
    blocks: {
      backend: ['type'],
      cloud: [],
      required_providers: [],
      provider_meta: ['provider'],
      ...(hasEncryption && { encryption: [] }),
    },
  }),
);

/** Gathers a module's `terraform` blocks, one file at a time and with override files last. */
export class TerraformBlocks {
  readonly #requiredProviders = new Map<string, RequiredProvider>();
  /** The blocks of which a module has at most one, by type. */
  readonly #soleBlocks = new Map<string, Block>();
  readonly #providerMetas: Block[] = [];
  #requiredVersions: WrittenConstraint[] = [];

  addFile(blocks: readonly Block[], decoding: Decoding, lost: LostNames): void {
    const versions: WrittenConstraint[] = [];
    // An override file replaces what came before, but may not repeat itself either.
    const seen = decoding.isOverride ? new Map<string, Block>() : this.#soleBlocks;
    for (const block of blocks) {
      const own = mutedIfBroken(block, decoding);
      const before = own.diagnostics.length;
      const { attributes, blocks: nested } = readBody(block.body, settingsSchema(own.dialect), own.diagnostics);
      if (own.diagnostics.length > before) lost.addAround(block.range, nested);
      const version = decodeConstraint(attributes.get('required_version'), own.diagnostics);
      if (version && !block.broken) versions.push(version);
      if (!own.dialect.ignoresTerraformSettings) {
        checkEdition(attributes.get('language'), 'TF2021', own.diagnostics);
        checkExperiments(attributes.get('experiments'), own);
      }
      for (const inner of nested) this.#addBlock(inner, seen, own);
    }
    const replaces = decoding.isOverride && versions.length > 0;
    this.#requiredVersions = replaces ? versions : this.#requiredVersions.concat(versions);
    if (decoding.isOverride) this.#overrideStorage(seen);
  }

  /** Call between the ordinary files and the override files, which may replace one kind of storage with the other. */
  checkStorage({ diagnostics, dialect }: Decoding): void {
    const [backend, cloud] = [this.#soleBlocks.get('backend'), this.#soleBlocks.get('cloud')];
    if (backend && cloud) diagnostics.push(backendAndCloud(backend.header, cloud.header, dialect));
  }

  /** Call after the override files, which may change the provider that a local name means. */
  checkProviderMetas(module: Module, { diagnostics, dialect }: Decoding): void {
    const providerOf = (block: Block): string => {
      const name = labelOf(block).text;
      return isProviderInDoubt(module, name) ? name : providerAddressOf(module, name, dialect);
    };
    for (const [block, first] of repeatsIn(this.#providerMetas, providerOf)) {
      diagnostics.push(duplicateProviderMeta(block.header, first.header));
    }
  }

  get result(): Pick<Module, 'requiredProviders' | 'requiredVersions' | 'backend'> {
    const block = this.#soleBlocks.get('backend');
    const backend = block && { type: labelOf(block).text, typeRange: labelOf(block).range, header: block.header };
    return { requiredProviders: this.#requiredProviders, requiredVersions: this.#requiredVersions, backend };
  }

  #addBlock(block: Block, seen: Map<string, Block>, decoding: Decoding): void {
    const { type, header } = block;
    if (type === 'encryption') checkEncryption(block, decoding);
    if (type === 'provider_meta') {
      checkProviderMeta(block, decoding.diagnostics);
      if (!decoding.isOverride) this.#providerMetas.push(block);
      return;
    }
    if (type === 'required_providers') {
      for (const required of decodeRequiredProviders(block, decoding)) {
        if (!decoding.isOverride && this.#requiredProviders.has(required.localName)) continue;
        this.#requiredProviders.set(required.localName, block.broken ? { ...required, broken: true } : required);
      }
      if (decoding.isOverride) return;
    }
    const first = seen.get(type);
    if (first) decoding.diagnostics.push(duplicateBlock(duplicateTitle(type, decoding), type, header, first.header));
    else seen.set(type, block);
  }

  #overrideStorage(overrides: ReadonlyMap<string, Block>): void {
    const backend = overrides.get('backend');
    if (overrides.has('cloud')) this.#soleBlocks.delete('backend');
    else if (backend) this.#soleBlocks.set('backend', backend);
  }
}

function duplicateTitle(type: string, { dialect, isOverride }: Decoding): string {
  if (type === 'backend') return isOverride ? 'Duplicate backend configuration' : dialect.titles.duplicateBackend;
  if (type === 'cloud') return dialect.titles.duplicateCloud;
  return `Duplicate ${type.replace('_', ' ')} configuration`;
}

function checkProviderMeta(block: Block, diagnostics: Diagnostics): void {
  for (const { expression } of readAttributes(block.body, diagnostics).values()) constantOf(expression, diagnostics);
  checkProviderName(labelOf(block).text, block.header, diagnostics);
}

function checkExperiments(experiments: Attribute | undefined, { diagnostics, dialect }: Decoding): void {
  if (!experiments) return;
  const items = dialect.readsExperimentNames ? decodeList(experiments.expression, diagnostics) : [];
  const concluded = items.find((item) => asKeyword(item) === 'module_variable_optional_attrs');
  for (const item of items) {
    if (asKeyword(item) === undefined) diagnostics.push(invalidExperiments('Invalid experiment keyword', item.range));
  }
  diagnostics.push(
    concluded
      ? invalidExperiments('Experiment has concluded', concluded.range)
      : invalidExperiments('Module uses experimental features', experiments.nameRange),
  );
}
