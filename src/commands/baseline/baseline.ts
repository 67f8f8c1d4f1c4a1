import { posix } from 'node:path';
import { holdsConfiguration } from '../../deployments/index.js';
import { groupBy } from '../../diagnostics/index.js';
import { identityOf, leavesRunIncomplete, type Finding, type RootReport } from '../../findings/index.js';
import { absolutePath, isWithin, parentOf, relativePath, type FileSystem } from '../../host/index.js';
import type { Settings } from '../../options/index.js';
import { withSession } from '../../session/index.js';
import type { Base } from '../base/base.js';

/** Marks the findings that the base commit has too. Only the roots with findings are checked again, as they were then. */
export async function markBaseline(reports: RootReport[], base: Base, settings: Settings): Promise<RootReport[]> {
  if (reports.every(({ findings }) => findings.length === 0)) return reports;
  const renames = (await base.git.changedFiles(base.commit)).flatMap(({ path, previousPath }) =>
    previousPath === undefined ? [] : [[path, previousPath] as const],
  );
  const host = settings.host.asOf(await base.git.differencesFrom(base.commit));
  const past = new Past(base, host.filesIn(base.git.topLevel), new Map(renames));
  const directories = new Set(reports.flatMap((report) => past.counterpartsOf(report)));
  const roots = [...directories].map((directory) => ({
    name: `${relativePath(base.git.topLevel, directory)} as it was`,
    directory,
    repositoryDirectory: base.git.topLevel,
    role: 'root' as const,
    deployments: [],
  }));
  const before = await withSession({ ...settings, host }, (session) => session.checkAll(roots));
  const findingsBefore = new Map(before.map(({ directory, findings }) => [directory, findings]));
  const marked: RootReport[] = [];
  for (const report of reports) {
    const old = past.counterpartsOf(report).flatMap((directory) => findingsBefore.get(directory) ?? []);
    const known = await past.alsoIn(old, report.findings);
    const findings = report.findings.map((finding) => ({ ...finding, inBaseline: known.has(finding) }));
    marked.push({ ...report, findings });
  }
  return marked;
}

/** Relates the checkout to the base commit. */
class Past {
  readonly #base: Base;
  readonly #files: FileSystem;
  /** The old name of each renamed file, by its new one. */
  readonly #renames: ReadonlyMap<string, string>;

  constructor(base: Base, files: FileSystem, renames: ReadonlyMap<string, string>) {
    this.#base = base;
    this.#files = files;
    this.#renames = renames;
  }

  /** The root as it was. For a new root, the modules in which it has findings: they may have been broken already. */
  counterpartsOf({ directory, findings }: RootReport): string[] {
    if (findings.length === 0 || !isWithin(this.#base.git.topLevel, directory)) return [];
    const existed = (folder: string): boolean => holdsConfiguration(this.#files, folder);
    const former = this.#formerFolder(directory);
    if (existed(former)) return [former];
    return [...new Set(findings.map(({ location }) => this.#formerFolder(parentOf(location.path))))].filter(existed);
  }

  /** Those of the findings that have a match among the old ones. Each old one excuses one, so a second copy is new. */
  async alsoIn(old: readonly Finding[], findings: readonly Finding[]): Promise<Set<Finding>> {
    const oldByKey = groupBy(old, (finding) => keyOf(finding, parentOf(finding.location.path)));
    const excusable = findings.filter((finding) => !leavesRunIncomplete(finding));
    const known = new Set<Finding>();
    for (const [key, copies] of groupBy(excusable, (finding) => keyOf(finding, this.#formerFolderOf(finding)))) {
      const originals = oldByKey.get(key) ?? [];
      const candidates = copies.filter((copy) => originals.some((original) => coversVariableSets(original, copy)));
      const ranked = candidates.length > originals.length ? await this.#oldLinesFirst(candidates) : candidates;
      for (const finding of ranked.slice(0, originals.length)) known.add(finding);
    }
    return known;
  }

  /** Of several copies, the new ones are those on the lines that the change added. */
  async #oldLinesFirst(copies: readonly Finding[]): Promise<Finding[]> {
    const { git, commit } = this.#base;
    const onOldLines: Finding[] = [];
    for (const [path, inFile] of groupBy(copies, ({ location }) => relativePath(git.topLevel, location.path))) {
      if (this.#files.kindOf(`${git.topLevel}/${path}`) !== 'file' || path.startsWith('../')) continue;
      const toBase = await git.mapLinesBack(path, commit);
      onOldLines.push(...inFile.filter(({ location }) => toBase(location.start.line) !== undefined));
    }
    return [...new Set([...onOldLines, ...copies])];
  }

  #formerFolderOf({ location }: Finding): string {
    if (!isWithin(this.#base.git.topLevel, location.path)) return parentOf(location.path);
    const previousPath = this.#renames.get(relativePath(this.#base.git.topLevel, location.path));
    return previousPath === undefined
      ? this.#formerFolder(parentOf(location.path))
      : parentOf(absolutePath(this.#base.git.topLevel, previousPath));
  }

  /** A folder that the base lacks was renamed if one of its files was. */
  #formerFolder(directory: string): string {
    const folder = relativePath(this.#base.git.topLevel, directory);
    const renamed = holdsConfiguration(this.#files, directory)
      ? undefined
      : [...this.#renames].find(([path]) => posix.dirname(path) === folder);
    return renamed === undefined ? directory : parentOf(absolutePath(this.#base.git.topLevel, renamed[1]));
  }
}

/** The folder counts and the file does not, since blocks move freely between the files of a module. */
function keyOf(finding: Finding, folder: string): string {
  return `${folder}\n${identityOf(finding)}`;
}

/** A rule that only staging broke is newly broken when production breaks it too. */
function coversVariableSets({ variableSets: before }: Finding, { variableSets: now = [] }: Finding): boolean {
  return before === undefined || now.every((name) => before.includes(name));
}
