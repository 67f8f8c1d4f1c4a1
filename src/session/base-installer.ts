import type { ProviderNeed } from '../config/index.js';
import {
  Installer,
  type InstallerOptions,
  type InstallProblems,
  type ProviderPackage,
  type RootContext,
} from '../install/index.js';

/** Installs for a copy of the base commit. A plugin in the real checkout is as untrusted as one in the copy. */
export class BaseInstaller extends Installer {
  readonly #ofCheckout: Installer;

  constructor(options: InstallerOptions, checkout: string) {
    super(options);
    this.#ofCheckout = new Installer({ ...options, repositoryDirectory: checkout });
  }

  override async selectProvider(
    need: ProviderNeed,
    root: RootContext,
    problems: InstallProblems,
  ): Promise<ProviderPackage | undefined> {
    const chosen = await super.selectProvider(need, root, problems);
    if (chosen === undefined || chosen.insideCheckout) return chosen;
    const twin = await this.#ofCheckout.selectProvider(need, root, { diagnostics: [], unchecked: [] });
    return { ...chosen, insideCheckout: twin?.buildId !== chosen.buildId || twin.insideCheckout };
  }
}
