import { declaredDialect, OPENTOFU, TERRAFORM, type Dialect } from '../../../config/index.js';
import { traversalsOf } from '../../../hcl/index.js';
import { nameOf } from '../../../host/index.js';
import { flagOf, namesAny, stringOf, type Field } from '../language/field.js';
import { lastField, type Config } from '../language/layers.js';
import { dependencyInSource, versionWithoutUse } from '../messages.js';
import { sourceOf, type Source } from '../source.js';

/** `own` for a unit that has no source, and so runs its own files. Undefined when it is wrong or not known. */
export function moduleSourceOf(config: Config): Source | { readonly kind: 'own' } | undefined {
  const { directory, layers, reading } = config;
  const field = lastField(layers, 'source', 'terraform');
  if (!field) return config.isWhole ? { kind: 'own' } : undefined;
  const output = traversalsOf(field.expression).find(({ root }) => root === 'dependency');
  if (output) {
    field.diagnostics.push(dependencyInSource(output.range));
    return undefined;
  }
  // A stack that copies the unit leaves such a source pointing to the same place.
  const staysPut = flagOf(lastField(layers, 'update_source_with_cas', 'terraform'), false);
  const dialect = dialectOf(config) ?? declaredDialect(reading.files, directory, reading.repositoryDirectory);
  const search = {
    directories: [staysPut ? (reading.files.originOf?.(directory) ?? directory) : directory],
    registryHost: (dialect ?? TERRAFORM).registryHost,
    wanted: 'a module',
    holdsWanted: (folder: string) => reading.files.kindOf(folder) === 'directory',
  };
  const source = sourceOf(field, search, reading);
  const version = lastField(layers, 'version', 'terraform');
  if (!source || !version) return source;
  if (source.kind === 'remote' && source.remote.kind === 'registry' && source.constraint === undefined) {
    return { ...source, constraint: stringOf(version) };
  }
  if (field.value.kind !== 'unknown') version.diagnostics.push(versionWithoutUse(version.nameRange));
  return source;
}

/** The tool that `terraform_binary` names. */
export function dialectOf({ layers }: Config): Dialect | undefined {
  const name = nameOf(stringOf(lastField(layers, 'terraform_binary')) ?? '');
  return name.includes('tofu') ? OPENTOFU : name.startsWith('terraform') ? TERRAFORM : undefined;
}

/** The argument that keeps a unit from ever being planned, if one does. */
export function exclusionOf({ layers, own }: Config): Field | undefined {
  const block = layers.flatMap(({ file }) => file.blocks('exclude')).at(-1);
  const coversPlan = namesAny(block?.get('actions'), ['all', 'all_except_output', 'plan']);
  // A parent sets `skip` for its own sake.
  return [own.settings().get('skip'), coversPlan ? block?.get('if') : undefined].find((field) => flagOf(field, false));
}
