import { describe, expect, it } from 'vitest';
import { renderWorkflowCommands } from '../../src/report/index.js';
import { commandsIn } from '../support/github-commands.js';
import { findingIn, fullReport, reportOf, rootWith } from './reports.js';

describe('workflow commands', () => {
  it('put errors first, and make notices of what does not count', () => {
    const commands = commandsIn(renderWorkflowCommands(fullReport()));
    expect(commands.map(({ name, properties }) => `${name} ${properties.file} ${properties.title}`)).toEqual([
      'error shared/main.tf Misspelt name [some-code]',
      'warning prod/big.tfvars Some title [broken-rule]',
      'notice dev/old.tf Already in the baseline: Some title [some-code]',
      'notice prod/main.tf Not checked: module.vpc',
    ]);
  });

  it.each([
    { path: 'main.tf', source: 'a = «bc»', want: 'file=main.tf,line=1,endLine=1,col=5,endColumn=6,' },
    { path: 'main.tf', source: 'a = «[\n]»', want: 'file=main.tf,line=1,endLine=2,' },
    { path: 'main.tf', source: 'a = «b\n»', want: 'file=main.tf,line=1,endLine=1,' },
    { path: 'a,b:100%.tf', source: '«»', want: 'file=a%2Cb%3A100%25.tf,line=1,endLine=1,col=1,endColumn=1,' },
    { path: '.', source: '«»', want: '' },
    { path: '../outside.tf', source: '«a»', want: '' },
  ])('place $source in $path', ({ path, source, want }) => {
    const text = renderWorkflowCommands(reportOf(rootWith('.', [findingIn(path, source)])));
    expect(/^::error (.*)title=/.exec(text)?.[1]).toBe(want);
  });

  it("carry a user's text through as text", () => {
    const detail = '100%0A\n::add-mask::a\n##[error]b';
    const text = renderWorkflowCommands(reportOf(rootWith('.', [findingIn('main.tf', '«a»', { detail })])));
    expect(commandsIn(text)).toMatchObject([{ name: 'error', message: `main.tf:1: ${detail}` }]);
  });
});
