import { isConfigurationFile } from '../../config/index.js';
import {
  ATLANTIS_FILE,
  discoverWhatIsThere,
  exclusionTest,
  type ConfigFile,
  type Deployment,
  type Root,
  type Survey,
} from '../../deployments/index.js';
import { groupBy, quote, startOf, textOf, type Range } from '../../diagnostics/index.js';
import type { Block } from '../../hcl/index.js';
import { absolutePath, splitGlob } from '../../host/index.js';
import type { CheckedChange, Hidden, Suppression } from './suppression.js';

/** The files that say which roots there are, and how they are deployed. */
export function declarationFiles({ config, repository }: Survey, formerConfig: ConfigFile): Set<string> {
  return new Set([...config.sources, ...formerConfig.sources, absolutePath(repository.directory, ATLANTIS_FILE)]);
}

/** The names that `checks` in .tfwalk.hcl loses. */
export async function droppedChecks({ discovery, formerConfig, recheck }: CheckedChange): Promise<Suppression[]> {
  const { settings, roots } = discovery;
  const suppressions: Suppression[] = [];
  for (const { text, range } of formerConfig.written.checks) {
    const check = formerConfig.checks.find((name) => name === text && !settings.checks.includes(name));
    if (check === undefined) continue;
    const withCheck = { ...discovery, settings: { ...settings, checks: [...settings.checks, check] } };
    suppressions.push({
      subject: range,
      act: `turns off the check ${quote(check)}`,
      hidden: await recheck(withCheck, roots),
    });
  }
  return suppressions;
}

/**
 * New exclusions, and declarations that are deleted, emptied or put in the place of what was guessed. They show when the
 * change's roots are discovered once more, under the base's declarations.
 */
export async function droppedDeployments(change: CheckedChange): Promise<Suppression[]> {
  const { base, discovery, survey, formerConfig, recheck } = change;
  const files = [...declarationFiles(survey, formerConfig)].filter((path) => base.changedPaths.includes(path));
  if (files.length === 0) return [];
  const undone = await discoverWhatIsThere({ settings: base.settings, host: base.restoring(files, discovery.host) });
  const before = undone.surveys.find(({ repository }) => repository.directory === survey.repository.directory);
  if (before === undefined) return [];
  const now = new Map(survey.roots.map((root) => [root.directory, root]));
  const losses = new Set(before.roots.flatMap((root) => lossesOf(root, now.get(root.directory))));
  const hiddenIn = (roots: readonly Root[]): Promise<Hidden> =>
    recheck({ ...undone, settings: discovery.settings }, roots);

  const suppressions: Suppression[] = [];
  for (const { text, range } of survey.config.written.exclude) {
    const isExcluded = await exclusionTest(survey.repository.directory, [text]);
    const own = [...losses].filter((loss) => pathsOf(loss, before).some(isExcluded));
    const isNarrower =
      formerConfig.exclude.includes(text) || before.isExcluded(splitGlob(survey.repository.directory, text).base);
    if (own.length === 0 && isNarrower) continue;
    for (const loss of own) losses.delete(loss);
    const roots = [...groupBy(own, ({ root }) => root)].map(([root, some]) => narrowedTo(root, some));
    const hidden = { ...(await hiddenIn(roots)), roots: own.map(nameOfLoss) };
    suppressions.push({ subject: range, act: `excludes ${quote(text)}`, hidden });
  }
  for (const [root, own] of groupBy([...losses], (loss) => loss.root)) {
    const subject = placeOfDeclaration(root, own, survey, before);
    if (subject === undefined) continue;
    suppressions.push({
      subject,
      act: `alters how ${quote(root.name)} is declared to be deployed`,
      hidden: { ...(await hiddenIn([narrowedTo(root, own)])), roots: own.map(nameOfLoss) },
      isRoutine: !own.some(({ deployment }) => deployment?.source === 'config' || deployment?.source === 'atlantis'),
    });
  }
  return suppressions;
}

/** A root, or one of its deployments, that is no longer checked as it was. */
interface Loss {
  readonly root: Root;
  readonly deployment?: Deployment;
}

function lossesOf(root: Root, now: Root | undefined): Loss[] {
  if (now === undefined) return root.checkedThrough ? [] : [{ root }];
  return root.deployments
    .filter((deployment) => !now.deployments.some((other) => covers(other, deployment)))
    .map((deployment) => ({ root, deployment }));
}

/** Whether a deployment is checked with all that another was, and as strictly. */
function covers(now: Deployment, before: Deployment): boolean {
  const given = new Set(now.values?.flatMap(({ name, text }) => (text === undefined ? [] : name)));
  const values = before.values?.filter(({ text }) => text !== undefined) ?? [];
  return (
    (before.guessed || !now.guessed) &&
    (before.isPartial === true || !now.isPartial) &&
    (before.workspace === undefined || before.workspace === now.workspace) &&
    before.varFiles.every((path) => now.varFiles.includes(path)) &&
    (values.length === 0 || (now.name === before.name && values.every(({ name }) => given.has(name))))
  );
}

/** Those that an exclusion may have matched. */
function pathsOf({ root, deployment }: Loss, { repository }: Survey): readonly string[] {
  return deployment?.varFiles ?? [root.directory, ...repository.filesOf(root.directory, isConfigurationFile)];
}

function nameOfLoss({ root, deployment }: Loss): string {
  return deployment ? `${root.name}: ${deployment.name}` : root.name;
}

function narrowedTo(root: Root, losses: readonly Loss[]): Root {
  const deployments = losses.flatMap(({ deployment }) => deployment ?? []);
  return deployments.length > 0 ? { ...root, deployments } : root;
}

/** The block that the change writes for the root, or else the one that it deletes. */
function placeOfDeclaration(
  { directory }: Root,
  losses: readonly Loss[],
  now: Survey,
  before: Survey,
): Range | undefined {
  const blocksOf = ({ config }: Survey): Block[] => config.roots.get(directory)?.map(({ block }) => block) ?? [];
  const onlyIn = (survey: Survey, other: Survey): Block | undefined => {
    const texts = new Set(blocksOf(other).map(({ range }) => textOf(range)));
    return blocksOf(survey).find(({ range }) => !texts.has(textOf(range)));
  };
  const atlantis = absolutePath(now.repository.directory, ATLANTIS_FILE);
  const isOfAtlantis = [
    ...losses.map(({ deployment }) => deployment),
    ...now.roots.flatMap((root) => (root.directory === directory ? root.deployments : [])),
  ].some((each) => each?.source === 'atlantis');
  return (onlyIn(now, before) ?? onlyIn(before, now))?.header ?? (isOfAtlantis ? startOf(atlantis) : undefined);
}
