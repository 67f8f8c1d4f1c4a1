import { describe, expect, it } from 'vitest';
import type { RunReport } from '../../src/findings/index.js';
import { renderJson } from '../../src/report/index.js';
import { Project } from '../support/project.js';
import { findingIn, fullReport, reportOf, rootWith } from './reports.js';

function linesOf(report: RunReport): unknown[] {
  return renderJson(report)
    .trimEnd()
    .split('\n')
    .map((line): unknown => JSON.parse(line));
}

describe('JSON', () => {
  it('has what `terraform validate -json` 1.15.5 prints, apart from the wording', async () => {
    const project = new Project({ 'app/main.tf': 'locals {\n  b = [1]\n  é = local.b[3]\n}\n' });
    expect(linesOf(await project.validate({ paths: ['app'] }))).toMatchObject([
      {
        format_version: '1.0',
        valid: false,
        error_count: 1,
        warning_count: 0,
        diagnostics: [
          {
            severity: 'error',
            summary: 'Invalid index',
            range: {
              filename: 'main.tf',
              start: { line: 3, column: 14, byte: 33 },
              end: { line: 3, column: 17, byte: 36 },
            },
            snippet: {
              context: 'locals',
              code: '  é = local.b[3]',
              start_line: 3,
              highlight_start_offset: 14,
              highlight_end_offset: 17,
            },
          },
        ],
      },
    ]);
  });

  it('gives every root its own line, with a shared finding in each, named from that root', () => {
    const shared = { range: { filename: '../shared/main.tf' }, fix: { automatic: true, edits: [{ text: 'name' }] } };
    expect(linesOf(fullReport())).toMatchObject([
      {
        root: 'prod',
        warning_count: 1,
        diagnostics: [{ code: 'broken-rule', stage: 'plan', variable_sets: ['big.tfvars'] }, shared],
        providers: [{ version: '5.1.0', schema_origin: 'cache' }],
        unchecked: [{ what: 'module.vpc', failed: false, range: { filename: 'main.tf' } }],
        upgrades: [{ diagnostics: [{ summary: 'Gone' }] }, { diagnostics: [] }, { not_checked: 'It is withdrawn.' }],
      },
      { root: 'dev', diagnostics: [shared, { in_baseline: true, snippet: { context: null } }] },
    ]);
  });

  it('names every field in snake_case', () => {
    expect(renderJson(fullReport()).match(/"\w*[A-Z]\w*":/g)).toBeNull();
  });

  it.each([true, false])('is not valid when something failed to be checked (%s)', (failed) => {
    const { location } = findingIn('main.tf', '«x»');
    const root = rootWith('.', [], { unchecked: [{ what: 'module.a', reason: 'Why', location, failed }] });
    expect(linesOf(reportOf(root))).toMatchObject([{ valid: !failed }]);
  });
});
