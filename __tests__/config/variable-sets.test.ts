import { describe, expect, it } from 'vitest';
import { inputValue, VariableReader, type VariableSet, type VariableSources } from '../../src/config/index.js';
import type { Diagnostics } from '../../src/diagnostics/index.js';
import { load, MemoryFiles, ROOT, type Files } from './harness.js';

type Sources = Partial<VariableSources> & { varFiles?: string[] };

function setOf(files: Files, { varFiles = [], ...sources }: Sources, diagnostics: Diagnostics = []): VariableSet {
  const all = { directory: ROOT, variables: [], environment: {}, ...sources };
  const reader = new VariableReader(new MemoryFiles({ 'main.tf': '', ...files }), all, { diagnostics, unchecked: [] });
  return reader.read({ name: 'default', varFiles });
}

function textOfInput(set: VariableSet | undefined, name: string): string | undefined {
  const raw = set?.values.get(name);
  if (raw?.origin !== 'file') return raw?.text;
  return raw.value.kind === 'string' ? raw.value.value : undefined;
}

describe('variable sets', () => {
  it('lets each source win over those before it', () => {
    const from = (source: string, names: string): [string, string][] => [...names].map((name) => [name, source]);
    const native = (source: string, names: string): string =>
      [...names].map((name) => `${name} = "${source}"\n`).join('');
    const files = {
      'terraform.tfvars': native('default', 'bcdefg'),
      'terraform.tfvars.json': JSON.stringify(Object.fromEntries(from('json', 'cdefg'))),
      'a.auto.tfvars.json': JSON.stringify(Object.fromEntries(from('first', 'defg'))),
      'b.auto.tfvars': native('second', 'efg'),
      'prod.tfvars': native('named', 'fg'),
    };
    const environment = Object.fromEntries([...'abcdefg'].map((name) => [`TF_VAR_${name}`, 'environment']));
    const set = setOf(files, { environment, varFiles: [`${ROOT}/prod.tfvars`], variables: ['g=flag=1'] });
    const winners = ['environment', 'default', 'json', 'first', 'second', 'named', 'flag=1'];
    expect([...'abcdefg'].map((name) => textOfInput(set, name))).toEqual(winners);
  });

  it('lays a later file over an earlier one', () => {
    const files = { 'a.tfvars': 'x = "a"\ny = "a"', 'b.tfvars': 'y = "b"' };
    const set = setOf(files, { varFiles: Object.keys(files).map((path) => `${ROOT}/${path}`) });
    expect(['x', 'y'].map((name) => textOfInput(set, name))).toEqual(['a', 'b']);
  });

  it.each<{ files: Files; sources: Sources; want: string }>([
    { files: { 'terraform.tfvars': 'a = \n' }, sources: {}, want: 'Invalid expression' },
    { files: {}, sources: { varFiles: [`${ROOT}/absent.tfvars`] }, want: 'Failed to read variables file' },
    { files: {}, sources: { variables: ['no-equals-sign'] }, want: 'Invalid -var option' },
  ])('is incomplete after $want', ({ files, sources, want }) => {
    const diagnostics: Diagnostics = [];
    expect(setOf(files, sources, diagnostics).isComplete).toBe(false);
    expect(diagnostics.map(({ summary }) => summary)).toEqual([want]);
  });

  it.each([
    { declared: '', text: '[1]', kind: 'string', want: [] },
    { declared: 'type = number', text: '1', kind: 'string', want: [] },
    { declared: 'type = any', text: '[1]', kind: 'tuple', want: [] },
    { declared: 'type = list(string)', text: 'a', kind: 'unknown', want: ['Variables not allowed'] },
  ])('reads the flag $text as $kind for a variable with "$declared"', async ({ declared, text, kind, want }) => {
    const { root } = await load({ 'main.tf': `variable "a" { ${declared} }\n` });
    const diagnostics: Diagnostics = [];
    const values = Array.from(root.module.variables.values(), (variable) =>
      inputValue(variable, { origin: 'flag', text }, diagnostics),
    );
    expect(values).toMatchObject([{ kind }]);
    expect(diagnostics.map(({ summary }) => summary)).toEqual(want);
  });
});
