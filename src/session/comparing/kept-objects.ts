import type { Comparison } from '../../comparison/index.js';
import type { Diagnostic, Occurrence } from '../../diagnostics/index.js';
import { describeAddress, isDestructive } from '../../plan/index.js';

/** The objects of the base that each deployment keeps, and that so are spared what a provider checks of new ones only. */
export class KeptObjects {
  readonly #byDeployment = new Map<string, ReadonlySet<string>>();

  add(deployment: string, { plan, changes }: Comparison): void {
    // These may be more than the plan's own, where other values of the variables were tried too.
    const renewed = new Set(changes.filter(isDestructive).map(({ address }) => describeAddress(address)));
    const stored = plan.changes.filter(({ stored }) => stored).map(({ address }) => describeAddress(address));
    this.#byDeployment.set(deployment, new Set(stored.filter((address) => !renewed.has(address))));
  }

  /** A diagnostic that was found with no base, as far as it still holds. */
  narrow(diagnostic: Diagnostic): Diagnostic[] {
    if (!diagnostic.isOnlyIfNew || !diagnostic.occurrences) return [diagnostic];
    const occurrences = diagnostic.occurrences.filter((each) => !this.#keeps(each));
    if (occurrences.length === 0) return [];
    const instances = diagnostic.instances?.filter((each) => occurrences.some(({ instance }) => instance === each));
    const deployments = diagnostic.deployments?.filter((each) =>
      occurrences.some(({ deployment }) => deployment === each),
    );
    return [{ ...diagnostic, occurrences, instances, deployments }];
  }

  /** An occurrence names no deployment when the root was planned with no values. */
  #keeps({ deployment, instance }: Occurrence): boolean {
    const meant = [...this.#byDeployment].filter(([name]) => deployment === undefined || name === deployment);
    return meant.length > 0 && meant.every(([, addresses]) => addresses.has(instance));
  }
}
