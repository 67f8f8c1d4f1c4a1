import { withLocalPath, type Discovery, type Root } from '../../deployments/index.js';
import { groupBy } from '../../diagnostics/index.js';
import { absolutePath } from '../../host/index.js';
import { deploymentsOf, type Deployed } from './deployment-pairs.js';

/** Where the roots of one commit keep their states, as far as their files spell it out. */
export class StateAddresses {
  readonly #byRoot = new Map<Root, string>();
  readonly #roots: ReadonlyMap<string | undefined, readonly Root[]>;

  constructor({ surveys }: Discovery) {
    for (const { roots, repository } of surveys) {
      for (const root of roots.filter(({ role }) => role !== 'module')) {
        const written =
          root.role === 'unit'
            ? root.state
            : repository.folder(root.directory).configuration.findLast(({ traits }) => traits.includes('backend'))
                ?.state;
        const address = written && withLocalPath(written, (path) => absolutePath(root.directory, path));
        if (address) this.#byRoot.set(root, address);
      }
    }
    this.#roots = groupBy([...this.#byRoot.keys()], (root) => this.#byRoot.get(root));
  }

  of(root: Root): string | undefined {
    return this.#byRoot.get(root);
  }

  rootsAt(address: string | undefined): readonly Root[] {
    return this.#roots.get(address) ?? [];
  }

  /**
   * The other deployments that write the same state as this one. Where a root has several whose workspaces are not known,
   * the pipeline must tell them apart in some way, and so nothing can be told of them.
   */
  sharersOf(root: Root, deployment: Deployed): { root: Root; deployment: Deployed }[] {
    const workspaceOf = (holder: Root, { workspace }: Deployed): string | undefined =>
      workspace ?? (deploymentsOf(holder).length === 1 ? 'default' : undefined);
    const own = workspaceOf(root, deployment);
    if (own === undefined) return [];
    return this.rootsAt(this.of(root)).flatMap((other) =>
      deploymentsOf(other).flatMap((each) =>
        (other !== root || each !== deployment) && workspaceOf(other, each) === own
          ? { root: other, deployment: each }
          : [],
      ),
    );
  }
}
