import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findingsOf, Project, rootsOf } from '../support/project.js';
import { runLines, testProject } from './recordings.js';

const MODULE = 'variable "size" {\n  default = 1\n}\noutput "size" {\n  value = var.size\n}\n';

function run(name: string, condition: string, more = ''): string {
  return `run "${name}" {\n  assert {\n    condition     = ${condition}\n    error_message = "Wrong size."\n  }\n${more}}\n`;
}

const PASSES = run('one', 'output.size == 1');
const FAILS = run('two', 'output.size == 2');

describe('tfwalk test', () => {
  it('shows a false assertion with its values and the line that gave them, and one line for each file', async () => {
    const project = new Project({ 'main.tf': MODULE, 'tests/a.tftest.hcl': PASSES + FAILS, 'b.tftest.hcl': PASSES });
    expect(await project.cli(['test'])).toEqual({
      exitCode: 1,
      stderr: '',
      stdout: `Error: Test assertion failed [test-failed]
   ┌ tests/a.tftest.hcl:9:21, in run "two"
 9 │     condition     = output.size == 2
   │                     ^^^^^^^^^^^^^^^^
   │ Wrong size.
   = output.size is 1
   = main.tf:5: output.size gets its value here
   = main.tf:2: The value of var.size is written here

Tests:
  - b.tftest.hcl: 1 passed
  - tests/a.tftest.hcl: 1 passed, 1 failed
    Failed: two.

1 error in 1 root; 3 test runs: 2 passed, 1 failed.
`,
    });
  });

  it('spells out both sides of a comparison, with their types where only those differ', async () => {
    const project = new Project({
      'main.tf': 'output "zones" {\n  value = tolist(["a", "b"])\n}\n',
      'a.tftest.hcl': run('tuple', 'output.zones == ["a", "b"]') + run('joined', 'join("", output.zones) == "ba"'),
    });
    const notes = findingsOf(await testProject(project)).map(({ snippet }) =>
      snippet.values.map(({ traversal, statement }) => `${traversal} ${statement}`),
    );
    expect(notes).toEqual([
      ['output.zones is ["a", "b"], a list of string', 'The right side is ["a", "b"], a tuple'],
      ['The left side is "ab"', 'output.zones is a list of string with 2 elements'],
    ]);
  });

  it('tells a mistake that ends runs in several files once, and names those runs', async () => {
    const project = new Project({
      'main.tf': 'locals {\n  zones = []\n}\noutput "zone" {\n  value = local.zones[0]\n}\n',
      'a.tftest.hcl': 'run "a" {}\n',
      'b.tftest.hcl': 'run "b" {}\n',
    });
    const findings = findingsOf(await testProject(project));
    expect(project.brief(findings)).toEqual(['main.tf:5 Invalid index']);
    expect(findings[0].related?.map(({ message }) => message).filter((each) => each.includes('run'))).toEqual([
      'The run "a" ends on this',
      'The run "b" ends on this',
    ]);
  });

  it('gives each run in the JSON report', async () => {
    const project = new Project({ 'main.tf': MODULE, 'tests/a.tftest.hcl': run('bad', 'output.none') + PASSES });
    const { tests } = JSON.parse((await project.cli(['test', '-json'])).stdout);
    expect(tests).toMatchObject([
      { file: 'tests/a.tftest.hcl', run: 'bad', status: 'error', range: { start: { line: 1 } } },
      { run: 'one', status: 'skip', reason: 'The run "bad" ended in an error.', range: { start: { line: 7 } } },
    ]);
  });

  it("writes JUnit XML in the shape of Terraform's", async () => {
    const project = new Project({
      'main.tf': MODULE,
      'a.tftest.hcl':
        PASSES + FAILS.replace('Wrong size.', '<b> & \\u0001') + run('bad', 'output.none') + run('last', 'var.size'),
    });
    await project.cli(['test', '-junit-xml=out/tests.xml']);
    const xml = project.read('out/tests.xml');
    expect(
      xml.match(/<\/?\w[^>]*>/g)?.map((tag) => tag.replace(/ time="[\d.]+" timestamp="[\dT:-]+Z"/, ' TIMES')),
    ).toEqual([
      '<testsuites>',
      '<testsuite name="a.tftest.hcl" tests="4" skipped="1" failures="1" errors="1">',
      ...['<testcase name="one" classname="a.tftest.hcl" TIMES>', '</testcase>'],
      '<testcase name="two" classname="a.tftest.hcl" TIMES>',
      ...['<failure message="1 assertion failed, including: &lt;b&gt; &amp; \\u0001">', '</failure>', '</testcase>'],
      '<testcase name="bad" classname="a.tftest.hcl" TIMES>',
      ...['<error message="Encountered an error">', '</error>', '</testcase>'],
      '<testcase name="last" classname="a.tftest.hcl">',
      ...['<skipped message="Testcase skipped due to a previous testcase error">', '</skipped>', '</testcase>'],
      ...['</testsuite>', '</testsuites>'],
    ]);
    expect(xml).toContain('output.size is 1');
  });

  it('shows its progress on a terminal', async () => {
    const project = new Project({ 'main.tf': MODULE, 'a.tftest.hcl': PASSES + FAILS });
    expect((await project.cli(['test'], { isTTY: true })).stderr).toContain('Testing a.tftest.hcl: two (2 of 2)');
  });

  it('takes values from flags and files, and runs only the files that a filter names', async () => {
    const project = new Project({
      'main.tf': MODULE,
      'two.tfvars': 'size = 2\n',
      'a.tftest.hcl': FAILS,
      'tests/b.tftest.hcl': PASSES,
    });
    const exitCodeOf = async (...flags: string[]): Promise<number> => (await project.cli(['test', ...flags])).exitCode;
    expect(await exitCodeOf('-filter=tests/b.tftest.hcl')).toBe(0);
    expect(await exitCodeOf('-filter=a.tftest.hcl')).toBe(1);
    expect(await exitCodeOf('-filter=a.tftest.hcl', '-var-file=two.tfvars')).toBe(0);
    project.write({ 'main.tf': MODULE.replace('default = 1', 'type = number') });
    expect(await exitCodeOf('-filter=a.tftest.hcl', '-var', 'size=2')).toBe(0);
  });

  it.each([
    {
      args: ['-filter=tests/a.tftest.hc'],
      message:
        'There is no test file "tests/a.tftest.hc". Name it from the root\'s folder. Did you mean "tests/a.tftest.hcl"?',
    },
    {
      args: ['other'],
      message: 'There are no test files here, nor in "tests". To look in the folders below, add --recursive.',
    },
  ])('does not pass when there is nothing to run: $args', async ({ args, message }) => {
    const project = new Project({ 'main.tf': MODULE, 'other/main.tf': MODULE, 'tests/a.tftest.hcl': PASSES });
    expect(await project.cli(['test', ...args])).toEqual({ exitCode: 2, stdout: '', stderr: `error: ${message}\n` });
  });

  it('reads files as people save them', async () => {
    const saved = (text: string): string => `\ufeff${text.trimEnd().replaceAll('\n', '\r\n')}`;
    const project = new Project({
      'my módulo/main.tf': saved(MODULE),
      'my módulo/tests/a b.tftest.hcl': saved(PASSES + FAILS),
    });
    expect(runLines(project, await testProject(project, { recursive: true }))).toEqual([
      'my módulo/tests/a b.tftest.hcl one: pass',
      'my módulo/tests/a b.tftest.hcl two: fail at 9',
    ]);
  });

  it('fails on a run whatever is ignored', async () => {
    const main = '# tfwalk:ignore invalid-index\noutput "zone" { value = [][0] }\n';
    const project = new Project({ 'main.tf': main, 'a.tftest.hcl': 'run "a" {}\n' });
    const report = await testProject(project, { ignore: ['invalid-index', 'test-failed'] });
    expect([report.failureReason, ...runLines(project, report)]).toEqual(['validate-failed', 'a.tftest.hcl a: error']);
  });

  it('runs the other files when one cannot be read', async () => {
    const project = new Project({
      'main.tf': MODULE,
      'a.tftest.hcl': 'run "a" {\n  comand = plan\n}\n',
      'b.tftest.hcl': PASSES,
    });
    const report = await testProject(project);
    expect([...project.brief(findingsOf(report)), ...runLines(project, report)]).toEqual([
      'a.tftest.hcl:2 Unsupported argument',
      'a.tftest.hcl a: not-run. The configuration or the test file could not be loaded. Mend the errors above.',
      'b.tftest.hcl one: pass',
    ]);
  });
});

describe('a run that cannot be decided', () => {
  const remote = `data "terraform_remote_state" "net" {\n  count   = var.size - 1\n  backend = "http"\n}\n`;

  it('is not run, nor are those that need its state or its outputs, and the others are', async () => {
    const project = new Project({
      'main.tf': MODULE + remote,
      'other/main.tf': MODULE,
      'a.tftest.hcl': [
        run('reads', 'output.size == 2', '  variables { size = 2 }\n'),
        run('same_state', 'output.size == 1'),
        run('its_outputs', 'output.size == run.reads.size', '  module { source = "./other" }\n  command = plan\n'),
        run('apart', 'output.size == 1', '  module { source = "./other" }\n'),
      ].join(''),
    });
    const report = await testProject(project);
    expect([report.failureReason, ...runLines(project, report)]).toEqual([
      undefined,
      'a.tftest.hcl reads: not-run. Only its real provider can read data.terraform_remote_state.net[0]. Add an override_data block to the test file.',
      'a.tftest.hcl same_state: not-run. It starts from the state of the run "reads", which was not run.',
      'a.tftest.hcl its_outputs: not-run. It reads the outputs of the run "reads", which was not run.',
      'a.tftest.hcl apart: pass',
    ]);
  });

  it('runs no provisioner, and nothing that might notice its absence', async () => {
    const project = new Project({
      'main.tf': 'resource "terraform_data" "a" {\n  provisioner "local-exec" {\n    command = "touch made"\n  }\n}\n',
      'other/main.tf': 'output "made" {\n  value = file("made")\n}\n',
      'a.tftest.hcl':
        'run "plan" { command = plan }\nrun "apply" {}\nrun "reads" {\n  module { source = "./other" }\n}\n',
    });
    const report = await testProject(project);
    expect(runLines(project, report)).toEqual([
      'a.tftest.hcl plan: pass',
      'a.tftest.hcl apply: not-run. It would run a provisioner or an action of terraform_data.a, which tfwalk never does. A run with command = plan runs none.',
      'a.tftest.hcl reads: not-run. The run "apply" was not run, and may write files that this one reads.',
    ]);
    expect(existsSync(project.path('made'))).toBe(false);
  });

  it('takes a value that only tfwalk lacks for no unknown condition, and for no expected failure', async () => {
    const rule = '  validation {\n    condition     = var.size > 0\n    error_message = "No."\n  }\n}';
    const project = Project.committed({
      'main.tf': MODULE,
      'a.tftest.hcl': run('one', 'output.size == 1', '  command = plan\n'),
      'ruled/main.tf': MODULE.replace('}', rule),
      'ruled/a.tftest.hcl': 'run "expects" {\n  command         = plan\n  expect_failures = [var.size]\n}\n',
    });
    const report = await testProject(project, { recursive: true, privileged: true, variables: ['size=0'] });
    expect([report.failureReason, ...runLines(project, report)]).toEqual([
      undefined,
      'a.tftest.hcl one: not-run. The assertion at a.tftest.hcl:3 depends on output.size, which tfwalk does not have. Give the test that value with a mock or an override.',
      'ruled/a.tftest.hcl expects: not-run. The condition at main.tf:4 depends on a value that tfwalk does not have. Give the test that value with a mock or an override.',
    ]);
  });

  it('leaves the run incomplete when a provider cannot be had', async () => {
    const project = new Project({ 'main.tf': `${MODULE}resource "nonesuch_thing" "a" {}\n`, 'a.tftest.hcl': PASSES });
    const { exitCode, stdout } = await project.cli(['test']);
    expect([exitCode, stdout.split('\n').at(-2)]).toEqual([2, expect.stringContaining('1 test run: 1 not run.')]);
  });
});

describe('secrets in a test', () => {
  const SECRET = 'correct-horse-battery';
  const echo = (condition: string, more = ''): string =>
    run('a', condition, more).replace('"Wrong size."', '"It is ${output.text}."');
  const plain = 'variable "text" {\n  type = string\n}\noutput "text" {\n  value = var.text\n}\n';
  const sensitive = plain.replaceAll('\n}', '\n  sensitive = true\n}');

  it.each([
    {
      name: 'a sensitive variable',
      files: {
        'main.tf': sensitive,
        'a.tftest.hcl': echo('output.text == "x"', `  variables { text = "${SECRET}" }\n`),
      },
    },
    {
      name: 'a flag',
      files: { 'main.tf': plain, 'a.tftest.hcl': echo('[output.text] == [lower(var.text), 1]') },
      flags: ['-var', `text=${SECRET}`],
    },
    {
      name: 'a file that git ignores',
      files: {
        'main.tf': plain,
        '.gitignore': '*.tfvars\n',
        'tests/terraform.tfvars': `text = "${SECRET}"\n`,
        'tests/a.tftest.hcl': echo('output.text == "x"'),
      },
    },
    {
      name: 'a sensitive output that OpenTofu hands on as plain',
      files: {
        'main.tf': plain,
        'setup/main.tf': `output "text" {\n  value     = "${SECRET}"\n  sensitive = true\n}\n`,
        'a.tftest.hcl': `run "setup" {\n  module { source = "./setup" }\n}\n${echo('output.text == "x"', '  variables { text = run.setup.text }\n')}`,
      },
      flags: ['--dialect', 'opentofu'],
    },
  ])('shows in no report: $name', async ({ files, flags = [] }) => {
    const project = Project.committed(files as Record<string, string>);
    for (const format of ['text', 'json', 'markdown']) {
      const { stdout, stderr } = await project.cli(['test', '--format', format, '--junit-xml', '../out.xml', ...flags]);
      expect(stdout).toContain('Test assertion failed');
      expect(stdout + stderr + project.read('../out.xml')).not.toContain(SECRET);
    }
  });
});

describe('validate --check tests', () => {
  const repository = (): Project =>
    Project.committed({
      'app/main.tf': 'module "size" {\n  source = "../modules/size"\n}\n',
      'modules/size/main.tf': MODULE,
      'modules/size/tests/a.tftest.hcl': PASSES,
      'other/main.tf': MODULE,
      'other/tests/a.tftest.hcl': PASSES,
    });
  const options = { recursive: true, checks: ['tests'], changedSince: 'HEAD' } as const;

  it.each([
    { changed: 'modules/size/main.tf', text: MODULE.replace('1', '3'), root: 'modules/size' },
    { changed: 'other/tests/terraform.tfvars', text: 'size = 3\n', root: 'other' },
  ])('runs the suites that a change to $changed can affect', async ({ changed, text, root }) => {
    const project = repository();
    project.write({ [changed]: text });
    const report = await project.validate(options);
    expect([report.failureReason, ...runLines(project, report)]).toEqual([
      'validate-failed',
      `${root}/tests/a.tftest.hcl one: fail at 3`,
    ]);
  });

  it('runs a suite whose mock files change, wherever they lie', async () => {
    const project = Project.committed({
      'main.tf': MODULE,
      'a.tftest.hcl': `mock_provider "none" {\n  source = "./shared/mocks"\n}\n${PASSES}`,
      'shared/main.tf': MODULE,
      'shared/mocks/a.tfmock.hcl': '',
    });
    project.write({ 'shared/mocks/a.tfmock.hcl': 'mock_data "none_thing" {}\n' });
    expect(runLines(project, await project.validate(options))).toEqual(['a.tftest.hcl one: pass']);
  });

  it('leaves them alone without the check', async () => {
    const project = repository();
    project.write({ 'other/main.tf': MODULE.replace('1', '3') });
    const report = await project.validate({ ...options, checks: [] });
    expect([report.failureReason, rootsOf(report), runLines(project, report)]).toEqual([undefined, ['other'], []]);
  });

  it('tells a mistake that the other checks find too only once', async () => {
    const project = new Project({
      'main.tf': 'output "a" {\n  value = upper([])\n}\n',
      'a.tftest.hcl': 'run "a" {}\n',
    });
    const report = await project.validate({ checks: ['tests'] });
    expect([...project.brief(findingsOf(report)), ...runLines(project, report)]).toEqual([
      'main.tf:2 Invalid function argument',
      'a.tftest.hcl a: error',
    ]);
  });

  it('lets a baseline excuse a run that failed before', async () => {
    const project = Project.committed({ 'main.tf': MODULE, 'a.tftest.hcl': FAILS });
    project.write({ 'main.tf': `${MODULE}# A comment.\n` });
    const report = await project.validate({ checks: ['tests'], baseline: 'HEAD' });
    expect([report.failureReason, ...findingsOf(report).map(({ inBaseline }) => inBaseline)]).toEqual([
      undefined,
      true,
    ]);
  });
});

describe('remembered results of tests', () => {
  const progressOf = async (project: Project): Promise<string[]> => {
    const progress: string[] = [];
    const report = await testProject(project, { onProgress: (line) => progress.push(line) });
    return [...progress.filter((line) => line.startsWith('Testing')), ...runLines(project, report)];
  };

  it('stand until something that a run read changes, and nothing is written beside the module', async () => {
    const project = Project.committed({
      'main.tf': MODULE,
      'size.txt': '1',
      'a.tftest.hcl': run('one', 'output.size == tonumber(file("size.txt"))'),
    });
    expect(await progressOf(project)).toEqual(['Testing a.tftest.hcl: one (1 of 1)', 'a.tftest.hcl one: pass']);
    expect(await progressOf(project)).toEqual(['a.tftest.hcl one: pass']);
    project.write({ 'size.txt': '2' });
    expect(await progressOf(project)).toEqual(['Testing a.tftest.hcl: one (1 of 1)', 'a.tftest.hcl one: fail at 3']);
    expect(readdirSync(project.directory).sort()).toEqual(['.git', 'a.tftest.hcl', 'main.tf', 'size.txt']);
  });

  it('are not kept of a run that read the clock', async () => {
    const project = Project.committed({ 'main.tf': MODULE, 'a.tftest.hcl': run('one', 'timestamp() != output.size') });
    await progressOf(project);
    expect(await progressOf(project)).toEqual(['Testing a.tftest.hcl: one (1 of 1)', 'a.tftest.hcl one: pass']);
  });
});
