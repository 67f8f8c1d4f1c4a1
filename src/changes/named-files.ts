import { digestOfFiles } from '../functions/index.js';
import type { FileSystem } from '../host/index.js';
import type { PlannedInstance } from '../plan/index.js';
import { factsOfType } from '../providers/index.js';
import { childAt, type Value } from '../values/index.js';

/** Whether an attribute of a data source is sure to change with any of the files that it names. */
export function followsNamedFiles(
  { resource, config }: Pick<PlannedInstance, 'resource' | 'config'>,
  name: string,
): boolean {
  const { results, filter = '' } = factsOfType(resource.type).readsFiles ?? {};
  return results?.test(name) === true && (childAt(config, filter)?.kind ?? 'null') === 'null';
}

/** A digest of the files that a data source reads, so that a change to them counts. */
export function digestOfNamedFiles(
  { resource, config }: Pick<PlannedInstance, 'resource' | 'config'>,
  files: FileSystem,
  rootDirectory: string,
): Value {
  const names = resource.mode === 'data' ? (factsOfType(resource.type).readsFiles?.namedBy ?? []) : [];
  return digestOfFiles(
    names.flatMap((name) => childAt(config, name) ?? []),
    { files, baseDirectory: rootDirectory },
  );
}
