import { groupBy, quote, SourceFile } from '../../diagnostics/index.js';
import { nameOf, type IgnoreRule } from '../../host/index.js';
import { textAt } from '../affected/code.js';
import type { CheckedChange, Suppression } from './suppression.js';

/** The new rules in `.gitignore` by which a missing file or module passes for one that a build step makes. */
export async function ignoreRules({
  base,
  discovery,
  survey,
  reports,
  recheck,
}: CheckedChange): Promise<Suppression[]> {
  const { host, roots } = discovery;
  const changed = new Set(base.changedPaths.filter((path) => nameOf(path) === '.gitignore'));
  if (changed.size === 0) return [];
  const formerFiles = base.host.filesIn(survey.repository.directory);
  const isNew = ({ path, pattern }: IgnoreRule): boolean =>
    changed.has(path) &&
    !textAt(path, formerFiles)
      .split('\n')
      .some((line) => line.trim() === pattern.trim());
  const excuses = reports.flatMap(({ directory, excusedPaths = [] }) =>
    excusedPaths.flatMap((path) => {
      const rule = host.ruleIgnoring(path);
      return rule && isNew(rule) ? { directory, path, rule } : [];
    }),
  );
  const suppressions: Suppression[] = [];
  for (const [first, ...others] of groupBy(excuses, ({ rule }) => `${rule.path}:${rule.line}`).values()) {
    if (first === undefined) continue;
    const [{ rule }, own] = [first, [first, ...others]];
    const file = new SourceFile(rule.path, textAt(rule.path, survey.repository.files));
    const start = file.lineStart(rule.line);
    const withoutRule = { ...discovery, host: host.neverIgnoring(own.map(({ path }) => path)) };
    suppressions.push({
      subject: { file, start, end: start + file.lineText(rule.line).length },
      act: `has git ignore ${quote(rule.pattern)}, so what is missing there is taken to be made by a build step`,
      hidden: await recheck(
        withoutRule,
        roots.filter((root) => own.some(({ directory }) => directory === root.directory)),
      ),
      isRoutine: true,
    });
  }
  return suppressions;
}
