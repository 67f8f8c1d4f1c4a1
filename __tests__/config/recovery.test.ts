import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { OPENTOFU, TERRAFORM } from '../../src/config/index.js';
import { load, problemsOf } from './harness.js';
import { readRecordings } from '../recorded/archive.js';

describe('after a mistake', () => {
  it('declares a block with a syntax error as broken, and says nothing more of it', async () => {
    const main = 'variable "a" {\n  nonsense = 1\n  default = 1 +\n}\nvariable "b" {}\n';
    const { root, diagnostics } = await load({ 'main.tf': main });
    expect(diagnostics.map(({ summary }) => summary)).toEqual(['Invalid expression']);
    expect([...root.module.variables.values()].map(({ name, broken }) => [name, broken])).toEqual([
      ['a', true],
      ['b', false],
    ]);
  });

  it('keeps a block with an unsupported argument usable', async () => {
    const { root } = await load({ 'main.tf': 'variable "a" {\n  nonsense = 1\n}\n' });
    expect(root.module.variables.get('a')?.broken).toBe(false);
  });

  it('reports independent problems of several files and modules together', async () => {
    const files = {
      'a.tf': 'locals {\n  a = (\n}\n',
      'b.tf': 'variable "1" {}\nmodule "child" { source = "./child" }\n',
      'child/main.tf': 'output "a" {}\n',
    };
    const { diagnostics } = await load(files);
    expect(diagnostics.map(({ subject }) => subject.file.path.replace(/.*root\//, ''))).toEqual(Object.keys(files));
  });

  it.each([
    { name: 'a broken locals block', text: 'locals {\n  lost = 1\n  other = +\n}\n' },
    { name: 'a misspelt block type', text: 'varible "lost" {}\n' },
    { name: 'a block with a label too few', text: 'resource "lost" {}\n' },
    { name: 'a local value written as a block', text: 'locals {\n  lost {}\n}\n' },
  ])('may have lost a name to $name, but not one that sound blocks only use', async ({ text }) => {
    const { root } = await load({ 'main.tf': `output "a" { value = local.absent }\n${text}` });
    expect([root.module.mayHaveLost('lost'), root.module.mayHaveLost('absent')]).toEqual([true, false]);
  });

  it('does not miss the base of an override that a syntax error took', async () => {
    const files = { 'main.tf': 'locals {\n  a = +\n}\n', 'override.tf': 'locals { a = 1 }\n' };
    expect(await problemsOf(files)).toEqual(['main.tf:2:7 Invalid expression']);
  });

  it.each([
    { name: 'a bad source', settings: 'required_providers {\nacme = { source = "a/b/c/d" }\n}' },
    { name: 'a misspelt key', settings: 'required_providers {\nacme = { sorce = "acme/acme" }\n}' },
    { name: 'a misspelt block', settings: 'required_provider {\nacme = { source = "acme/acme" }\n}' },
  ])('does not guess at the provider of a requirement with $name', async ({ settings }) => {
    const { providerNeeds, diagnostics } = await load({
      'main.tf': `terraform {\n${settings}\n}\nresource "acme_a" "a" {}\n`,
    });
    expect(diagnostics).toHaveLength(1);
    expect(providerNeeds).toEqual([]);
  });

  it('places every diagnostic inside its file, whatever is cut out of a configuration', async () => {
    const recordings = fc.constantFrom(...readRecordings(new URL('cases/', import.meta.url)));
    const dialects = fc.constantFrom(TERRAFORM, OPENTOFU);
    const property = fc.asyncProperty(
      recordings,
      dialects,
      fc.nat(400),
      fc.nat(12),
      async ({ files }, dialect, at, length) => {
        const cut = Object.entries(files).map(
          ([path, text]) => [path, text.slice(0, at) + text.slice(at + length)] as const,
        );
        for (const { subject } of (await load(Object.fromEntries(cut), { dialect })).diagnostics) {
          expect(subject.start).toBeLessThanOrEqual(subject.end);
          expect(subject.end).toBeLessThanOrEqual(subject.file.text.length);
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('an automatic fix', () => {
  const inResource = (body: string): string => `resource "terraform_data" "a" {\n${body}\n}\n`;

  it.each([
    ['depends_on = ["terraform_data.b[0]"]', 'depends_on = [terraform_data.b[0]]'],
    ['provider = "aws.west"', 'provider = aws.west'],
    ['lifecycle { ignore_changes = ["input"] }', 'lifecycle { ignore_changes = [input] }'],
    ['lifecycle { ignore_changes = ["*"] }', 'lifecycle { ignore_changes = all }'],
    ['provisioner "file" { when = "destroy" }', 'provisioner "file" { when = destroy }'],
  ])('rewrites %s', async (before, after) => {
    const text = inResource(before);
    const { diagnostics } = await load({ 'main.tf': text });
    const edits = diagnostics.flatMap(({ fix }) => (fix?.automatic ? fix.edits : []));
    const fixed = edits.map(
      ({ range, text: replacement }) => text.slice(0, range.start) + replacement + text.slice(range.end),
    );
    expect(fixed).toEqual([inResource(after)]);
    expect(await problemsOf({ 'main.tf': inResource(after) })).toEqual([]);
  });
});
