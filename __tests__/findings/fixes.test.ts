import { chmodSync, chownSync, linkSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findingsOf, Project, type Files } from '../support/project.js';

const QUOTED = 'variable "a" { type = "string" }\n';
const UNQUOTED = 'variable "a" { type = string }\n';

describe('fixing', () => {
  it('changes the mistakes and no other byte', async () => {
    const source = (first: string, second: string): string =>
      `\uFEFF# é 🌍\r\nvariable   "region" {\r\n\ttype =   object({ /* 🌍 */ a = ${first},b = ${second} })\r\n}`;
    const project = new Project({ 'main.tf': source('"string"', '"number"') });
    chmodSync(project.path('main.tf'), 0o640);
    const report = await project.validate({ fix: true });
    expect(project.read('main.tf')).toBe(source('string', 'number'));
    expect(statSync(project.path('main.tf')).mode & 0o777).toBe(0o640);
    expect(readdirSync(project.directory)).toEqual(['main.tf']);
    expect(report).toMatchObject({ failureReason: undefined, notes: ['Fixed 2 problems in 1 file.'] });
  });

  it.each([
    ['a variable', 'variable "min_size" {}\nlocals { a = var.max_size }', 'min_size'],
    ['a negated variable', 'variable "encrypted" {}\nlocals { a = var.unencrypted }', 'encrypted'],
    ['a local', 'locals {\n  db_prod = 1\n  a = local.db_preprod\n}', 'db_prod'],
    ['a resource', 'resource "terraform_data" "db_prod" {}\nlocals { a = terraform_data.db_preprod }', 'db_prod'],
    ['an attribute of a type', 'variable "a" { type = object({ min = number }) }\nlocals { a = var.a.mix }', 'min'],
    ['an argument', 'resource "aws_instance" "a" { enable_api_termination = true }', 'disable_api_termination'],
    ['a function', 'locals { a = base64ecode("a") }', 'base64decode'],
    ['a type', 'variable "a" {\n  type = "list"\n  default = [1]\n}', 'list(string)'],
    ['a block in the wrong place', 'locals {\n  locals { a = 1 }\n}', ' = '],
  ])('only suggests what it guesses of %s', async (_, main, text) => {
    const project = new Project({ 'main.tf': main });
    const report = await project.validate({ fix: true, offline: true });
    expect(project.read('main.tf')).toBe(main);
    const errors = findingsOf(report).filter(({ severity }) => severity === 'error');
    expect(errors.map(({ fix }) => fix)).toMatchObject([{ automatic: false, edits: [{ text }] }]);
  });

  it.each<[string, Files]>([
    ['an attribute', { 'm/main.tf': 'variable "s" {}\noutput "o" { value = var.s.name }' }],
    ['a key', { 'm/main.tf': 'variable "s" { type = map(string) }\noutput "o" { value = var.s["name"] }' }],
    [
      'an attribute in a rule',
      { 'm/main.tf': 'variable "s" {\n validation {\n condition = var.s.name != ""\n error_message = "No."\n}\n}' },
    ],
  ])("offers no fix that would write a caller's slip into a module that reads %s", async (_, files) => {
    const project = new Project({ 'main.tf': 'module "m" {\n  source = "./m"\n  s = { nmae = "x" }\n}', ...files });
    const report = await project.validate({ fix: true });
    expect(project.read('m/main.tf')).toBe(files['m/main.tf']);
    expect(findingsOf(report)).toMatchObject([{ severity: 'error', fix: undefined }]);
  });

  it('goes on to what a fix brings to light', async () => {
    const resource = (body: string): string => `resource "terraform_data" "a" {\n  ${body}\n}\n`;
    const project = new Project({ 'main.tf': resource('lifecycle = { ignore_changes = ["input"] }') });
    await project.validate({ fix: true });
    expect(project.read('main.tf')).toBe(resource('lifecycle { ignore_changes = [input] }'));
  });

  it('fixes a file that two roots link to once, and keeps the links', async () => {
    const project = new Project({ 'shared/x.tf': QUOTED });
    project.link('a/x.tf', '../shared/x.tf');
    project.link('b/x.tf', '../shared/x.tf');
    await project.validate({ paths: ['a', 'b'], fix: true });
    expect(project.read('shared/x.tf')).toBe(UNQUOTED);
    expect(lstatSync(project.path('a/x.tf')).isSymbolicLink()).toBe(true);
  });

  it('leaves a shared module alone unless the fix is sure for every root that calls it', async () => {
    const module = 'resource "aws_s3_bucket" "a" {\n  timeouts = {}\n}\n';
    const call = 'module "m" { source = "../m" }\n';
    const older = 'terraform {\n  required_providers {\n    aws = { version = "~> 2.0" }\n  }\n}\n';
    const project = new Project({ 'm/main.tf': module, 'a/main.tf': call, 'b/main.tf': call + older });
    await project.validate({ paths: ['a', 'b'], fix: true, offline: true });
    expect(project.read('m/main.tf')).toBe(module);
    await project.validate({ paths: ['a'], fix: true, offline: true });
    expect(project.read('m/main.tf')).toBe(module.replace(' = ', ' '));
  });

  it('keeps hard links', async () => {
    const project = new Project({ 'main.tf': QUOTED });
    linkSync(project.path('main.tf'), project.path('twin'));
    await project.validate({ fix: true });
    expect([project.read('main.tf'), project.read('twin')]).toEqual([UNQUOTED, UNQUOTED]);
    expect(readdirSync(project.directory)).toEqual(['main.tf', 'twin']);
  });

  it.runIf(process.getuid?.() === 0)("keeps another user's file theirs", async () => {
    const project = new Project({ 'main.tf': QUOTED });
    chownSync(project.path('main.tf'), 1234, 5678);
    await project.validate({ fix: true });
    expect(project.read('main.tf')).toBe(UNQUOTED);
    expect(statSync(project.path('main.tf'))).toMatchObject({ uid: 1234, gid: 5678 });
  });

  it('leaves a read-only file alone, and says so', async () => {
    const project = new Project({ 'main.tf': QUOTED });
    chmodSync(project.path('main.tf'), 0o444);
    const report = await project.validate({ fix: true });
    expect(project.read('main.tf')).toBe(QUOTED);
    expect(report).toMatchObject({ errorCount: 1, notes: ['main.tf is read-only, so it was not fixed.'] });
  });

  it('leaves alone what is ignored, and a file that is not UTF-8', async () => {
    const ignored = `# tfwalk:ignore invalid-type-constraint\n${QUOTED}`;
    const latin1 = Buffer.from('# caf\xe9\nvariable "b" { type = "string" }\n', 'latin1');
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

describe('a block that should be an argument, and the reverse', () => {
  const helm = (body: string): string => `resource "helm_release" "a" {\n  name = "a"\n  chart = "a"\n  ${body}\n}\n`;
  const aws = (body: string): string => `resource "aws_s3_bucket" "a" {\n  ${body}\n}\n`;
  const call = (body: string): string => `module "m" {\n  source = "./m"\n  ${body}\n}\n`;
  const MODULE = {
    'm/main.tf': 'variable "rules" {\n  type = list(object({ port = number }))\n  default = []\n}\n',
  };

  // Terraform accepts each result.
  it.each([
    [helm, 'set { name = "a" }', 'set = [{ name = "a" }]'],
    [helm, 'set {\n name = "a"\n }\n\n set { name = "b" }', 'set = [{\n name = "a"\n }, { name = "b" }]'],
    [helm, 'set { name = "a" } # why\n set { name = "b" }', 'set = [{ name = "a" }, # why\n { name = "b" }]'],
    [helm, 'postrender { binary_path = "a" }', 'postrender = { binary_path = "a" }'],
    [
      (body: string) => `provider "helm" {\n${body}\n}\n${helm('')}`,
      'kubernetes {\n exec {\n api_version = "v1"\n command = "c"\n }\n}',
      'kubernetes = {\n exec = {\n api_version = "v1"\n command = "c"\n }\n}',
    ],
    [aws, 'tags { a = var.a }', 'tags = { a = var.a }'],
    [
      aws,
      'lifecycle_rule = {\n enabled = true\n expiration = { days = 1 }\n }',
      'lifecycle_rule {\n enabled = true\n expiration { days = 1 }\n }',
    ],
    [call, 'rules { port = 1 }', 'rules = [{ port = 1 }]'],
    [aws, 'for_each { a = 1 }', 'for_each = { a = 1 }'],
  ])('%#: is fixed in one step', async (wrap, wrong, right) => {
    const project = new Project({ 'main.tf': wrap(wrong), 'variables.tf': 'variable "a" {}\n', ...MODULE });
    const { notes } = await project.validate({ fix: true, offline: true });
    expect([project.read('main.tf'), notes]).toEqual([wrap(right), ['Fixed 1 problem in 1 file.']]);
  });

  it.each([
    [helm, 'values { a = 1 }'],
    [helm, 'set { value = "a" }'],
    [helm, 'set {\n name = "a"\n nmae = "b"\n }'],
    [helm, 'set { name = "a" }\n wait = true\n set { name = "b" }'],
    [helm, 'set { name = "a" }\n dynamic "set" {\n for_each = []\n content {}\n }'],
    [aws, 'bucket { a = 1 }'],
    [aws, 'tags { a = ["b"] }'],
    [aws, 'tags { a = 1 }\n tags { b = 2 }'],
    [aws, 'count { a = 1 }'],
    [aws, 'depends_on { a = 1 }'],
    [aws, 'timeouts = { craete = "1m" }'],
    [aws, 'lifecycle_rule = { id = "a" }'],
    [aws, 'provisioner = { command = "a" }'],
    [call, 'rules { port = "a" }'],
  ])('%#: gets no fix, not even as a suggestion, where the result would be invalid', async (wrap, wrong) => {
    const project = new Project({ 'main.tf': wrap(wrong), ...MODULE });
    const errors = findingsOf(await project.validate({ offline: true })).filter(({ severity }) => severity === 'error');
    expect(new Set(errors.map(({ fix }) => fix))).toEqual(new Set([undefined]));
  });
});

describe('what --fix writes', () => {
  it.each([
    ['resource "terraform_data" "a" {\n  lifecycle = { craete_before_destroy = true }\n}\n', 'Unsupported argument'],
    ['variable "b" {\n  type = list(string)\n  default { a = 1 }\n}\n', 'Unsupported block type'],
    ['resource "aws_instance" "a" {}\nlocals { b = aws_instance.a.root_block_device.nope }\n', 'Invalid operation'],
  ])('leaves %j as it is, since the result does not check, and fixes the rest', async (wrong, title) => {
    const project = new Project({ 'main.tf': QUOTED + wrong });
    const report = await project.validate({ fix: true, offline: true });
    expect(project.read('main.tf')).toBe(UNQUOTED + wrong);
    const errors = findingsOf(report).filter(({ severity }) => severity === 'error');
    expect(errors.map(({ summary, fix }) => [summary, fix?.automatic])).toEqual([[title, false]]);
    expect(report.notes).toEqual([
      'Fixed 1 problem in 1 file.',
      '1 fix was not applied, since its block would still have an error.',
    ]);
  });

  it.each([
    ['saved', `# mine\n${QUOTED}`, 1],
    ['deleted', null, 0],
  ])('keeps a file that is %s while the run waits for a download', async (_, content, errorCount) => {
    const remote = Project.committed({ 'main.tf': '' });
    const project = new Project({
      'main.tf': `module "m" { source = "git::file://${remote.directory}" }\n`,
      'variables.tf': QUOTED,
    });
    const onProgress = (message: string): void => {
      if (message.startsWith('Fetching')) project.write({ 'variables.tf': content });
    };
    const report = await project.validate({ fix: true, onProgress });
    const files = readdirSync(project.directory).filter((name) => name !== 'main.tf');
    expect(files.map((name) => project.read(name))).toEqual(content === null ? [] : [content]);
    expect(report).toMatchObject({
      errorCount,
      notes: ['variables.tf was changed during the run, so it was not fixed.'],
    });
  });
});
