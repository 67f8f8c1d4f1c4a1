/**
 * `--fix`. The fixes are first made in memory, and the roots are checked with them. If that shows a new error in a block
 * that was fixed, the trial starts again without the fixes of that block. Only what has passed is written, and only to a
 * file that still holds the bytes that were checked.
 */
import { counted, isError, messageOf } from '../diagnostics/index.js';
import { withFixes, type Finding, type FixedFile, type RootReport } from '../findings/index.js';
import { destinationOf, isReadOnly, relativePath } from '../host/index.js';
import { UsageError, type Run, type Settings } from '../options/index.js';

/** One fix can bring the next to light, as a block written like an argument does the mistakes in it. */
const MOST_ROUNDS = 5;

type Check = () => Promise<RootReport[]>;

interface Trial {
  readonly files: readonly FixedFile[];
  /** With the fixes made. */
  readonly reports: RootReport[];
  /** The files that have fixes, and were left out. */
  readonly readOnly: ReadonlySet<string>;
}

/** Gives the reports on what remains. `check` must work in this thread, since no other sees the trial's files. */
export async function checkAndFix(check: Check, run: Run, notes: string[]): Promise<RootReport[]> {
  const original = await check();
  const refusedBlocks = new Set<string>();
  const isAllowed = (finding: Finding): boolean => isLayout(finding) || !refusedBlocks.has(blockOf(finding));
  let trial: Trial;
  let known: number;
  do {
    known = refusedBlocks.size;
    trial = await tryFixes(original, isAllowed, check, run);
    for (const block of spoiltBlocks(original, trial)) refusedBlocks.add(block);
  } while (refusedBlocks.size > known);

  const saved = trial.files.filter((file) => save(file, run));
  const changed = trial.files.filter((file) => !saved.includes(file));
  const reports = changed.length > 0 ? await check() : trial.reports;
  const isRefused = (finding: Finding): boolean => finding.fix?.automatic === true && !isAllowed(finding);
  const refused = reports.flatMap(({ findings }) => findings.filter(isRefused));
  notes.push(...describe({ ...trial, files: saved }, changed, refused, run.settings));
  const graded = (finding: Finding): Finding =>
    finding.fix && isRefused(finding) ? { ...finding, fix: { ...finding.fix, automatic: false } } : finding;
  return reports.map((report) => ({ ...report, findings: report.findings.map(graded) }));
}

async function tryFixes(
  original: RootReport[],
  isAllowed: (finding: Finding) => boolean,
  check: Check,
  run: Run,
): Promise<Trial> {
  const files = new Map<string, FixedFile>();
  const readOnly = new Set<string>();
  let reports = original;
  try {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const proposed = withFixes(reports, isAllowed, run);
      for (const { path } of proposed) if (isReadOnly(path)) readOnly.add(path);
      const writable = proposed.filter(({ path }) => !readOnly.has(path));
      if (writable.length === 0) break;
      for (const file of writable) {
        const { before, fixed } = files.get(file.path) ?? { ...file, fixed: [] };
        files.set(file.path, { ...file, before, fixed: [...fixed, ...file.fixed] });
      }
      run.host.pretend(new Map(Array.from(files.values(), ({ path, after }) => [path, after])));
      reports = await check();
    }
  } finally {
    run.host.pretend(new Map());
  }
  return { files: [...files.values()], reports, readOnly };
}

/** The blocks that were fixed, and that now have an error which they did not have. */
function spoiltBlocks(original: readonly RootReport[], { files, reports }: Trial): string[] {
  const errorsOf = (all: readonly RootReport[]): Finding[] =>
    all.flatMap(({ findings }) => findings.filter((each) => isError(each) && each.stage === 'validate'));
  // A fingerprint would not do: it holds the text of the mistake, which a fix may have changed.
  const keyOf = (finding: Finding): string => JSON.stringify([blockOf(finding), finding.summary, finding.detail]);
  const earlier = new Set(errorsOf(original).map(keyOf));
  const fixed = new Set(files.flatMap((file) => file.fixed.filter((each) => !isLayout(each)).map(blockOf)));
  return errorsOf(reports)
    .filter((finding) => !isLayout(finding) && !earlier.has(keyOf(finding)))
    .map(blockOf)
    .filter((block) => fixed.has(block));
}

/** Names the top-level block around a finding, wherever fixes move it. */
function blockOf({ location, snippet }: Finding): string {
  return `${destinationOf(location.path)}\n${snippet.context?.replace(/["\s]/g, '') ?? ''}`;
}

function isLayout({ code }: Finding): boolean {
  return code === 'format';
}

function save({ path, before, after }: FixedFile, { host }: Run): boolean {
  try {
    return host.rewrite(path, before, after) === 'saved';
  } catch (cause) {
    throw new UsageError(`The fixes to ${path} could not be saved: ${messageOf(cause)}`, { cause });
  }
}

function describe(
  { files, readOnly }: Trial,
  changed: readonly FixedFile[],
  refused: readonly Finding[],
  { workingDirectory }: Settings,
): string[] {
  const shown = (path: string): string => relativePath(workingDirectory, path);
  const fixCount = files.flatMap(({ fixed }) => fixed).length;
  const refusedCount = new Set(refused.map(({ location }) => `${location.path} ${location.start.byte}`)).size;
  const refusal =
    refusedCount === 1
      ? '1 fix was not applied, since its block would still have an error.'
      : `${refusedCount} fixes were not applied, since their blocks would still have errors.`;
  return [
    ...(fixCount > 0 ? [`Fixed ${counted(fixCount, 'problem')} in ${counted(files.length, 'file')}.`] : []),
    ...(refusedCount > 0 ? [refusal] : []),
    ...changed.map(({ path }) => `${shown(path)} was changed during the run, so it was not fixed.`),
    ...Array.from(readOnly, (path) => `${shown(path)} is read-only, so it was not fixed.`),
  ];
}
