// A run reads its policies once, before it selects roots, and hands them to the session as plain data in its settings.
// With a base, a policy speaks only of what the change does. But one that the change adds or edits has never been held
// against the existing code, so every root is checked, and that policy takes each object for a new one.
import type { Discovery, Survey } from '../../deployments/index.js';
import { addProblems, counted, groupBy, isError, noProblems, quote, type Problems } from '../../diagnostics/index.js';
import { isLabel, type RootReport, type UncheckedItem } from '../../findings/index.js';
import { BUILD_ID, Cache } from '../../host/index.js';
import { UsageError, type Settings } from '../../options/index.js';
import type { PolicySet, TeamPolicy } from '../../policies/index.js';
import type { Base } from '../base/base.js';
import type { WantedBases } from '../base/wanted-bases.js';
import type { RootSelection } from '../selection.js';
import { policiesNeedPlans } from './messages.js';
import { decodePolicies, readFormerPolicies, readPolicies, type RepositoryPolicies } from './read.js';
import { POLICY_ENDING } from './sources.js';

export interface TeamPolicies {
  /** With the policies in its settings. */
  readonly discovery: Discovery;
  /** For each repository, what is wrong with its policies. */
  readonly problems: ReadonlyMap<Survey, Problems>;
  /** Undefined unless the change removes or edits some. */
  readonly retired?: RetiredPolicies | undefined;
}

export interface RetiredPolicies {
  /** The base's. */
  readonly former: RepositoryPolicies;
  readonly policies: readonly TeamPolicy[];
  /** Those that the change has in their place, or has added. */
  readonly successors: readonly TeamPolicy[];
}

/** `changedPaths` is for a run that is told what changed, and has no base to read. */
export async function withTeamPolicies(
  discovery: Discovery,
  { ofChange, compared }: WantedBases,
  changedPaths: readonly string[],
): Promise<TeamPolicies> {
  const { settings } = discovery;
  const policySets: PolicySet[] = [];
  const problems = new Map<Survey, Problems>();
  let retired: RetiredPolicies | undefined;
  for (const survey of discovery.surveys) {
    const { repository, config } = survey;
    const isOwn = repository.directory === settings.repositoryDirectory;
    const current = await readPolicies(repository.directory, config, discovery);
    const own = noProblems();
    if (current) await checkPolicyFiles(current, settings, own);
    // They belong to no shard, so the first reports them.
    if (!settings.shard?.index) problems.set(survey, own);
    const edits = isOwn && ofChange ? await editsSince(ofChange, current) : undefined;
    if (edits?.former && edits.retired.length > 0 && !own.diagnostics.some(isError)) {
      retired = { former: edits.former, policies: edits.retired, successors: [...edits.added.values()] };
    }
    if (!current) continue;
    const { texts } = current.set;
    const [added] = edits?.added.values() ?? [];
    const editedPath = edits ? added?.header.file.path : texts.find(({ path }) => changedPaths.includes(path))?.path;
    policySets.push({ ...current.set, editedPath, edited: compared && edits && [...edits.added.keys()] });
  }
  const withSets = policySets.length > 0 ? { ...discovery, settings: { ...settings, policySets } } : discovery;
  return { discovery: withSets, problems, retired };
}

async function checkPolicyFiles(current: RepositoryPolicies, settings: Settings, problems: Problems): Promise<void> {
  const ofFlag = current.problems.diagnostics.find(
    ({ code, subject }) => code === 'invalid-policy-file' && isLabel(subject.file.path),
  );
  if (ofFlag) throw new UsageError(ofFlag.detail);
  addProblems(problems, current.problems);
  const [first] = current.folders;
  if (first && !settings.planChecks) problems.unchecked.push(policiesNeedPlans(first.source.range));
  // A run that remembers every root would otherwise load the engine only to find the same files sound again.
  const [cache, key] = [
    new Cache(settings.cacheDirectory),
    JSON.stringify([BUILD_ID, 'sound policies', current.set.digest]),
  ];
  if (cache.read('private', key)) return;
  const own = noProblems();
  await decodePolicies(current, own);
  addProblems(problems, own);
  const isSound = [own, current.problems].every(
    ({ diagnostics, unchecked }) => diagnostics.length + unchecked.length === 0,
  );
  if (isSound) cache.write('private', key, 'true');
}

interface PolicyEdits {
  readonly former: RepositoryPolicies | undefined;
  /** By fingerprint. An edited policy is both added and retired. */
  readonly added: ReadonlyMap<string, TeamPolicy>;
  readonly retired: readonly TeamPolicy[];
}

async function editsSince(base: Base, current: RepositoryPolicies | undefined): Promise<PolicyEdits> {
  const former = base.changedPaths.length > 0 ? await readFormerPolicies(base) : current;
  if (former?.set.digest === current?.set.digest) return { former, added: new Map(), retired: [] };
  const decoded = async (policies: RepositoryPolicies | undefined): Promise<Map<string, TeamPolicy>> =>
    policies ? decodePolicies(policies, noProblems()) : new Map();
  const [before, now] = [await decoded(former), await decoded(current)];
  return {
    former,
    added: new Map([...now].filter(([fingerprint]) => !before.has(fingerprint))),
    retired: [...before].flatMap(([fingerprint, policy]) => (now.has(fingerprint) ? [] : policy)),
  };
}

/** A baseline is checked under its own policies, so that it does not excuse what a new one finds. */
export async function underFormerPolicies(selection: RootSelection, base: Base): Promise<RootSelection> {
  const { discovery } = selection;
  if (!discovery.settings.policySets) return selection;
  const former = await readFormerPolicies(base);
  return {
    ...selection,
    discovery: { ...discovery, settings: { ...discovery.settings, policySets: former && [former.set] } },
  };
}

/** A policy that several roots leave undecided is listed once: each gets the same item, which names the first. */
export function withUndecidedPoliciesFolded(reports: readonly RootReport[]): RootReport[] {
  const items = reports.flatMap(({ root, unchecked }) =>
    unchecked
      .filter(({ location, failed }) => !failed && location.path.endsWith(POLICY_ENDING))
      .map((item) => ({ root, item })),
  );
  const folded = new Map<UncheckedItem, UncheckedItem>();
  for (const group of groupBy(items, ({ item: { location } }) => `${location.path}:${location.start.byte}`).values()) {
    const [first] = group;
    if (!first) continue;
    const others = new Set(group.map(({ root }) => root)).size - 1;
    const where =
      others > 0 ? ` That is in ${quote(first.root)}. It is also undecided in ${counted(others, 'other root')}.` : '';
    const ofRoot = reports.length > 1 && others === 0 ? ` That is in ${quote(first.root)}.` : '';
    for (const { item } of group) folded.set(item, { ...first.item, reason: first.item.reason + where + ofRoot });
  }
  return reports.map((report) => ({
    ...report,
    unchecked: [...new Set(report.unchecked.map((item) => folded.get(item) ?? item))],
  }));
}
