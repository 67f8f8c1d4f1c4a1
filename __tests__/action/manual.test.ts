import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { MANIFEST } from '../support/github-runner.js';

function page(name: string): string {
  return readFileSync(new URL(`../../docs/${name}`, import.meta.url), 'utf8');
}

/** The cells of the table under a heading of docs/action.md. */
function tableUnder(heading: string): string[][] {
  const section =
    page('action.md')
      .split(/^## /m)
      .find((text) => text.startsWith(`${heading}\n`)) ?? '';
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

  it('gives recipes that use only declared inputs', () => {
    const blocks = [...page('recipes.md').matchAll(/```yaml\n(.*?)```/gs)].map(([, text = '']): unknown => parse(text));
    const used = blocks.flatMap(inputsGivenIn);
    expect(used).toContain('shard');
    expect(used.filter((name) => !(name in MANIFEST.inputs))).toEqual([]);
  });
});

function inputsGivenIn(node: unknown): string[] {
  if (typeof node !== 'object' || node === null) return [];
  if ('uses' in node && String(node.uses).includes('tfwalk'))
    return 'with' in node ? Object.keys(node.with as object) : [];
  return Object.values(node).flatMap(inputsGivenIn);
}
