import { chmodSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findingsOf, Project } from '../support/project.js';

describe('fixing', () => {
  it('changes the mistakes and no other byte', async () => {
    const source = (first: string, second: string): string =>
      `\uFEFF# é 🌍\r\nvariable   "region" {}\r\nlocals {\r\n\ta =   ["🌍", var.${first},var.${second}]\r\n}`;
    const project = new Project({ 'main.tf': source('regoin', 'regio') });
    chmodSync(project.path('main.tf'), 0o640);
    const report = await project.validate({ fix: true });
    expect(project.read('main.tf')).toBe(source('region', 'region'));
    expect(statSync(project.path('main.tf')).mode & 0o777).toBe(0o640);
    expect(readdirSync(project.directory)).toEqual(['main.tf']);
    expect(report).toMatchObject({ failureReason: undefined, notes: ['Fixed 2 problems in 1 file.'] });
  });

  it('leaves a choice to the user, and reports it', async () => {
    const main = 'variable "zone_a" {}\nvariable "zone_b" {}\nlocals { a = var.zone_c }\n';
    const project = new Project({ 'main.tf': main });
    const report = await project.validate({ fix: true });
    expect(project.read('main.tf')).toBe(main);
    expect(project.brief(findingsOf(report))).toEqual(['main.tf:3 Reference to undeclared input variable']);
  });

  it('goes on to what a fix brings to light', async () => {
    const project = new Project({ 'main.tf': 'varaible "a" {\n  defualt = 1\n}\n' });
    await project.validate({ fix: true });
    expect(project.read('main.tf')).toBe('variable "a" {\n  default = 1\n}\n');
  });

  it('fixes a file that two roots link to once, and keeps the links', async () => {
    const project = new Project({ 'shared/x.tf': 'output "o" { value = uper("a") }\n' });
    project.link('a/x.tf', '../shared/x.tf');
    project.link('b/x.tf', '../shared/x.tf');
    await project.validate({ paths: ['a', 'b'], fix: true });
    expect(project.read('shared/x.tf')).toBe('output "o" { value = upper("a") }\n');
    expect(lstatSync(project.path('a/x.tf')).isSymbolicLink()).toBe(true);
  });

  it('leaves alone what is ignored, and a file that is not UTF-8', async () => {
    const ignored = '# tfwalk:ignore unknown-function\noutput "o" { value = uper("a") }\n';
    const latin1 = Buffer.from('# caf\xe9\noutput "p" { value = uper("a") }\n', 'latin1');
    const project = new Project({ 'ignored.tf': ignored, 'latin1.tf': latin1 });
    await project.validate({ fix: true });
    expect(project.read('ignored.tf')).toBe(ignored);
    expect(readFileSync(project.path('latin1.tf'))).toEqual(latin1);
  });
});

it('offers no place for a missing argument when the block that must hold it is missing too', async () => {
  const project = new Project({ 'main.tf': 'action "local_command" "a" {\n}\n' });
  const errors = findingsOf(await project.validate({ offline: true })).filter(({ severity }) => severity === 'error');
  expect(errors).toMatchObject([{ code: 'missing-argument', fix: undefined }]);
});
