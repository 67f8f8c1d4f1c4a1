import { groupBy } from '../diagnostics/index.js';
import { shownPath, type Finding, type FindingFix, type Location, type RunReport } from '../findings/index.js';
import { plainMessage } from './annotations.js';
import { distinctFindings, distinctUnchecked, type DistinctFinding } from './distinct.js';
import { encodePath } from './places.js';
import { loggableJson } from './plain-text.js';

/** Code scanning rejects a run with more. Errors come first, so they are the ones kept. */
const MOST_RESULTS = 25_000;

/** SARIF 2.1.0, as GitHub's code scanning reads it. Paths are relative to the repository. */
export function renderSarif(report: RunReport): string {
  const findings = distinctFindings(report).slice(0, MOST_RESULTS);
  const examples = new Map(findings.map((finding) => [finding.code, finding]));
  const run = {
    tool: { driver: { name: 'tfwalk', rules: [...examples.values()].map(ruleOf) } },
    columnKind: 'unicodeCodePoints',
    invocations: [invocationOf(report)],
    results: findings.map((finding) => resultOf(finding, report)),
  };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return `${loggableJson(log, 2)}\n`;
}

/** Several titles can share a code, so a rule is described by its code and not by one of them. */
function ruleOf({ code, severity }: Finding): object {
  const title = code.charAt(0).toUpperCase() + code.slice(1).replaceAll('-', ' ');
  return {
    id: code,
    shortDescription: { text: title },
    fullDescription: { text: `${title}, in a Terraform or OpenTofu configuration.` },
    help: { text: `The message says what to change. To accept it, put "# tfwalk:ignore ${code}" on the line above.` },
    defaultConfiguration: { level: severity },
  };
}

function resultOf(finding: DistinctFinding, report: RunReport): object {
  const directory = report.repositoryDirectory;
  return {
    ruleId: finding.code,
    level: finding.inBaseline ? 'note' : finding.severity,
    message: sarifMessage(`${finding.summary}: ${plainMessage(finding, report)}`),
    locations: [locationOf(finding.location, directory)],
    relatedLocations: finding.related?.map(({ message, location }, id) => ({
      id,
      message: sarifMessage(message),
      ...locationOf(location, directory),
    })),
    // Code scanning reads only `primaryLocationLineHash`. The upload adds it, and warns if one is there that differs.
    partialFingerprints: { 'tfwalk/v1': finding.fingerprint },
    baselineState: finding.inBaseline ? 'unchanged' : undefined,
    fixes: finding.fix && [fixOf(finding.fix, directory)],
    properties: { stage: finding.stage, roots: finding.roots },
  };
}

/** In a SARIF message, `[text](target)` is a link unless its brackets are escaped. */
function sarifMessage(text: string): object {
  return { text: text.replace(/\[([^[\]]*)\](?=\()/g, '\\[$1\\]') };
}

function invocationOf(report: RunReport): object {
  const unchecked = distinctUnchecked(report);
  return {
    executionSuccessful: !unchecked.some(({ failed }) => failed),
    toolExecutionNotifications: unchecked.map(({ what, reason, failed, location }) => ({
      level: failed ? 'error' : 'note',
      message: sarifMessage(`Not checked: ${what}: ${reason}`),
      locations: [locationOf(location, report.repositoryDirectory)],
    })),
  };
}

function fixOf({ description, edits }: FindingFix, directory: string): object {
  const byFile = groupBy(edits, ({ location }) => location.path);
  return {
    description: sarifMessage(description),
    artifactChanges: Array.from(byFile, ([path, inFile]) => ({
      artifactLocation: artifactOf(path, directory),
      replacements: inFile.map(({ location, text }) => ({
        deletedRegion: regionOf(location),
        insertedContent: { text },
      })),
    })),
  };
}

function locationOf(location: Location, directory: string): object {
  return { physicalLocation: { artifactLocation: artifactOf(location.path, directory), region: regionOf(location) } };
}

function artifactOf(path: string, directory: string): object {
  return { uri: encodePath(shownPath(directory, path)) };
}

function regionOf({ start, end }: Location): object {
  return { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column };
}
