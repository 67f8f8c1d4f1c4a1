import { CONFIG_FILE, type Discovery } from '../../deployments/index.js';
import { isError, quote } from '../../diagnostics/index.js';
import { leavesRunIncomplete, type RootReport } from '../../findings/index.js';
import { isWithin, parentOf, relativePath } from '../../host/index.js';

/** Says how to leave out a folder that may only be a snippet. It comes last, so that it is in no fingerprint. */
export function withFragmentHints(reports: readonly RootReport[], { surveys }: Discovery): RootReport[] {
  return reports.map((report) => {
    const { directory, findings } = report;
    const survey = surveys.find(({ makeup }) => makeup.get(directory)?.mayBeFragment);
    const first = findings.find(
      (each) => isError(each) && !leavesRunIncomplete(each) && parentOf(each.location.path) === directory,
    );
    if (survey === undefined || first === undefined) return report;
    const holdsOthers = survey.roots.some(
      (root) => root.directory !== directory && isWithin(directory, root.directory),
    );
    const path = quote(relativePath(survey.repository.directory, holdsOthers ? `${directory}/*.tf` : directory));
    const hint = `Nothing calls this folder, and it has no terraform block. If it is only a fragment, add ${path} to "exclude" in ${CONFIG_FILE}.`;
    return {
      ...report,
      findings: findings.map((each) => (each === first ? { ...each, detail: `${each.detail}\n\n${hint}` } : each)),
    };
  });
}
