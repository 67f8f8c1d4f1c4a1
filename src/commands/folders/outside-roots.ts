import { TERRAFORM } from '../../config/index.js';
import { isVariableFile, type Survey } from '../../deployments/index.js';
import { groupBy, startOf, type Problems, type Range } from '../../diagnostics/index.js';
import { reportOf, type RootReport } from '../../findings/index.js';
import { ancestry, nameOf, relativePath } from '../../host/index.js';
import type { Settings } from '../../options/index.js';
import type { RootSelection } from '../selection.js';

/** Adds the problems that lie in no root's files to the nearest folder above them, or else to the repository's top. */
export function withProblemsOutsideRoots(
  reports: readonly RootReport[],
  { problems }: Pick<RootSelection, 'problems'>,
  settings: Settings,
): RootReport[] {
  const all = new Map(reports.map((report) => [report.directory, report]));
  for (const [survey, { diagnostics, unchecked }] of problems) {
    // A program that names one root expects one report.
    const [only] = survey.searched.length === 1 && survey.searched[0]?.isNamed ? survey.searched : [];
    const homeOf = ({ subject }: { subject: Range }): string =>
      [...ancestry(subject.file.path)].find((folder) => all.has(folder)) ?? (only ?? survey.repository).directory;
    const [wrong, left] = [groupBy(diagnostics, homeOf), groupBy(unchecked, homeOf)];
    for (const home of new Set([...wrong.keys(), ...left.keys()])) {
      const added = reportOn(
        home,
        { diagnostics: wrong.get(home) ?? [], unchecked: left.get(home) ?? [] },
        survey,
        settings,
      );
      all.set(home, withAdded(all.get(home), added));
    }
  }
  return [...all.values()];
}

export function withAdded(report: RootReport | undefined, added: RootReport): RootReport {
  if (!report) return added;
  return {
    ...report,
    findings: [...report.findings, ...added.findings],
    ignored: [...(report.ignored ?? []), ...(added.ignored ?? [])],
    unchecked: [...report.unchecked, ...added.unchecked],
  };
}

/** For a folder that need not be a root. */
export function reportOn(
  directory: string,
  problems: Problems,
  { repository }: Pick<Survey, 'repository'>,
  settings: Settings,
): RootReport {
  const name = relativePath(settings.workingDirectory, directory);
  // No root says which values of these files are sensitive, so none is shown.
  const variableFiles = problems.diagnostics
    .map(({ subject }) => subject.file)
    .filter(({ path }) => isVariableFile(nameOf(path)));
  const ranges = (): Range[] => variableFiles.map((file) => ({ file, start: 0, end: file.text.length }));
  const report = reportOf(
    {
      root: { name, directory, repositoryDirectory: repository.directory, role: 'root', deployments: [] },
      files: repository.files,
      dialect: TERRAFORM,
      start: startOf(directory),
      ...{ modules: [], downloads: [], needs: [], providers: [], deployments: [] },
      ...problems,
      secrets: { ranges, texts: [] },
    },
    settings.ignore,
  );
  return { ...report, role: undefined };
}
