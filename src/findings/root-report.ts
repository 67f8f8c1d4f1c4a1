import type { Root } from '../deployments/index.js';
import {
  codeIs,
  isError,
  LIMITS,
  shortened,
  type Diagnostic,
  type Fix,
  type Range,
  type Unchecked,
} from '../diagnostics/index.js';
import { compareStrings } from '../values/index.js';
import { DownloadedModules } from './downloaded.js';
import type { Examination } from './examination.js';
import type { Finding, FindingFix, Location, RootReport, UncheckedItem } from './findings.js';
import { fingerprintOf } from './fingerprints.js';
import { isIgnored } from './ignore.js';
import { comparedLocator, locationOf } from './locations.js';
import { findingsLeftOut } from './messages.js';
import { Censor } from './redaction/censor.js';
import { shownAround, snippetOf } from './snippets.js';

const LONGEST_MESSAGE = 4000;

/** Turns an examination into plain data that is safe to show, and that keeps no syntax tree alive. */
export function reportOf(examination: Examination, ignoredCodes: readonly string[]): RootReport {
  const { root } = examination;
  const censor = new Censor(examination.secrets);
  const downloaded = new DownloadedModules(examination.modules);
  const locateCompared = comparedLocator(examination.files);
  const relocated = examination.diagnostics.map((diagnostic) => downloaded.relocate(diagnostic));
  const diagnostics = relocated.filter((diagnostic) => !isIgnored(diagnostic, ignoredCodes));
  const findings = withinLimit(
    inOrder(diagnostics, ({ severity, summary, detail }) => [severity, summary, detail]),
  ).map((diagnostic) =>
    findingOf(diagnostic, censor, root, diagnostic.stage === 'change' ? locateCompared : locationOf),
  );
  const unchecked = examination.unchecked.map((item) => ({ ...item, subject: downloaded.placeOf(item.subject) }));
  return {
    root: root.name,
    directory: root.directory,
    dialect: examination.dialect.name,
    role: root.role,
    deployments: examination.deployments,
    changes: examination.changes?.map(({ range, address, previousAddress, ...change }) => ({
      ...change,
      address: censor.message(address),
      previousAddress: previousAddress && censor.message(previousAddress),
      location: range && locateCompared(downloaded.placeOf(range)),
    })),
    findings,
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

/** Past the limit, warnings go before errors do, and one more finding says how many went. */
function withinLimit(diagnostics: Diagnostic[]): Diagnostic[] {
  const byWeight = diagnostics.toSorted((a, b) => Number(isError(b)) - Number(isError(a)));
  const leftOut = byWeight.splice(LIMITS.findings.most);
  if (!leftOut[0]) return diagnostics;
  const kept = new Set(byWeight);
  return [...diagnostics.filter((each) => kept.has(each)), findingsLeftOut(leftOut, leftOut[0].subject)];
}

function findingOf(diagnostic: Diagnostic, censor: Censor, root: Root, locate: (range: Range) => Location): Finding {
  const { severity, code, stage = 'validate', subject, fix, related, instances, variableSets, cycle } = diagnostic;
  // Our own titles stay whole, even when a secret happens to be one of their words.
  const summary = codeIs(code, 'titledByProvider') ? censor.message(diagnostic.summary) : diagnostic.summary;
  const wording = {
    severity,
    code,
    summary: shortened(summary, LONGEST_MESSAGE),
    detail: shortened(censor.messageAbout(subject, diagnostic.detail), LONGEST_MESSAGE),
    snippet: snippetOf(diagnostic, censor),
  };
  return {
    ...wording,
    stage,
    location: locate(subject),
    fingerprint: fingerprintOf(wording, subject.file.path, root.repositoryDirectory),
    inBaseline: false,
    fix: fix && fixOf(fix, censor),
    related: related?.map(({ message, range }) => ({ message: censor.message(message), location: locate(range) })),
    instances: instances?.map((instance) => censor.message(instance)),
    variableSets,
    cycle,
  };
}

/** A fix is shown with the lines that it changes. Blanking a secret in it would write the blank into the file. */
function fixOf({ description, automatic, edits }: Fix, censor: Censor): FindingFix | undefined {
  if (edits.some(({ range, text }) => censor.touches(shownAround(range)) || censor.message(text) !== text)) {
    return undefined;
  }
  return {
    description: censor.message(description),
    automatic,
    edits: edits.map(({ range, text }) => ({ location: locationOf(range), text })),
  };
}

function uncheckedItemOf({ what, reason, subject, failed }: Unchecked, censor: Censor): UncheckedItem {
  return { what: censor.message(what), reason: censor.message(reason), location: locationOf(subject), failed };
}
