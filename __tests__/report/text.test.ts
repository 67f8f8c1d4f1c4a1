import { stripVTControlCharacters } from 'node:util';
import { describe, expect, it } from 'vitest';
import type { RunReport } from '../../src/findings/index.js';
import { renderText } from '../../src/report/index.js';
import { commandsIn } from '../support/github-commands.js';
import { findingIn, fullReport, reportOf, REPOSITORY, rootWith } from './reports.js';

function plain(report: RunReport): string {
  return renderText(report, { colour: false, workingDirectory: REPOSITORY });
}

describe('text', () => {
  // As aws 6 and aws 4 word them.
  it.each([
    { summary: 'Unused: ["a"]\nUnmatched: ["b"]', want: 'Unused: ["a"]; Unmatched: ["b"]' },
    { summary: '2 errors occurred:\n\t* unused\n\t* unmatched\n\n', want: '2 errors occurred: unused; unmatched' },
  ])("shows a provider's title of several errors as $want", ({ summary, want }) => {
    const report = reportOf(rootWith('.', [findingIn('main.tf', '«x»', { summary })]));
    expect(plain(report).split('\n')[0]).toBe(`Error: ${want} [some-code]`);
  });

  it('shows all that a report holds, and a finding of two roots once', () => {
    expect(plain(fullReport())).toBe(`Error: Misspelt name [some-code]
   ┌ shared/main.tf:1:11
 1 │ x = local.nmae
   │           ^^^^
   │ Some detail.
   = Roots: prod and dev
   = Fix: Change it

Warning: Some title [broken-rule]
   ┌ prod/big.tfvars:1:8, in variable "size"
 1 │ size = 11
   │        ^^
   │ Too large.
   = var.size is 11
   = prod/main.tf:1: The rule
   = Instances: module.a[0] and module.a[1]
   = Deployment: big.tfvars

Already in the baseline:
  - dev/old.tf:1: error: Some title [some-code]

Not checked:
  - module.vpc (prod/main.tf:1): It is offline.

Upgrade previews, which never fail the run:
  - hashicorp/aws 5.1.0 → 6.0.0 in prod would bring 1 error
    - prod/main.tf:1: error: Gone [some-code]
      │ Some detail.
  - hashicorp/tls 3.1.0 → 4.0.0 in prod validates cleanly
  - acme/dns 1.0.0 → 2.0.0 in prod could not be tried: It is withdrawn.

Note: A note.
Note: Skipped 1 root: not affected by the change.

1 error and 1 warning in 2 roots, 1 already in the baseline, 1 item not checked.
`);
  });

  it.each([
    { name: 'a tab', source: '\ta = «b»', want: ['    a = b', '        ^'] },
    { name: 'wide characters', source: '"日本" = «"語"»', want: ['"日本" = "語"', '         ^^^^'] },
    { name: 'an emoji of several parts', source: '"👩‍👩‍👧" «b»', want: ['"👩‍👩‍👧" b', '     ^'] },
    { name: 'a combining accent', source: '"e\u0301" «b»', want: ['"e\u0301" b', '    ^'] },
    { name: 'a control character', source: '"\u001b" «b»', want: ['"\\u001b" b', '         ^'] },
    { name: 'an empty range at the end', source: 'a =«»', want: ['a =', '   ^'] },
    { name: 'CRLF', source: 'a = «[\r\n  1]» # c\r', want: ['a = [', '    ^', '  1] # c', '  ^^'] },
    {
      name: 'many lines',
      source: '«1\n2\n3\n4\n5\n6\n7»',
      want: ['1', '^', '2', '^', '3', '^', '4', '^', '…', '7', '^'],
    },
    { name: 'a long line', source: `${'a'.repeat(999)}«b»`, want: [`…${'a'.repeat(120)}b`, `${' '.repeat(121)}^`] },
  ])('underlines the right place with $name', ({ source, want }) => {
    const text = plain(reportOf(rootWith('.', [findingIn('main.tf', source)])));
    expect(text.match(/(?<=│ ).*/g)).toEqual([...want, 'Some detail.']);
  });

  it.each([
    { roots: [], want: 'No roots to validate.' },
    { roots: [rootWith('a', []), rootWith('b', [])], want: 'No problems in 2 roots.' },
    { roots: [rootWith('a', [findingIn('a/m.tf', '«x»')]), rootWith('b', [])], want: '1 error in 1 of 2 roots.' },
    {
      roots: [rootWith('a', [findingIn('a/m.tf', '«x»', { inBaseline: true })])],
      want: 'No new problems in 1 root, 1 already in the baseline.',
    },
  ])('closes with "$want"', ({ roots, want }) => {
    expect(
      plain(reportOf(...roots))
        .trim()
        .split('\n')
        .at(-1),
    ).toBe(want);
  });

  it('counts a finding as new when it is new in any root', () => {
    const finding = findingIn('shared/main.tf', '«x»');
    expect(plain(reportOf(rootWith('a', [{ ...finding, inBaseline: true }]), rootWith('b', [finding])))).toMatch(
      /^Error:/,
    );
  });

  it('adds nothing but colour when asked for colour', () => {
    const coloured = renderText(fullReport(), { colour: true, workingDirectory: REPOSITORY });
    expect(coloured).toContain('\u001b[31m');
    expect(stripVTControlCharacters(coloured)).toBe(plain(fullReport()));
  });

  it("lets no user's text steer a terminal or a runner", () => {
    const text = plain(fullReport(() => '::error::a\n::error::b\r::error::c ##[error]d \u001b[2J\u009b\u202e'));
    expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(commandsIn(text)).toEqual([]);
  });
});
