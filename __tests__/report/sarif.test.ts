import { createRequire } from 'node:module';
import Ajv from 'ajv';
import { describe, expect, it } from 'vitest';
import { renderSarif } from '../../src/report/index.js';
import { Project } from '../support/project.js';
import { findingIn, fullReport, reportOf, rootWith } from './reports.js';

const require = createRequire(import.meta.url);
const ajv = new Ajv({ schemaId: 'auto', format: 'full' }).addMetaSchema(
  require('ajv/lib/refs/json-schema-draft-04.json'),
);
const fitsSchema = ajv.compile(require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'));

describe('SARIF', () => {
  it.each([
    { name: 'a full report', report: fullReport() },
    { name: 'a clean run', report: reportOf(rootWith('.', [])) },
    { name: 'an awkward path', report: reportOf(rootWith('.', [findingIn('my modules/é #1: 100%.tf', '«x»')])) },
  ])('fits the 2.1.0 schema for $name', ({ report }) => {
    fitsSchema(JSON.parse(renderSarif(report)));
    expect(fitsSchema.errors).toBeNull();
  });

  it('has each finding once, named from the repository, and a rule for each code', () => {
    const region = { startLine: 1, startColumn: 11, endLine: 1, endColumn: 15 };
    expect(JSON.parse(renderSarif(fullReport()))).toMatchObject({
      runs: [
        {
          tool: { driver: { rules: [{ id: 'some-code' }, { id: 'broken-rule' }] } },
          invocations: [{ executionSuccessful: true, toolExecutionNotifications: [{ level: 'note' }] }],
          results: [
            {
              level: 'error',
              locations: [{ physicalLocation: { artifactLocation: { uri: 'shared/main.tf' }, region } }],
            },
            { level: 'warning', relatedLocations: [{ message: { text: 'The rule' } }] },
            { level: 'note', baselineState: 'unchanged' },
          ],
        },
      ],
    });
  });

  it("keeps a link in a user's message from being one", () => {
    const report = reportOf(rootWith('.', [findingIn('main.tf', '«x»', { detail: '[here](https://example.com)' })]));
    expect(renderSarif(report)).toContain(JSON.stringify('Some title: \\[here\\](https://example.com)'));
  });

  it('leaves the hash of the line for the upload to work out', () => {
    expect(renderSarif(fullReport())).not.toContain('primaryLocationLineHash');
  });

  it('keeps fingerprints when lines move, and tells twins apart', async () => {
    const fingerprintsOf = async (before: string): Promise<string[]> => {
      const project = new Project({ 'main.tf': `${before}locals {\n  a = var.x\n  b = var.x\n}\n` });
      return renderSarif(await project.validate()).match(/"tfwalk\/v1": .*/g) ?? [];
    };
    const fingerprints = await fingerprintsOf('');
    expect(new Set(fingerprints).size).toBe(2);
    expect(await fingerprintsOf('\n\n')).toEqual(fingerprints);
  });
});
