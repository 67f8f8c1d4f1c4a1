import { detailWithNotes, isError, LIMITS, type Diagnostic, type Range, type Unchecked } from '../diagnostics/index.js';
import { compareStrings } from '../values/index.js';
import { DownloadedModules } from './downloaded.js';
import type { Examination } from './examination.js';
import { findingOf } from './finding.js';
import type { RootReport, UncheckedItem } from './findings.js';
import { commentLineOf, isIgnored } from './ignore.js';
import { comparedLocator, locationOf } from './locations.js';
import { findingsLeftOut } from './messages.js';
import { predictedParts } from './predictions.js';
import { Censor } from './redaction/censor.js';
import { declaredNames } from './redaction/declared-names.js';
import { withoutPrivateWording } from './redaction/private-wording.js';
import { testResultOf } from './tests.js';

/** Turns an examination into plain data that is safe to show, and that keeps no syntax tree alive. */
export function reportOf(examination: Examination, ignoredCodes: readonly string[]): RootReport {
  const { root, secrets, places } = examination;
  const ranges = (): Range[] => secrets.ranges().flatMap((range) => [range, places?.writtenAt(range) ?? []].flat());
  const censor = new Censor({ ...secrets, ranges }, examination.files, () => declaredNames(examination));
  const downloaded = new DownloadedModules(examination.modules);
  const placeOf = (range: Range): Range => places?.placeOf(downloaded.placeOf(range)) ?? downloaded.placeOf(range);
  const locateCompared = comparedLocator(examination.files);
  const relocated = downloaded.relocate(examination.diagnostics.map((each) => withoutPrivateWording(each, censor)));
  const placed = places?.relocate(relocated) ?? { diagnostics: relocated, unchecked: [] };
  const diagnostics = placed.diagnostics.filter((diagnostic) => !isIgnored(diagnostic, ignoredCodes));
  const ordered = inOrder(diagnostics, (each) => [each.severity, each.summary, detailWithNotes(each)]);
  const findings = withinLimit(ordered).map((diagnostic) => {
    const locate = diagnostic.stage === 'change' ? locateCompared : locationOf;
    return findingOf(diagnostic, censor, root.repositoryDirectory, locate);
  });
  const unchecked = [...examination.unchecked, ...placed.unchecked].map((item) => ({
    ...item,
    subject: placeOf(item.subject),
  }));
  return {
    root: root.name,
    directory: root.directory,
    dialect: examination.dialect.name,
    role: root.role,
    modules: {
      loaded: [...new Set(examination.modules.flatMap(({ remote, module }) => (remote ? [] : module.directory)))],
      planned: examination.plannedModules ?? [],
    },
    deployments: examination.deployments,
    skippedDeployments: root.skippedDeployments,
    ...(examination.predictions &&
      predictedParts(examination.predictions, censor, (range) => locateCompared(placeOf(range)))),
    tests: examination.tests?.map((outcome) => testResultOf(outcome, censor, placeOf)),
    runnableTests: examination.runnableTests,
    findings,
    ignored: placed.diagnostics
      .filter((diagnostic) => isIgnored(diagnostic, ignoredCodes))
      .map((each) => ({
        severity: each.severity,
        code: each.code,
        location: locationOf(each.subject),
        commentLine: commentLineOf(each),
        instances: each.instances?.map((instance) => censor.addresses(instance)),
      })),
    providers: examination.providers
      .map(({ address, version, origin }) => ({ address, version, schemaOrigin: origin }))
      .sort((a, b) => compareStrings(a.address, b.address)),
    unchecked: inOrder(unchecked, ({ what, reason }) => [what, reason])
      .filter(({ failed }, at) => failed || at < LIMITS.findings.most)
      .map((item) => uncheckedItemOf(item, censor)),
  };
}

/** Sorted by place, and each once: of those that say the same in the same place, the first stays. */
function inOrder<Item extends { subject: Range }>(items: readonly Item[], wording: (item: Item) => string[]): Item[] {
  const distinct = new Map<string, Item>();
  for (const item of items) {
    const { file, start, end } = item.subject;
    const key = [file.path, start, end, ...wording(item)].join('\n');
    if (!distinct.has(key)) distinct.set(key, item);
  }
  return [...distinct]
    .sort(
      ([firstKey, { subject: first }], [secondKey, { subject: second }]) =>
        compareStrings(first.file.path, second.file.path) ||
        first.start - second.start ||
        compareStrings(firstKey, secondKey),
    )
    .map(([, item]) => item);
}

/** Past the limit, warnings are dropped before errors, and one more finding says how many were dropped. */
function withinLimit(diagnostics: Diagnostic[]): Diagnostic[] {
  const byWeight = diagnostics.toSorted((a, b) => Number(isError(b)) - Number(isError(a)));
  const leftOut = byWeight.splice(LIMITS.findings.most);
  if (!leftOut[0]) return diagnostics;
  const kept = new Set(byWeight);
  return [...diagnostics.filter((each) => kept.has(each)), findingsLeftOut(leftOut, leftOut[0].subject)];
}

function uncheckedItemOf({ what, reason, subject, failed }: Unchecked, censor: Censor): UncheckedItem {
  return { what: censor.message(what), reason: censor.messageOnValues(reason), location: locationOf(subject), failed };
}
