import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { MANIFEST } from '../support/github-runner.js';

const PAGE = readFileSync(new URL('../../docs/reference/action.md', import.meta.url), 'utf8');

/** The cells of the table under a heading. */
function tableUnder(heading: string): string[][] {
  const section = PAGE.split(/^## /m).find((text) => text.startsWith(`${heading}\n`)) ?? '';
  const rows = section.split('\n').filter((line) => line.startsWith('| `'));
  return rows.map((row) =>
    row
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}

describe('the manual', () => {
  it('lists the inputs of action.yml', () => {
    const inputs = Object.entries(MANIFEST.inputs);
    expect(tableUnder('Inputs')).toEqual(
      inputs.map(([name, input]) => [`\`${name}\``, input.default ? `\`${input.default}\`` : '', input.description]),
    );
  });

  it('lists the outputs of action.yml', () => {
    const outputs = Object.entries(MANIFEST.outputs);
    expect(tableUnder('Outputs')).toEqual(outputs.map(([name, { description }]) => [`\`${name}\``, description]));
  });
});
