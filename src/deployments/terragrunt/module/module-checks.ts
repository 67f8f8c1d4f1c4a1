import {
  modulesFrom,
  type Configuration,
  type ModuleNode,
  type Variable,
  type VariableSet,
} from '../../../config/index.js';
import { nearestName, type Diagnostic } from '../../../diagnostics/index.js';
import { absolutePath, entriesOf } from '../../../host/index.js';
import { holdsPrivate } from '../../../values/index.js';
import { isPipelineFile, isVariableFile, PIPELINE_FOLDERS } from '../../file-names.js';
import { publicStringOf } from '../language/field.js';
import { lastField, remoteStateOf, type Config } from '../language/layers.js';
import { misspeltInput, noBackendBlock, noValue } from '../messages.js';
import type { WorkingCopy } from './working-copy.js';

/** Where a repository says what the environment of its runs is. */
/** What is wrong between a unit and its module, once that is loaded. */
export function checkAgainstModule(
  config: Config,
  copy: WorkingCopy,
  { root }: Configuration,
  set: VariableSet,
): Diagnostic[] {
  const { module } = root;
  const unset = [...module.variables.values()].filter(({ name, broken }) => !broken && !set.values.has(name));
  const misspelt = [...set.values].flatMap(([name, raw]) => {
    if (raw.origin !== 'file' || !raw.mayBeUndeclared || module.variables.has(name) || module.mayHaveLost(name)) {
      return [];
    }
    // An input in a shared file is most likely meant for another unit's module.
    const isOwn = [config, config.autoinclude].some(
      (each) => each?.own.document.header.file === raw.attribute.nameRange.file,
    );
    const candidates = unset.filter((variable) => isOwn || !variable.default).map((variable) => variable.name);
    const slips = candidates.filter((other) => isSlip(name, other));
    const meant = set.isComplete && !holdsPrivate(raw.value) ? nearestName(name, slips) : undefined;
    return meant === undefined ? [] : misspeltInput(name, meant, raw.attribute.nameRange);
  });
  const required = set.isComplete && !config.reading.isTemplate ? unset.filter((variable) => !variable.default) : [];
  const inputs = config.own.settings().get('inputs') ?? lastField(config.layers, 'source', 'terraform');
  const place = inputs?.nameRange ?? config.own.document.header;
  const missing = withoutValueFromOutside(required, config, set).map((variable) => noValue(variable, place));
  return [...misspelt, ...missing, ...checkBackend(config, copy, root)];
}

/** Names that differ only in a number, or in a short word such as `min` and `max`, are a family and not a slip. */
function isSlip(name: string, other: string): boolean {
  const outline = (text: string): string => text.replace(/\d+/g, '').replace(/(?<![a-z])[a-z]{1,3}(?![a-z])/g, '*');
  return outline(name) !== outline(other);
}

/** Leaves out what may be set from outside: secrets, and variables that a pipeline or an unused variable file names. */
function withoutValueFromOutside(required: readonly Variable[], config: Config, set: VariableSet): Variable[] {
  const plain = required.filter(({ sensitive, ephemeral }) => !sensitive && !ephemeral);
  if (plain.length === 0) return [];
  const { files, repositoryDirectory } = config.reading;
  const used = new Set(set.files);
  const pathsIn = (directory: string, isWanted: (name: string) => boolean): string[] =>
    entriesOf(files, directory).flatMap(({ name }) => (isWanted(name) ? absolutePath(directory, name) : []));
  const textOfAll = (paths: readonly string[]): string =>
    paths
      .map((path) => files.read(path))
      .map((bytes) => (typeof bytes === 'string' ? '' : Buffer.from(bytes).toString()))
      .join('\n');
  const spare = textOfAll(pathsIn(config.directory, isVariableFile).filter((path) => !used.has(path)));
  const pipelines = textOfAll(
    PIPELINE_FOLDERS.flatMap((folder) => pathsIn(absolutePath(repositoryDirectory, folder), isPipelineFile)),
  );
  const named = new Set([...(pipelines.match(/(?<=TF_VAR_)[\w-]+/g) ?? []), ...(spare.match(/[\w-]+/g) ?? [])]);
  return plain.filter(({ name }) => !named.has(name));
}

/** Without `generate`, Terragrunt passes the settings to a backend block that the module must have. */
function checkBackend({ layers }: Config, copy: WorkingCopy, root: ModuleNode): Diagnostic[] {
  const state = remoteStateOf(layers);
  const field = state?.get('backend');
  const type = publicStringOf(field);
  if (!field || type === undefined || state?.get('generate') || copy.isOpen || root.module.mayHaveLost('backend')) {
    return [];
  }
  const isDeclared = modulesFrom(root).some(({ module }) => module.backend?.type === type);
  return isDeclared ? [] : [noBackendBlock(type, field.expression.range)];
}
