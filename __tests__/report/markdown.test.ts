import fc from 'fast-check';
import { marked } from 'marked';
import { describe, expect, it } from 'vitest';
import type { RunReport } from '../../src/findings/index.js';
import { renderMarkdown } from '../../src/report/index.js';
import { findingIn, fullReport, reportOf, rootWith } from './reports.js';

const filesUrl = 'https://github.example/acme/infra/blob/abc';

function htmlOf(report: RunReport): string {
  return marked.parse(renderMarkdown(report, { filesUrl }), { gfm: true, async: false });
}

function tagsOf(report: RunReport): string[] {
  return htmlOf(report).match(/<[^>]*>/g) ?? [];
}

describe('Markdown', () => {
  it('shows all that a report holds, and a finding of two roots once', () => {
    const markdown = renderMarkdown(fullReport(), { title: 'infra', filesUrl });
    expect(markdown.match(/^#+ .*|<summary>.*/gm)).toEqual([
      '## ❌ infra: 1 error and 1 warning in 2 roots, 1 already in the baseline, 1 item not checked',
      '#### ❌ Misspelt name',
      '#### ⚠️ Some title',
      '### Not checked',
      '### Upgrade previews',
      '<summary>Already in the baseline: 1 error</summary>',
      '### Roots',
    ]);
    expect(markdown).toContain(`[\`shared/main.tf:1\`](${filesUrl}/shared/main.tf#L1)`);
    expect(markdown).toContain('- Roots: `prod` and `dev`');
    expect(markdown).toContain('| `prod` | ❌ 1 error and 1 warning | `hashicorp/aws` 5.1.0 |');
  });

  it('links to any file of the repository, and to none outside it', () => {
    const findings = [findingIn('a b/(é)#].tf', '«1\n2»'), findingIn('../elsewhere.tf', '«x»')];
    expect(htmlOf(reportOf(rootWith('.', findings))).match(/href="[^"]*"/g)).toEqual([
      `href="${filesUrl}/a%20b/%28%C3%A9%29%23%5D.tf#L1-L2"`,
    ]);
  });

  it('draws a cycle, whatever its members are called', () => {
    const cycle = ['local.a', 'module.m["x"]'];
    expect(renderMarkdown(reportOf(rootWith('.', [findingIn('main.tf', '«x»', { cycle })])))).toContain(
      '```mermaid\nflowchart LR\n  n0["local.a"]\n  n1["module.m#91;#34;x#34;#93;"]\n  n0 --> n1\n  n1 --> n0\n```',
    );
  });

  it("keeps its structure whatever a user's text holds", () => {
    const markup = [
      '|',
      '\\',
      '`',
      '```',
      '\n',
      '\n\n',
      '\r',
      '    ',
      '<b>',
      '</details>',
      '<!--',
      '[a](b)',
      '![',
      ']',
      '*',
      '_',
      '~~',
    ];
    const more = [
      '#',
      '# ',
      '- ',
      '1. ',
      '> ',
      '---',
      '===',
      'https://a.example',
      'www.a.example',
      'a@b.example',
      '&amp;',
      '$',
      'x',
    ];
    const hostile = fc
      .array(fc.constantFrom(...markup, ...more), { maxLength: 6 })
      .map((parts) => `${parts.join('')}x`);
    const expected = tagsOf(fullReport());
    fc.assert(
      fc.property(hostile, (text) => {
        expect(tagsOf(fullReport(() => text))).toEqual(expected);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  it('keeps an excerpt inside its code block', () => {
    const html = htmlOf(reportOf(rootWith('.', [findingIn('main.tf', '«x»\n````\n<b>')])));
    expect(html).toContain('````\n&lt;b&gt;\n</code>');
  });

  it('mentions nobody and refers to no issue', () => {
    const outsideCode = htmlOf(fullReport(() => 'ask @octocat about #12 and GH-13')).replace(
      /<code>[^<]*<\/code>/g,
      '',
    );
    expect(outsideCode).toContain('octocat');
    expect(outsideCode).not.toMatch(/@octocat|#12|GH-13/);
  });

  it.each([2000, 10_000, 65_535])('stays within %i bytes, keeps the roots, and counts the rest', (mostBytes) => {
    const findings = Array.from({ length: 1000 }, (_, index) => findingIn(`é${index}.tf`, '«x»'));
    const markdown = renderMarkdown(reportOf(rootWith('.', findings)), { filesUrl, mostBytes });
    const leftOut = (markdown.match(/\d+(?= more did not fit)/g) ?? []).reduce((sum, count) => sum + Number(count), 0);
    expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(mostBytes);
    expect((markdown.match(/\.tf#L1/g) ?? []).length + leftOut).toBe(1000);
    expect(markdown).toContain('| `.` | ❌ 1000 errors |');
  });
});
