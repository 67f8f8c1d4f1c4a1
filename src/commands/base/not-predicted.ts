import { omittedFolders, type Discovery } from '../../deployments/index.js';
import { isIncomplete, type NotPredicted, type RootReport } from '../../findings/index.js';
import { relativePath } from '../../host/index.js';
import type { Base } from './base.js';

/** The roots of a comparison for which the list of changes is missing, or may be short. */
export function notPredictedIn(
  reports: readonly RootReport[],
  { surveys, roots, settings }: Discovery,
  base: Base,
): NotPredicted[] {
  const unseen = surveys.flatMap((survey) => omittedFolders(survey, base.changedPaths));
  const elsewhere = new Set(roots.flatMap(({ name, isForOtherBranches }) => (isForOtherBranches ? name : [])));
  const ofReports = reports.flatMap((report) => {
    const { root, role, changes, checkedThrough } = report;
    // The callers of a module speak for it, and merging does nothing to a root that is deployed from other branches.
    if (role === undefined || checkedThrough !== undefined || elsewhere.has(root)) return [];
    if (isIncomplete(report)) return { root, reason: 'a part of it could not be checked.' };
    return changes === undefined ? { root, reason: 'it could not be compared with the base.' } : [];
  });
  return [
    ...ofReports,
    ...unseen.map((folder) => ({
      root: relativePath(settings.workingDirectory, folder),
      reason: 'it lies outside the sparse checkout.',
    })),
  ];
}
