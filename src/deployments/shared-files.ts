import { append } from './append.js';
import type { Pairing } from './discovery/pairing.js';
import type { Root } from './model.js';
import type { Repository } from './scan/repository.js';

/** Tells each deployment which variables of its files are there for other roots, and so are no mistake. */
export function withSharedVariables(roots: readonly Root[], pairing: () => Pairing, repository: Repository): Root[] {
  const users = new Map<string, string[]>();
  for (const { directory, deployments } of roots) {
    const paths = new Set([
      ...repository.folder(directory).automaticPaths,
      ...deployments.flatMap(({ varFiles }) => varFiles),
    ]);
    for (const path of paths) append(users, repository.realPathOf(path), directory);
  }
  const declaredByUsers = new Map<string, string[]>();
  const declaredIn = (path: string, names: readonly string[]): string[] => {
    const real = repository.realPathOf(path);
    const known = declaredByUsers.get(real);
    if (known) return known;
    const folders = [...(users.get(real) ?? []), ...(pairing().rootsOf.get(real) ?? [])];
    const variables = new Set(folders.flatMap((folder) => [...repository.folder(folder).variables]));
    const declared = names.filter((name) => variables.has(name));
    declaredByUsers.set(real, declared);
    return declared;
  };
  return roots.map((root) => {
    const { variables, automaticPaths } = repository.folder(root.directory);
    const deployments = root.deployments.map((deployment) => {
      const declaredElsewhere = [...automaticPaths, ...deployment.varFiles].flatMap((path) => {
        const names = repository.variableFile(path)?.variables ?? [];
        return names.every((name) => variables.has(name))
          ? []
          : declaredIn(path, names).filter((name) => !variables.has(name));
      });
      return declaredElsewhere.length > 0 ? { ...deployment, declaredElsewhere } : deployment;
    });
    return { ...root, deployments };
  });
}
