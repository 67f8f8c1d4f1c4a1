import type { Examination, RootReport } from '../../findings/index.js';
import { isWithin, type Cache } from '../../host/index.js';

/** False after a crash or a time-out, which may not happen the next time. */
export function isLasting({ diagnostics, unchecked }: Examination): boolean {
  const hasCrashed = diagnostics.some(({ code }) => code === 'plugin-failed' || code === 'internal-error');
  return !hasCrashed && !unchecked.some(({ isTransient }) => isTransient);
}

/** Pull requests from forks can read a shared cache, so nothing goes there that met a secret or a private module. */
export function isShareable({ secrets, downloads }: Examination, { shareableFolders }: Cache): boolean {
  const isPublic = (folder: string): boolean => shareableFolders.some((shareable) => isWithin(shareable, folder));
  return secrets.texts.length === 0 && downloads.every(({ packageDirectory }) => isPublic(packageDirectory));
}

/** The report as a later run would make it, to which every schema that a plugin gave comes from the cache. */
export function asRemembered(report: RootReport): RootReport {
  const providers = report.providers.map((use) =>
    use.schemaOrigin === 'plugin' ? { ...use, schemaOrigin: 'cache' as const } : use,
  );
  return { ...report, providers };
}
