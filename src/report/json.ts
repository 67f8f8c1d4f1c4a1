import { isError } from '../diagnostics/index.js';
import {
  shownPath,
  type Change,
  type CheckedDeployment,
  type Finding,
  type FindingFix,
  type Location,
  type RootReport,
  type RunReport,
  type Snippet,
} from '../findings/index.js';
import { loggableJson } from './plain-text.js';

/** The version of `terraform validate -json` whose shape each line has. */
const FORMAT_VERSION = '1.0';

/** One line for each root. Fields that are undefined are left out. */
export function renderJson(report: RunReport): string {
  return report.roots.map((root) => `${loggableJson(rootJson(root))}\n`).join('');
}

function rootJson(report: RootReport): object {
  const { root, directory, dialect, findings, providers, unchecked, upgrades } = report;
  const errorCount = findings.filter(isError).length;
  return {
    format_version: FORMAT_VERSION,
    valid: errorCount === 0 && !unchecked.some(({ failed }) => failed),
    error_count: errorCount,
    warning_count: findings.length - errorCount,
    diagnostics: findings.map((finding) => findingJson(finding, directory)),
    root,
    dialect,
    role: report.role,
    checked_through: report.checkedThrough,
    deployments: report.deployments.map((deployment) => deploymentJson(deployment, directory)),
    skipped_deployments: report.skippedDeployments,
    changes: report.changes?.map((change) => changeJson(change, directory)),
    output_changes: report.outputChanges?.map(({ deployment, name, action, before, after }) => ({
      deployment,
      name,
      action,
      before,
      after,
    })),
    tests: report.tests?.map(({ run, status, reason, location }) => ({
      file: shownPath(directory, location.path),
      run,
      status,
      reason,
      range: rangeJson(location, directory),
    })),
    providers: providers.map(({ address, version, schemaOrigin }) => ({
      address,
      version: version ?? null,
      schema_origin: schemaOrigin,
    })),
    unchecked: unchecked.map(({ what, reason, failed, location }) => ({
      what,
      reason,
      failed,
      range: rangeJson(location, directory),
    })),
    upgrades: upgrades?.map((upgrade) => ({
      dependency: upgrade.dependency,
      from: upgrade.from,
      to: upgrade.to,
      not_checked: upgrade.notChecked,
      diagnostics: upgrade.findings.map((finding) => findingJson(finding, directory)),
    })),
  };
}

function deploymentJson(deployment: CheckedDeployment, directory: string): object {
  return {
    name: deployment.name,
    source: deployment.source,
    guessed: deployment.guessed,
    var_files: deployment.varFiles.map((path) => shownPath(directory, path)),
    workspace: deployment.workspace ?? null,
    unknown_variables: deployment.unknownVariables,
    reads_unknown_workspace: deployment.readsUnknownWorkspace ?? false,
  };
}

function changeJson(
  { deployment, address, action, atWorst, previousAddress, because, dependsOn, attributes, location }: Change,
  directory: string,
): object {
  return {
    deployment,
    address,
    action,
    at_worst: atWorst,
    previous_address: previousAddress,
    because,
    depends_on: dependsOn,
    attributes: attributes.map(({ path, before, after, forcesReplacement, condition, lines }) => ({
      path,
      before,
      after,
      forces_replacement: forcesReplacement,
      condition,
      lines,
    })),
    range: location && rangeJson(location, directory),
  };
}

function findingJson(finding: Finding, directory: string): object {
  return {
    severity: finding.severity,
    summary: finding.summary,
    detail: finding.detail,
    range: rangeJson(finding.location, directory),
    snippet: snippetJson(finding.snippet),
    caused_at: finding.causedAt && rangeJson(finding.causedAt, directory),
    code: finding.code,
    stage: finding.stage,
    fingerprint: finding.fingerprint,
    in_baseline: finding.inBaseline,
    is_old: finding.isOld,
    fix: finding.fix && fixJson(finding.fix, directory),
    related: finding.related?.map(({ message, location }) => ({ message, range: rangeJson(location, directory) })),
    instances: finding.instances,
    variable_sets: finding.variableSets,
    cycle: finding.cycle,
  };
}

function rangeJson({ path, start, end, deleted }: Location, directory: string): object {
  return { filename: shownPath(directory, path), start, end, deleted };
}

/** Terraform counts the highlight's offsets in bytes. */
function snippetJson({ context, code, startLine, highlightStart, highlightEnd, values }: Snippet): object {
  return {
    context: context ?? null,
    code,
    start_line: startLine,
    highlight_start_offset: Buffer.byteLength(code.slice(0, highlightStart)),
    highlight_end_offset: Buffer.byteLength(code.slice(0, highlightEnd)),
    values,
  };
}

function fixJson({ description, automatic, edits }: FindingFix, directory: string): object {
  return {
    description,
    automatic,
    edits: edits.map(({ location, text }) => ({ range: rangeJson(location, directory), text })),
  };
}
