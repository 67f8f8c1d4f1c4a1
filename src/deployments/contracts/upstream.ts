import { generatedName } from '../../config/index.js';
import { groupBy } from '../../diagnostics/index.js';
import { absolutePath } from '../../host/index.js';
import { isUnitFile } from '../file-names.js';
import type { PublishedState } from '../model.js';
import type { Repository } from '../scan/repository.js';
import { couldSpell, GAP, inModule } from '../scan/spelling.js';
import { DEFAULT_STATE, withLocalPath } from './address.js';

/** Finds the states that a root may read. The repository is scanned for them only if some root reads a state. */
export function stateFinder(repository: Repository): (root: string, modules: readonly string[]) => PublishedState[] {
  let published: ReadonlyMap<string, PublishedState> | undefined;
  return (root, modules) => {
    const addresses = [...repository.modulesFrom(modules)].flatMap((module) =>
      repository
        .folder(module)
        .configuration.flatMap(({ stateReads }) => stateReads)
        .map((address) => withLocalPath(inModule(address, module), (path) => resolveSpelling(root, path))),
    );
    const found = [...new Set(addresses)].flatMap((address) => {
      published ??= publishedStates(repository);
      if (!address.includes(GAP)) return published.get(address) ?? [];
      return [...published.values()].filter((state) => couldSpell(address, state.address));
    });
    return [...new Set(found)];
  };
}

/** A gap may hold `..`, or a whole path, so only the file's name is certain then. */
function resolveSpelling(root: string, path: string): string {
  return path.includes(GAP) ? GAP + (/[^/\0]*$/.exec(path)?.[0] ?? '') : absolutePath(root, path);
}

/** The states that exactly one root writes, where all its outputs can be read. */
function publishedStates(repository: Repository): Map<string, PublishedState> {
  const states = repository.configurationFolders().flatMap((directory) => {
    const folder = repository.folder(directory);
    const backends = folder.configuration.filter(({ traits }) => traits.includes('backend'));
    const written = backends.length === 0 ? DEFAULT_STATE : backends.at(-1)?.state;
    if (written === undefined) return [];
    const outputs = [...new Set(folder.configuration.flatMap((file) => file.outputs))];
    return { address: withLocalPath(written, (path) => absolutePath(directory, path)), directory, outputs };
  });
  const isWhole = ({ directory }: PublishedState): boolean =>
    !repository.folder(directory).has('syntax-error') &&
    repository
      .entries(directory)
      .every(({ name, kind }) => !isUnitFile(name) && kind !== 'missing' && generatedName(name) === undefined);
  return new Map(
    [...groupBy(states, ({ address }) => address)].flatMap(([address, [state, rival]]) =>
      state && !rival && isWhole(state) ? [[address, state]] : [],
    ),
  );
}
