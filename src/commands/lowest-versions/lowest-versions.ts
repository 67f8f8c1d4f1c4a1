import type { Root } from '../../deployments/index.js';
import { codeIs, isError, type Diagnostic, type Stage, type Unchecked } from '../../diagnostics/index.js';
import { isIncomplete, reportOf, type Examination, type RootReport } from '../../findings/index.js';
import type { Run, Settings } from '../../options/index.js';
import { withSession, type Session } from '../../session/index.js';
import { lowestLeftOut, newerThanRequiredProvider, offlineLeavesOutLowest, type Downgrade } from './messages.js';

const LOWEST = { fresh: false, versions: 'lowest' } as const;

type Additions = Pick<RootReport, 'findings' | 'ignored' | 'unchecked'>;

/**
 * Adds to each root's report what fails only with the lowest provider versions that its constraints allow.
 * A called module is checked alone, since its callers' constraints would hide its own.
 */
export async function withLowestVersions(
  reports: readonly RootReport[],
  roots: readonly Root[],
  run: Run,
  stage: Stage = 'validate',
): Promise<RootReport[]> {
  const additions = await (run.settings.offline ? leaveOut(reports) : checkLowest(roots, run, stage));
  return reports.map((report) => {
    const { findings = [], ignored = [], unchecked = [] } = additions.get(report.directory) ?? {};
    return {
      ...report,
      findings: [...report.findings, ...findings],
      ignored: [...(report.ignored ?? []), ...ignored],
      unchecked: [...report.unchecked, ...unchecked],
    };
  });
}

function leaveOut(reports: readonly RootReport[]): Promise<Map<string, Additions>> {
  const withProviders = reports.filter(({ providers }) => providers.length > 0);
  const additions = withProviders.map(({ directory }): [string, Additions] => [
    directory,
    { findings: [], unchecked: [offlineLeavesOutLowest(directory)] },
  ]);
  return Promise.resolve(new Map(additions));
}

function checkLowest(roots: readonly Root[], { settings, host }: Run, stage: Stage): Promise<Map<string, Additions>> {
  // Just what `validate` reports, with no code dropped before it is renamed.
  const plain = { settings: { ...settings, planChecks: false, tests: false, checks: [], ignore: [] }, host };
  return withSession(plain, (usual) =>
    withSession(
      plain,
      async (lowest) => {
        const additions = new Map<string, Additions>();
        // Reports are remembered and made in threads, so they tell cheaply which roots need a closer look.
        for (const [at, report] of (await lowest.checkAll(roots)).entries()) {
          const root = roots[at];
          if (!root || !(isIncomplete(report) || report.findings.some(isError))) continue;
          const examination = await onlyAtLowest(root, { usual, lowest }, settings, stage);
          additions.set(root.directory, reportOf(examination, settings.ignore));
        }
        return additions;
      },
      LOWEST,
    ),
  );
}

async function onlyAtLowest(
  root: Root,
  sessions: Readonly<Record<'usual' | 'lowest', Session>>,
  { minimumVersions }: Settings,
  stage: Stage,
): Promise<Examination> {
  const [usual, lowest] = [await sessions.usual.examine(root), await sessions.lowest.examine(root)];
  const downgrades = lowest.providers.flatMap(({ address, version }): Downgrade[] => {
    const from = usual.providers.find((provider) => provider.address === address)?.version;
    return from === undefined || version === undefined || from === version ? [] : [{ address, from, to: version }];
  });
  const known = new Set(usual.diagnostics.filter(isError).map(placeOf));
  const mistakes = lowest.diagnostics.filter(
    (each) =>
      isError(each) &&
      !known.has(placeOf(each)) &&
      !codeIs(each.code, 'incomplete') &&
      !codeIs(each.code, 'losesDependency'),
  );
  const isNewObstacle = ({ what, failed }: Unchecked): boolean =>
    failed && !usual.unchecked.some((item) => item.what === what && item.failed);
  // Without one of its usual providers, a root has nothing to be compared with.
  const isComparable = downgrades.length > 0 && usual.providers.length >= lowest.providers.length;
  return {
    ...lowest,
    diagnostics: isComparable ? mistakes.map((each) => newerThanRequiredProvider(each, downgrades, stage)) : [],
    unchecked: lowest.unchecked.filter(isNewObstacle).map((item) => lowestLeftOut(item, minimumVersions)),
  };
}

/** Versions word one mistake differently, so only its place counts. */
function placeOf({ subject }: Diagnostic): string {
  return `${subject.file.path} ${subject.start}`;
}
