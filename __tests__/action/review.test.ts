import { describe, expect, it } from 'vitest';
import { runAction } from '../support/github-runner.js';
import { LoopbackGitHub } from '../support/github.js';
import { applySuggestions, brokenOutputs, filler, MISSPELT, VALID } from './helpers.js';

function suggested(github: LoopbackGitHub): [line: number, text: string | undefined][] {
  return github.state.reviewComments.map(({ line, body }) => [line, /^(`{3,})suggestion\n(.*)\n\1$/ms.exec(body)?.[2]]);
}

describe('review suggestions', () => {
  it.each([
    { name: 'a plain file', file: MISSPELT, line: '  value = local.name' },
    { name: 'CRLF and a BOM', file: `\uFEFF${MISSPELT.replaceAll('\n', '\r\n')}`, line: '  value = local.name' },
    {
      name: 'accents and backticks',
      file: MISSPELT.replace('local.nmae', '["é```", local.nmae]'),
      line: '  value = ["é```", local.name]',
    },
  ])('replace the whole line in $name', async ({ file, line }) => {
    const github = await LoopbackGitHub.start({ 'README.md': 'text' });
    const { head } = github.origin.propose({ 'my app/main.tf': file });
    await runAction(github);
    expect(suggested(github)).toEqual([[5, line]]);
    expect(github.state.reviews).toMatchObject([{ commit_id: head, comments: [{ path: 'my app/main.tf' }] }]);
  });

  it.each([
    { name: 'a quoted type', file: 'variable "a" {\n  type = "string"\n}\n' },
    {
      name: 'a block written as an argument',
      file: 'resource "terraform_data" "a" {\n  lifecycle = {\n    prevent_destroy = true\n  }\n}\n',
    },
    { name: 'an argument written as a block', file: 'resource "terraform_data" "a" {\n  input {\n    a = 1\n  }\n}\n' },
    { name: 'a missing argument', file: 'module "a" {\n  source = "./child"\n}\n' },
  ])('mend $name when they are applied', async ({ file }) => {
    const github = await LoopbackGitHub.start({ 'child/main.tf': 'variable "name" { type = string }\n' });
    github.origin.propose({ 'main.tf': file });
    expect((await runAction(github)).exitCode).toBe(1);
    applySuggestions(github);
    expect((await runAction(github)).exitCode).toBe(0);
  });

  it('format each run of lines on its own, with the checks input', async () => {
    const file = (first: string, second: string): string => `locals {\n${first}}\n${filler(9)}locals {\n${second}}\n`;
    const github = await LoopbackGitHub.start({ 'main.tf': file('', '') });
    github.origin.propose({ 'main.tf': file('  a = 1\nlong= 2\n', 'b   = 3\n') });
    const inputs = { checks: 'format' };
    expect((await runAction(github, { inputs })).outputs['error-count']).toBe('1');
    expect(suggested(github)).toEqual([
      [3, '  a    = 1\n  long = 2'],
      [15, '  b = 3'],
    ]);
    applySuggestions(github);
    expect((await runAction(github, { inputs })).exitCode).toBe(0);
  });

  it('stay inside the diff', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': MISSPELT + filler(10) });
    github.origin.propose({ 'main.tf': `${MISSPELT}${filler(10)}output "o" { value = local.nane }\n` });
    await runAction(github);
    expect(suggested(github)).toEqual([[17, 'output "o" { value = local.name }']]);
  });

  it('stop at 20, and are not repeated by a re-run or after the lines move', async () => {
    const outputs = brokenOutputs(25, () => 'local.nmae');
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    github.origin.propose({ 'outputs.tf': outputs });
    await runAction(github);
    await runAction(github);
    github.origin.propose({ 'outputs.tf': filler(3) + outputs });
    await runAction(github);
    expect(github.state.reviews.map(({ comments }) => comments.length)).toEqual([20]);
  });

  it('never repeat a sensitive value', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    github.origin.propose({ 'secret.tf': 'locals {\n  pair = [sensitive("hunter2hunter2"), local.nmae]\n}\n' });
    const { log, summary } = await runAction(github, { inputs: { comment: 'true' } });
    expect(github.state.annotations).toHaveLength(1);
    expect(log + summary + JSON.stringify(github.state)).not.toContain('hunter2');
  });

  it('can be switched off', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    github.origin.propose({ 'main.tf': MISSPELT });
    await runAction(github, { inputs: { suggestions: 'false' } });
    expect(github.requests.map(({ operation }) => operation)).toEqual(['checks/create']);
  });
});

describe('the pull request comment', () => {
  const inputs = { comment: 'true' };

  it.each(['github-actions[bot]', 'a-personal-token'])(
    'of %s is updated in place, past copies and long threads',
    async (login) => {
      const github = await LoopbackGitHub.start({ 'main.tf': VALID });
      const { state } = github;
      const marker = '<!-- tfwalk:v1 comment ebae9fde694f259d -->';
      state.login = login;
      for (let count = 0; count < 110; count++) state.addComment(1, `${marker}\nPasted`, 'someone');
      github.origin.propose({ 'main.tf': MISSPELT });
      await runAction(github, { inputs });
      expect(state.comments.slice(110)).toMatchObject([
        { body: expect.stringContaining(`${marker}\n## ❌ tfwalk: 1 error`) },
      ]);

      github.origin.propose({ 'main.tf': filler(1) + VALID });
      await runAction(github, { inputs });
      expect(state.comments.slice(110)).toMatchObject([{ body: expect.stringContaining('no problems') }]);
      expect(state.comments[0]?.body).toContain('Pasted');
    },
  );

  it('is not made for a clean run', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    github.origin.propose({ 'main.tf': filler(1) + VALID });
    await runAction(github, { inputs });
    expect(github.state.comments).toEqual([]);
  });

  it('stays within the size limit, and counts what it leaves out', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    github.origin.propose({ 'outputs.tf': brokenOutputs(400) });
    const { summary } = await runAction(github, { inputs });
    expect(github.state.comments[0]?.body).toMatch(/\d+ more did not fit/);
    expect(summary).not.toContain('did not fit');
  });
});
