import type { FetchedModule, LoadOptions, OwnLayers, SourceFiles, WrittenConstraint } from '../../../config/index.js';
import { isError } from '../../../diagnostics/index.js';
import { absolutePath } from '../../../host/index.js';
import { holdsPrivate } from '../../../values/index.js';
import { holdsConfiguration } from '../../file-names.js';
import { stringOf } from '../language/field.js';
import { lastField, type Config } from '../language/layers.js';
import { leftOut, missingSource } from '../messages.js';
import type { UnitSite } from '../site.js';
import type { SourceToDownload } from '../source.js';
import { generateFiles, leaveOutExcluded } from './generate.js';
import { allowForHooks } from './hooks.js';
import { layersOf } from './inputs.js';
import { dialectOf, exclusionOf, moduleSourceOf } from './source.js';
import { WorkingCopy } from './working-copy.js';

/** A unit's module as it would lie in Terragrunt's cache, with the values that it is given. */
export interface UnitModule {
  readonly files: WorkingCopy;
  readonly layers: Omit<OwnLayers, 'name'>;
  readonly loading: Pick<LoadOptions, 'directory' | 'dialect' | 'toolDirectory' | 'toolConstraint' | 'copy'>;
}

type Fetch = (source: SourceToDownload) => Promise<FetchedModule | undefined>;

export async function buildModule(
  config: Config,
  { component }: UnitSite,
  fetch: Fetch,
): Promise<UnitModule | undefined> {
  const { directory: unitDirectory, reading, diagnostics } = config;
  const exclusion = exclusionOf(config);
  if (exclusion) {
    reading.unchecked.push(leftOut('The module of this unit', 'Terragrunt never plans it.', exclusion.nameRange));
    return undefined;
  }
  const source = moduleSourceOf(config);
  if (!source) return undefined;
  const fetched = source.kind === 'remote' ? await fetch(source) : undefined;
  const local = source.kind === 'local' ? source : undefined;
  const directory =
    source.kind === 'own' ? (reading.files.originOf?.(unitDirectory) ?? unitDirectory) : (local ?? fetched)?.directory;
  if (directory === undefined) return undefined;
  const files = new WorkingCopy(reading.files, directory, unitDirectory);
  files.isOpen = !config.isWhole || reading.isTemplate;
  if (!fetched) await leaveOutExcluded(files, config);
  allowForHooks(files, config);
  generateFiles(files, config);
  if (!holdsConfiguration(files, directory)) {
    if (source.kind !== 'own' && !files.isOpen) diagnostics.push(missingSource('.tf files', '', source.range));
    else if (!diagnostics.some(isError) && !reading.isTemplate) {
      reading.unchecked.push(leftOut('This unit', 'It has no source and no .tf files.', config.own.document.header));
    }
    return undefined;
  }
  const copy = {
    directory: local?.copied ?? fetched?.packageDirectory ?? directory,
    location: absolutePath(unitDirectory, '.terragrunt-cache/unit/source'),
    isCertain: source.kind !== 'own',
  };
  return {
    files,
    layers: layersOf(config, files, component),
    loading: {
      directory,
      dialect: dialectOf(config),
      toolDirectory: unitDirectory,
      toolConstraint: constraintOf(config),
      copy,
    },
  };
}

/** Stands for a module that cannot be checked. It is empty, and what it lacks proves nothing. */
export function noModule(unitDirectory: string, base: SourceFiles): UnitModule {
  const directory = absolutePath(unitDirectory, '.terragrunt-cache');
  const files = new WorkingCopy(base, directory, directory);
  files.isOpen = true;
  return { files, layers: { varFiles: [] }, loading: { directory, dialect: undefined, toolDirectory: unitDirectory } };
}

function constraintOf({ layers }: Config): WrittenConstraint | undefined {
  const field = lastField(layers, 'terraform_version_constraint');
  const text = stringOf(field);
  return field && text !== undefined && !holdsPrivate(field.value)
    ? { text, range: field.expression.range }
    : undefined;
}
