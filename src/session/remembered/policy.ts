import type { Examination, RootReport } from '../../findings/index.js';
import { nameOf, type LogEntry, type ReadLog } from '../../host/index.js';

/** False after a crash or a time-out, which may not happen the next time. */
export function isLasting({ diagnostics, unchecked }: Examination): boolean {
  const hasCrashed = diagnostics.some(({ code }) => code === 'plugin-failed' || code === 'internal-error');
  return !hasCrashed && !unchecked.some(({ isTransient }) => isTransient);
}

/** What is looked for in every root, whatever its values: version files, the lock file, tests, and Terragrunt's files. */
const USUAL_NAME = /^\.|^tests$|\.hcl(?:\.json)?$/;

/**
 * Pull requests from forks can read a shared cache, so no private module and no secret may go there. The report has had
 * its secrets taken out. The log holds digests and paths, and a path that leads to nothing may have been made from a secret.
 */
export function isShareable({ secrets }: Examination, logs: readonly ReadLog[]): boolean {
  const mayTellSecret = ([kind, path, outcome]: LogEntry): boolean =>
    kind === 'inspect' && outcome === '' && !USUAL_NAME.test(nameOf(path));
  return logs.every((log) => !log.isConfidential && (secrets.texts.length === 0 || !log.entries.some(mayTellSecret)));
}

/** The report as a later run would make it, to which every schema that a plugin gave comes from the cache. */
export function asRemembered(report: RootReport): RootReport {
  const providers = report.providers.map((use) =>
    use.schemaOrigin === 'plugin' ? { ...use, schemaOrigin: 'cache' as const } : use,
  );
  return { ...report, providers };
}
