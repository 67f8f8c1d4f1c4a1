import { groupBy, quote, SourceFile } from '../../diagnostics/index.js';
import { ignoreCommentsIn, type HiddenFinding, type IgnoreComment } from '../../findings/index.js';
import { parentOf, type FileSystem } from '../../host/index.js';
import { textAt } from '../affected/code.js';
import type { CheckedChange, Suppression } from './suppression.js';

/** The codes that `ignore` in .tfwalk.hcl gains. */
export function ignoredCodes({ base, survey, formerConfig, reports }: CheckedChange): Suppression[] {
  const before = [...formerConfig.ignore, ...base.settings.ignore];
  const hidden = reports.flatMap(({ ignored = [] }) => ignored);
  return survey.config.written.ignore
    .filter(({ text }) => survey.config.ignore.includes(text) && !before.includes(text))
    .map(({ text, range }) => ({
      subject: range,
      act: `ignores ${quote(text)} everywhere`,
      hidden: { findings: hidden.filter(({ code }) => code === text) },
    }));
}

/** The `# tfwalk:ignore` comments that the base lacks. One that moves with its block within a module is not new. */
export function ignoreComments({ base, discovery, survey, reports }: CheckedChange): Suppression[] {
  const { repository, searched, isExcluded } = survey;
  const paths = base.changedPaths.filter((path) => /\.(?:tf|tofu|tfvars|hcl)$/.test(path));
  const commentsIn = (files: FileSystem): IgnoreComment[] =>
    paths.flatMap((path) => (files.isPrivate(path) ? [] : ignoreCommentsIn(new SourceFile(path, textAt(path, files)))));
  const now = commentsIn(discovery.host.filesIn(repository.directory));
  if (now.length === 0) return [];
  const before = groupBy(commentsIn(base.host.filesIn(repository.directory)), (comment) =>
    keyOf(comment, base.currentPathOf(comment.range.file.path)),
  );
  const hidden = reports.flatMap(({ ignored = [] }) => ignored);
  const covered = new Set(searched.map(({ directory }) => directory));
  return now
    .filter((comment) => before.get(keyOf(comment, comment.range.file.path))?.pop() === undefined)
    .map(({ code, range }) => {
      const { file, start } = range;
      const isHiddenByIt = (finding: HiddenFinding): boolean =>
        finding.code === code &&
        finding.commentLine === file.lineAt(start) &&
        repository.realPathOf(finding.location.path) === repository.realPathOf(file.path);
      return {
        subject: range,
        act: `ignores ${quote(code)} on the line below`,
        hidden: { findings: hidden.filter(isHiddenByIt) },
        isRoutine: !covered.has(parentOf(file.path)) || isExcluded(file.path),
      };
    });
}

function keyOf({ code, target }: IgnoreComment, path: string): string {
  return [parentOf(path), code, target].join('\n');
}
