import type { MessagePort } from 'node:worker_threads';
import { Host, type CommitDifferences } from '../../host/index.js';
import type { Resolution } from '../../install/index.js';
import type { Settings } from '../../options/index.js';
import type { ComparedRoot } from '../former-root.js';
import type { SessionRun } from '../session-run.js';
import type { RootResult } from '../uses.js';

/** A run as plain data, with each view of the files given by how it differs from the disk. */
interface PortableRun {
  readonly settings: Settings;
  readonly host: CommitDifferences | undefined;
  readonly neverIgnored: ReadonlySet<string> | undefined;
  readonly baseHost: CommitDifferences | undefined;
}

/** What a worker is started with. It takes roots from the same list as every other thread. */
export interface Assignment {
  readonly run: PortableRun;
  readonly resolution: Resolution | undefined;
  readonly roots: readonly ComparedRoot[];
  readonly turns: Int32Array;
  /** Leads to the plugins, which all run from the main thread. */
  readonly pluginPort: MessagePort;
}

export type WorkerMessage = { readonly progress: string } | { readonly index: number; readonly result: RootResult };

export function portable({ settings, host, baseHost }: SessionRun): PortableRun {
  return {
    settings: {
      ...settings,
      onProgress: undefined,
      baseUses: undefined,
      pluginLedger: {},
      environment: { ...settings.environment },
    },
    host: host.differences,
    neverIgnored: host.neverIgnored,
    baseHost: baseHost?.differences,
  };
}

export function revived(
  { settings, host, neverIgnored = new Set(), baseHost }: PortableRun,
  onProgress: Settings['onProgress'],
): SessionRun {
  const disk = new Host(settings);
  return {
    settings: { ...settings, onProgress },
    host: (host ? disk.asOf(host) : disk).neverIgnoring(neverIgnored),
    baseHost: baseHost && disk.asOf(baseHost),
  };
}
