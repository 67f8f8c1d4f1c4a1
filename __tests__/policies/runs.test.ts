import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findingsOf, Project } from '../support/project.js';
import { changed, CONFIG, outcomeOf, policy, PULL_REQUEST } from './support.js';

const BACKEND = 'terraform {\n  backend "local" {}\n}\n';
const data = (name: string, input: string, more = '') =>
  `resource "terraform_data" "${name}" {\n  input = ${input}\n${more}}\n`;
const onData = (condition: string, more = '', message?: string, name = 'small') =>
  policy(`resource_policy "terraform_data" "${name}"`, condition, more, message);
const SMALL = onData('attrs.input == "small"');
const FAILED = 'Policy "small" failed';

function files(policies: string, main: string, more = {}) {
  return { ...CONFIG, 'policies/team.policy.hcl': policies, 'app/backend.tf': BACKEND, 'app/main.tf': main, ...more };
}

describe('with no base', () => {
  it.each([
    ['mandatory', 'error', undefined],
    ['mandatory_overridable', 'error', true],
    ['advisory', 'warning', undefined],
  ])('gives for the level %s an %s', async (level, severity, isApprovable) => {
    const project = new Project(files(onData('false', `enforcement_level = "${level}"`), data('a', '1')));
    const findings = findingsOf(await project.validate({ recursive: true }));
    expect(findings.map((each) => [each.code, each.severity, each.isApprovable])).toEqual([
      ['policy-failed', severity, isApprovable],
    ]);
  });

  it('stands on the argument, and follows its value back', async () => {
    const policies = onData('local.size == "small"', 'locals { size = attrs.input }', '${local.size} is too big.');
    const project = new Project(
      files(policies, 'variable "size" {}\nmodule "m" {\n  source = "../m"\n  size = var.size\n}\n', {
        'app/terraform.tfvars': '\nsize = "huge"\n',
        'm/main.tf': `variable "size" {}\n${data('a', 'var.size')}`,
      }),
    );
    const findings = findingsOf(await project.validate({ recursive: true }));
    expect(project.brief(findings)).toEqual([`m/main.tf:3 ${FAILED}`]);
    expect(findings[0]).toMatchObject({ detail: 'huge is too big.', instances: ['module.m.terraform_data.a'] });
    expect(findings[0].related?.map(({ location }) => [location.path, location.start.line])).toEqual([
      [project.path('app/terraform.tfvars'), 2],
      [project.path('policies/team.policy.hcl'), 3],
    ]);
  });

  it.each([
    [
      'an unknown value',
      onData('core::try(attrs.input.size, "") == "small"'),
      data('a', 'var.x'),
      ['unchecked The policy "small"'],
    ],
    [
      'an unknown filter',
      onData('false', 'filter = attrs.input'),
      data('a', 'var.x'),
      ['unchecked The policy "small"'],
    ],
    ['an unknown filter and a true condition', onData('true', 'filter = attrs.input'), data('a', 'var.x'), []],
    [
      'a known part beside an unknown',
      onData('core::try(attrs.input, {}).a == 1'),
      data('a', '{ a = 2, b = var.x }'),
      [`error app/main.tf:2 ${FAILED}`],
    ],
    ['an unknown count', SMALL, data('a', '"big"', '  count = var.x\n'), [`warning app/main.tf:2 ${FAILED}`]],
    ['an attribute that only looks like a slip', onData('core::try(attrs.sid2, 1) == 1'), data('a', '1'), []],
    [
      'a written argument beside one that is left out',
      onData('attrs.input == 2 || attrs.triggers_replace != null'),
      data('a', '1'),
      [`error app/main.tf:2 ${FAILED}`],
    ],
    ['no instance', SMALL, data('a', '"big"', '  count = 0\n'), []],
    ['a text that cannot be the one', SMALL, data('a', '"${var.x}-big"'), [`error app/main.tf:2 ${FAILED}`]],
    [
      'a document with a hole',
      onData('core::jsondecode(attrs.input).a == 1'),
      data('a', 'jsonencode({ a = 2, b = var.x })'),
      [`error app/main.tf:2 ${FAILED}`],
    ],
    [
      'a hole in a document',
      onData('core::jsondecode(attrs.input).b == []'),
      data('a', 'jsonencode({ b = var.x })'),
      ['unchecked The policy "small"'],
    ],
    [
      'a misspelt attribute',
      onData('attrs.inpt == 1'),
      data('a', '1'),
      ['error policies/team.policy.hcl:3 Unsupported attribute'],
    ],
    [
      'the same inside try',
      onData('core::try(attrs.inpt, 1) == 1'),
      data('a', '1'),
      ['warning policies/team.policy.hcl:3 Unsupported attribute'],
    ],
    [
      'a misspelt type',
      policy('resource_policy "terraform_dta" "p"', 'false'),
      data('a', '1'),
      ['warning policies/team.policy.hcl:1 Invalid resource type'],
    ],
  ])('judges %s', async (_, policies, main, want) => {
    expect(await outcomeOf(new Project(files(policies, `${main}variable "x" {}\n`)))).toEqual(want);
  });

  it('shows only the values that the condition reads', async () => {
    const project = new Project(files(onData('attrs.input == 2 && core::try(attrs.id, "") != ""'), data('a', '1')));
    const findings = findingsOf(await project.validate({ recursive: true }));
    expect(findings.map(({ snippet }) => snippet.values)).toEqual([[{ traversal: 'attrs.input', statement: 'is 1' }]]);
  });

  it('tells objects apart by their unknown ids', async () => {
    const watchers = 'core::getresources("terraform_data", { triggers_replace = attrs.id })';
    const byLoop = '[for each in core::getresources("terraform_data") : each if each.triggers_replace == attrs.id]';
    const main =
      data('a', '"watch"') + data('b', '"watch"') + data('w', '""', '  triggers_replace = terraform_data.b.id\n');
    for (const found of [watchers, byLoop]) {
      const project = new Project(files(onData(`core::length(${found}) > 0`, 'filter = attrs.input == "watch"'), main));
      expect(await outcomeOf(project)).toEqual([`error app/main.tf:1 ${FAILED}`]);
    }
  });

  it('does not miss a companion that may be in a module that could not be loaded', async () => {
    const lonely = onData('core::length(core::getresources("terraform_data", { input = "x" })) > 0');
    const project = new Project(files(lonely, `${data('a', '1')}module "m" { source = "team/vpc/aws" }\n`));
    expect((await outcomeOf(project, { offline: true })).filter((line) => /policy/i.test(line))).toEqual([
      'unchecked The policy "small"',
    ]);
  });

  it('lists an undecided policy once for all roots', async () => {
    const main = `${data('a', 'var.x')}${data('b', 'var.x')}variable "x" {}\n`;
    const project = new Project(files(SMALL, main, { 'web/main.tf': BACKEND + main }));
    const { stdout } = await project.cli(['validate', '-r']);
    expect(stdout.match(/The policy "small"/g)).toHaveLength(1);
    expect(stdout).toMatch(/attrs\.input[^]*terraform_data\.a[^]*1\s+other\s+root/);
  });

  it('holds only a warning to guessed variable files', async () => {
    const main = `${data('a', 'var.x')}${data('b', '"big"')}variable "x" {}\n`;
    const project = new Project(
      files(SMALL, main, { 'app/envs/dev.tfvars': 'x = "small"', 'app/envs/prod.tfvars': 'x = "big"' }),
    );
    expect(await outcomeOf(project)).toEqual([`warning app/main.tf:2 ${FAILED}`, `error app/main.tf:5 ${FAILED}`]);
  });

  it('knows the deployment and the root', async () => {
    const config =
      'policies = ["policies"]\nroots "app" {\n deployment {\n name = "prod"\n workspace = "blue"\n }\n}\n';
    const policies = onData('false', '', '${deployment.name} ${deployment.workspace} ${root.path} ${meta.operation}');
    const project = new Project(files(policies, data('a', '1'), { '.tfwalk.hcl': config }));
    expect(findingsOf(await project.validate({ recursive: true })).map(({ detail }) => detail)).toEqual([
      'prod blue app create',
    ]);
  });

  it('keeps sensitive and private values out of its message', async () => {
    const policies = onData(
      'attrs.input == 1',
      '',
      'It is ${core::upper(attrs.input.a)} and ${core::strrev(attrs.input.b)}, ${attrs.input.c}.',
    );
    const main = data('a', '{ a = sensitive(lower("HUNTER2X")), b = file("token.txt"), c = "plain" }');
    const project = Project.committed(
      files(policies, main, { '.gitignore': 'token.txt\n', 'app/token.txt': 'abcdefgh' }),
    );
    const { stdout } = await project.cli(['validate', '-r', '--json']);
    expect(stdout).toContain('It is (sensitive) and (private), plain.');
    expect(stdout).not.toMatch(/abcdefgh|hgfedcba/);
  });

  it('stops a policy that does too much work, and does not pass', async () => {
    const loops = '[for a in core::range(1000) : [for b in core::range(1000) : [for c in local.many : 1 if false]]]';
    const project = new Project(
      files(onData(`core::try(${loops}, []) == []`, 'locals { many = core::range(1000) }'), data('a', '1')),
    );
    const report = await project.validate({ recursive: true });
    expect([project.brief(findingsOf(report)), report.failureReason]).toEqual([
      ['policies/team.policy.hcl:3 Limit exceeded'],
      'incomplete',
    ]);
  });

  it('does not remember a result across an edit of a policy or an input', async () => {
    const policies = `input "size" { default = "big" }\n${onData('attrs.input == input.size')}`;
    const project = new Project(files(policies, data('a', '"big"')));
    expect(await outcomeOf(project)).toEqual([]);
    project.write({ '.tfwalk.hcl': `${CONFIG['.tfwalk.hcl']}policy_inputs = { size = "small" }\n` });
    expect(await outcomeOf(project)).toEqual([`error app/main.tf:2 ${FAILED}`]);
    project.write({ 'policies/team.policy.hcl': policies.replace('==', '!=') });
    expect(await outcomeOf(project)).toEqual([]);
  });
});

describe('a source', () => {
  const app = { 'app/main.tf': BACKEND + data('a', '"big"') };
  const VIOLATION = `error app/main.tf:5 ${FAILED}`;

  it('is read at any depth, as people save it', async () => {
    const saved = `\ufeff${SMALL.replaceAll('\n', '\r\n').trim()}`;
    const project = new Project({ ...app, '../règles d été/aws/a.policy.hcl': saved });
    expect(await outcomeOf(project, { policies: ['../règles d été'] })).toEqual([VIOLATION]);
  });

  it('is fetched with git, and what it says is kept out of the shared cache', async () => {
    const library = Project.committed({ 'aws/a.policy.hcl': SMALL });
    const project = Project.committed({
      ...app,
      '.tfwalk.hcl': `policies = ["git::file://${library.directory}//aws?ref=main"]\n`,
    });
    const findings = findingsOf(await project.validate({ recursive: true }));
    expect(project.brief(findings)).toEqual([`app/main.tf:5 ${FAILED}`]);
    expect(findings[0].detail).toMatch(/git::file:.*, a\.policy\.hcl:1/);
    expect(
      readdirSync(`${project.outside}/cache`, { recursive: true }).filter((path) => /\bresults\//.test(String(path))),
    ).toEqual([]);
  });

  it.each([
    ['policies = ["polices"]', ['error .tfwalk.hcl:1 No policies found']],
    ['policies = ["app"]', ['error .tfwalk.hcl:1 No policies found']],
    ['policies = ["../elsewhere"]', ['error .tfwalk.hcl:1 No policies found']],
    [
      'policies = ["git::file:///absent.git"]',
      ['error .tfwalk.hcl:1 Failed to download module', 'unchecked The policies of "git::file:///absent.git"'],
    ],
    [
      'policies = ["policies"]\npolicy_inputs = {\n  sise = 1\n}',
      [VIOLATION, 'error .tfwalk.hcl:3 Value for undeclared policy input'],
    ],
    [
      'policies = ["policies"]\npolicy_inputs = { size = [] }',
      ['error .tfwalk.hcl:2 Invalid value for policy input', 'unchecked The policies in "a.policy.hcl"'],
    ],
  ])('reports %s', async (config, want) => {
    const policies = `input "size" {\n type = number\n default = 1\n}\n${SMALL}`;
    const project = Project.committed({
      ...app,
      '.tfwalk.hcl': config,
      'policies/a.policy.hcl': policies,
      '../elsewhere/a.policy.hcl': SMALL,
    });
    expect(await outcomeOf(project)).toEqual(want);
  });

  it('is a usage error where a flag names no policies', async () => {
    const { exitCode, stderr } = await new Project(app).cli(['validate', '-r', '--policies', 'absent']);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('"absent" is not a folder')]);
  });

  it('is listed as not checked with no plan checks', async () => {
    expect(await outcomeOf(new Project(files(SMALL, data('a', '1'))), { planChecks: false })).toEqual([
      'unchecked The policies',
    ]);
  });
});

describe('with a base', () => {
  const KEEP = onData('prior_attrs.input != "keep"', 'operations = ["delete"]');
  const WATCHED = onData(
    'core::length(core::getresources("terraform_data", { input = "watcher" })) > 0',
    'filter = attrs.input == 1',
  );
  const replaced = (input: string, trigger: number) => data('a', input, `  triggers_replace = ${trigger}\n`);

  it.each([
    ['an old violation', SMALL, data('a', '"big"'), data('a', '"big"') + data('b', '"small"'), []],
    [
      'a creation',
      SMALL,
      data('a', '"big"'),
      data('a', '"big"') + data('b', '"big"'),
      [`error app/main.tf:5 ${FAILED}`],
    ],
    ['an update', SMALL, data('a', '"small"'), data('a', '"big"'), [`error app/main.tf:2 ${FAILED}`]],
    [
      'a move',
      SMALL,
      data('a', '"big"'),
      `${data('b', '"big"')}moved {\nfrom = terraform_data.a\nto = terraform_data.b\n}\n`,
      [],
    ],
    ['a deletion', KEEP, data('b', '1') + data('a', '"keep"'), data('b', '1'), [`error app/main.tf:3 ${FAILED}`]],
    [
      'a replacement as a deletion',
      KEEP,
      replaced('"keep"', 1),
      replaced('"keep"', 2),
      [`error app/main.tf:3 ${FAILED}`],
    ],
    [
      'a replacement as a creation',
      SMALL,
      replaced('"big"', 1),
      replaced('"big"', 2),
      [`error app/main.tf:2 ${FAILED}`],
    ],
    [
      'a replacement that may not happen',
      KEEP,
      data('a', '"keep"', '  triggers_replace = var.x\n'),
      data('a', '"keep"', '  triggers_replace = var.y\n'),
      [`warning app/main.tf:3 ${FAILED}`],
    ],
    [
      'a shrinking value',
      onData('attrs.input >= prior_attrs.input', 'operations = ["update"]'),
      data('a', '2'),
      data('a', '1'),
      [`error app/main.tf:2 ${FAILED}`],
    ],
    [
      'a lost companion',
      WATCHED,
      data('a', '1') + data('w', '"watcher"'),
      data('a', '1'),
      [`error app/main.tf:1 ${FAILED}`],
    ],
    ['a companion that was never there', WATCHED, data('a', '1'), data('a', '1') + data('b', '2'), []],
  ])('judges %s', async (_, policies, before, after, want) => {
    const variables = { 'app/variables.tf': 'variable "x" {}\nvariable "y" {}\n' };
    const project = changed(files(policies, before, variables), { 'app/main.tf': after });
    expect((await outcomeOf(project, PULL_REQUEST)).filter((line) => /policy/i.test(line))).toEqual(want);
  });

  it('holds only a new call to a module policy', async () => {
    const call = (name: string, size: number) => `module "${name}" {\n  source = "../legacy"\n  size = ${size}\n}\n`;
    const base = files(policy('module_policy "*" "small"', 'meta.source != "../legacy"'), call('a', 1), {
      'legacy/main.tf': `variable "size" {}\n${data('a', 'var.size')}`,
    });
    const project = changed(base, { 'app/main.tf': call('a', 2) + call('b', 1) });
    expect(await outcomeOf(project, PULL_REQUEST)).toEqual([`error app/main.tf:6 ${FAILED}`]);
  });

  describe('a change to the policies', () => {
    const LAX = onData('attrs.input != ""');
    const OLD = onData('false', '', 'Old.', 'old');
    const SWITCHED_OFF = 'Check switched off';

    it.each([
      ['adds one', OLD, OLD + SMALL, [`error app/main.tf:2 ${FAILED}`]],
      [
        'tightens one',
        LAX,
        SMALL,
        [`error app/main.tf:2 ${FAILED}`, `warning policies/team.policy.hcl:1 ${SWITCHED_OFF}`],
      ],
      ['comments and indents one', SMALL, `# Why.\n${SMALL.replaceAll('\n', '\r\n  ')}`, []],
    ])('that %s', async (_, before, after, want) => {
      const project = changed(files(before, data('a', '"big"')), { 'policies/team.policy.hcl': after });
      expect(await outcomeOf(project, { ...PULL_REQUEST, baseline: 'main' })).toEqual(want);
    });

    it('keeps the findings of an old and a new policy in one place', async () => {
      const old = onData('attrs.input == "tiny"', '', 'Old.', 'old');
      const head = { 'policies/team.policy.hcl': old + SMALL, 'app/main.tf': data('a', '"big"') };
      expect((await outcomeOf(changed(files(old, ''), head), PULL_REQUEST)).sort()).toEqual([
        'error app/main.tf:2 Policy "old" failed',
        `error app/main.tf:2 ${FAILED}`,
      ]);
    });

    const SIZED = `input "size" { default = "small" }\n${onData('attrs.input == input.size')}`;
    it.each([
      ['edits', { 'policies/team.policy.hcl': LAX }, 'policies/team.policy.hcl:1'],
      ['removes', { 'policies/team.policy.hcl': '' }, 'policies/team.policy.hcl:1'],
      ['removes', { '.tfwalk.hcl': 'policies = []\n' }, '.tfwalk.hcl:1'],
      ['removes', { '.tfwalk.hcl': null }, '.tfwalk.hcl:1'],
      ['edits', { '.tfwalk.hcl': 'policies = ["policies"]\npolicy_inputs = { size = "big" }\n' }, '.tfwalk.hcl:2'],
    ])('is told with what it hides, where it %s one with %j', async (verb, head, place) => {
      const project = changed(files(SIZED, ''), { ...head, 'app/main.tf': data('a', '"big"') });
      const findings = findingsOf(await project.validate({ recursive: true, ...PULL_REQUEST }));
      expect(project.brief(findings)).toEqual([`${place} ${SWITCHED_OFF}`]);
      expect(findings[0].detail).toContain(
        `${verb} the policy "small".\nHidden: error policy-failed at app/main.tf:2.`,
      );
    });
  });
});

describe('the tests of policies', () => {
  const mock = (input: string) => `resource "terraform_data" "${input}" { attrs = { input = "${input}" } }\n`;
  const TARGET = 'policytest { targets = ["../policies/team.policy.hcl"] }\n';
  const resultsOf = async (project: Project, ...args: string[]) => {
    const { exitCode, stdout } = await project.cli([...args, '--json']);
    const folders = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    return [
      exitCode,
      ...folders.flatMap(({ tests = [] }) => tests.map(({ run, status }: never) => `${run} ${status}`)),
    ];
  };
  const tested = {
    ...files(SMALL, data('a', '"small"')),
    'policies/aws/a.policytest.hcl': mock('small'),
    'checks/b.policytest.hcl': TARGET + mock('big'),
  };

  it.each([
    [['test'], [0, 'terraform_data.small pass']],
    [
      ['test', 'checks'],
      [1, 'terraform_data.big fail'],
    ],
    [
      ['test', '-r'],
      [1, 'terraform_data.big fail', 'terraform_data.small pass'],
    ],
    [
      ['test', '-r', '--exclude', 'checks'],
      [0, 'terraform_data.small pass'],
    ],
    [
      ['test', '-r', '--filter', 'checks/b.policytest.hcl'],
      [1, 'terraform_data.big fail'],
    ],
    [
      ['validate', '-r', '--check', 'tests'],
      [1, 'terraform_data.big fail', 'terraform_data.small pass'],
    ],
    [
      ['validate', '-r', '--check', 'tests', '--ignore', 'policy-failed'],
      [1, 'terraform_data.big fail', 'terraform_data.small pass'],
    ],
    [['validate', '-r'], [0]],
  ])('are found by %j', async (args, want) => {
    expect(await resultsOf(new Project(tested), ...args)).toEqual(want);
  });

  it('take the policies beside them in a folder with nothing else, and do not pass with none', async () => {
    const project = new Project({ 'a.policy.hcl': SMALL, 'a.policytest.hcl': mock('small') });
    expect(await resultsOf(project, 'test')).toEqual([0, 'terraform_data.small pass']);
    project.write({ 'a.policy.hcl': null });
    expect(await resultsOf(project, 'test')).toEqual([1, 'terraform_data.small error']);
  });
});
