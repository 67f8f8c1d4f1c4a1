import type { Download, RegistrySource } from '../config/index.js';
import type { Examination, RootReport } from '../findings/index.js';
import { isWithin } from '../host/index.js';

/** The providers and modules that a root asks for, as plain data. It holds no login, but may name a private module. */
export interface RootUses {
  readonly providerAddresses: readonly string[];
  readonly modules: readonly ModuleUse[];
}

/** One call of a downloaded module. */
export interface ModuleUse extends Pick<Download, 'key' | 'constraint' | 'version' | 'packageDirectory'> {
  /** Safe to show. */
  readonly name: string;
  readonly registrySource: RegistrySource | undefined;
  /** False when only another downloaded module calls it. */
  readonly isDirect: boolean;
}

/** What is remembered of a root. */
export interface RootResult {
  readonly report: RootReport;
  readonly uses: RootUses;
  /** A comparison may withdraw one of its findings, so it is compared even where nothing has changed. */
  readonly needsBase?: boolean;
  /** Its code may read files that are no configuration. */
  readonly namesFiles?: boolean;
  /** Only where they are wanted. They are remembered apart from the rest. */
  readonly plans?: readonly PlanText[];
}

/** The text of one deployment's JSON plan. */
export interface PlanText {
  readonly deployment: string;
  readonly text: string;
}

export function usesOf({ needs, downloads }: Examination): RootUses {
  return {
    providerAddresses: needs.map(({ address }) => address),
    modules: downloads.map(({ key, constraint, version, packageDirectory, source, range }) => ({
      ...{ key, constraint, version, packageDirectory },
      name: source.kind === 'registry' ? source.address : source.display,
      registrySource: source.kind === 'registry' ? source : undefined,
      isDirect: !downloads.some((other) => isWithin(other.packageDirectory, range.file.path)),
    })),
  };
}
