import { describe, expect, it } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { Project } from '../support/project.js';

const ESCAPE = '\u001B[';
const FILES = {
  'good/main.tf': 'variable "n" { type = number }\noutput "o" { value = ["a"][var.n] }\n',
  'good/bad.tfvars.example': 'n = 5\n',
  'guessed/main.tf': 'variable "n" { type = number }\noutput "o" { value = ["a"][var.n] }\n',
  'guessed/prod.tfvars': 'n = 5\n',
  'bad/main.tf': 'locals { a = var.gone }\n',
  'partial/main.tf': 'resource "nowhere_thing" "a" {}\n',
};

describe('tfwalk validate', () => {
  it.each([
    { args: 'validate good', exitCode: 0, says: 'No problems in 1 root' },
    { args: 'validate good bad', exitCode: 1, says: 'bad/main.tf:1:14' },
    { args: 'validate partial', exitCode: 2, says: 'Not checked' },
    {
      args: 'validate --recursive --exclude partial --exclude guessed --fail-on never',
      exitCode: 0,
      says: '1 error in 1 of 2 roots',
    },
    { args: 'validate guessed', exitCode: 0, says: '1 warning in 1 root' },
    { args: 'validate guessed -var n=1', exitCode: 1, says: '1 error in 1 root' },
    { args: 'validate good -var n=1', exitCode: 1, says: 'Invalid index' },
    { args: 'validate good -var-file=bad.tfvars.example -no-color', exitCode: 1, says: 'Invalid index' },
    { args: 'validate good --var n=1 --no-plan-checks --no-shipped-schemas', exitCode: 0, says: 'No problems' },
    { args: 'validate good --require-vars', exitCode: 1, says: 'No value for required variable' },
    { args: 'validate bad --ignore cycle,undeclared-variable,', exitCode: 0, says: 'No problems' },
    { args: '-chdir=bad validate', exitCode: 1, says: ' main.tf:1:14' },
    { args: 'validate bad --format sarif', exitCode: 1, says: '2.1.0' },
    { args: 'validate bad --format markdown', exitCode: 1, says: '### ' },
    { args: 'validate bad --format github', exitCode: 1, says: '::error file=bad/main.tf,line=1' },
    { args: '--version', exitCode: 0, says: manifest.version },
    { args: 'validate -help', exitCode: 0, says: '--changed-since <ref>' },
  ])('$args exits with $exitCode', async ({ args, exitCode, says }) => {
    const result = await new Project(FILES).cli(args.split(' '));
    expect(result).toEqual({ exitCode, stdout: expect.stringContaining(says), stderr: '' });
  });

  it.each([
    { flags: [], broken: ['tests'] },
    { flags: ['--test-directory', 'checks'], broken: ['checks'] },
    { flags: ['--no-tests'], broken: [] },
  ])('reads the test files in $broken with $flags', async ({ flags, broken }) => {
    const mistake = 'run "a" {\n  comand = plan\n}\n';
    const project = new Project({ 'main.tf': '', 'tests/a.tftest.hcl': mistake, 'checks/a.tftest.hcl': mistake });
    const { stdout } = await project.cli(['validate', ...flags]);
    expect(stdout.match(/\w+(?=\/a\.tftest\.hcl:2:3)/g) ?? []).toEqual(broken);
  });

  it.each(['\ufeff', ''])('says only that a file is in UTF-16, and misses nothing that it declares', async (mark) => {
    const variables = Buffer.from(`${mark}variable "name" {}\n`, 'utf16le');
    const project = new Project({ 'main.tf': 'output "a" { value = var.name }\n', 'variables.tf': variables });
    expect((await project.cli(['validate'])).stdout).toMatch(/UTF-16[^]*\n1 error in 1 root/);
  });

  it('names the line endings of a file that has only carriage returns', async () => {
    const project = new Project({ 'main.tf': 'output "a" {\r  value = 1\r}\r' });
    expect((await project.cli(['validate'])).stdout).toMatch(/LF or CRLF line\s+endings/);
  });

  it.each([
    { args: 'validate --format yaml', says: 'text, json, sarif, markdown, github' },
    { args: 'validate --dialect tofu', says: 'auto, terraform, opentofu' },
    { args: 'validate --ofline', says: 'Did you mean --offline?' },
    { args: 'validate -upgrade', says: 'The flags are --recursive, ' },
    { args: 'validate --ignore cycle,undeclared-varaible', says: 'Did you mean "undeclared-variable"?' },
    { args: 'graph --format svg', says: 'dot, mermaid' },
    { args: 'graph good bad', says: 'too many arguments' },
    { args: 'apply', says: 'The commands are validate, plan, test, deployments, init, fmt, drift, graph and tfvars.' },
    { args: 'validate nowhere', says: 'error: The path "nowhere" does not exist.\n' },
    { args: '-chdir=nowhere validate', says: 'is not a folder' },
    { args: '', says: 'Usage: tfwalk' },
  ])('refuses "$args" and says what is allowed', async ({ args, says }) => {
    const result = await new Project(FILES).cli(args.split(' ').filter(Boolean));
    expect(result).toEqual({ exitCode: 2, stdout: '', stderr: expect.stringContaining(says) });
  });

  it.each(['validate', ...['json', 'sarif', 'markdown'].map((format) => `validate --format ${format}`), 'tfvars'])(
    '"%s" prints nothing that a runner obeys',
    async (args) => {
      const project = new Project({
        'main.tf':
          'variable "a" { default = "##[error]x" }\nlocals {\n  b = <<T\n::error::x ${file("##[error]x")}\nT\n}\n',
      });
      const { stdout } = await project.cli(args.split(' '));
      expect(stdout).toContain('[error]x');
      expect(stdout).not.toMatch(/##\[|^\s*::/m);
    },
  );

  it('prints one line of JSON for each root, and notes apart', async () => {
    const { stdout, stderr } = await new Project(FILES).cli([
      'validate',
      '-json',
      './good',
      'bad',
      '--baseline',
      'main',
    ]);
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toMatchObject([
      { root: './good', valid: true, diagnostics: [] },
      { root: 'bad', valid: false, diagnostics: [{ range: { filename: 'main.tf', start: { line: 1, column: 14 } } }] },
    ]);
    expect(stderr).toContain('not in a git repository');
  });

  it.each([
    { isTTY: true, environment: {}, flags: [], colour: true },
    { isTTY: true, environment: { NO_COLOR: '1' }, flags: [], colour: false },
    { isTTY: true, environment: {}, flags: ['-no-color'], colour: false },
    { isTTY: false, environment: {}, flags: [], colour: false },
    { isTTY: false, environment: { FORCE_COLOR: '1' }, flags: [], colour: true },
  ])(
    'has colour: $colour, with terminal: $isTTY, $environment, $flags',
    async ({ isTTY, environment, flags, colour }) => {
      const project = new Project(FILES);
      Object.assign(project.environment, environment);
      expect((await project.cli(['validate', 'bad', ...flags], { isTTY })).stdout.includes(ESCAPE)).toBe(colour);
    },
  );

  it('shows progress on a terminal, and erases it', async () => {
    const { stderr } = await new Project(FILES).cli(['validate', 'good', 'bad'], { isTTY: true });
    expect(stderr).toContain('bad (2 of 2)');
    expect(stderr.endsWith(`\r${ESCAPE}K`)).toBe(true);
  });
});

describe('tfwalk graph', () => {
  it.each([
    { flags: [], opening: 'digraph' },
    { flags: ['--format', 'mermaid'], opening: 'flowchart' },
  ])('draws a $opening', async ({ flags, opening }) => {
    const { exitCode, stdout } = await new Project(FILES).cli(['graph', 'good', ...flags]);
    expect([exitCode, stdout.split(' ')[0]]).toEqual([0, opening]);
    expect(stdout).toMatch(/output\.o[^]*var\.n|var\.n[^]*output\.o/);
  });

  it('draws what it can when a provider is missing, and says so', async () => {
    const result = await new Project(FILES).cli(['graph', 'partial']);
    expect(result).toEqual({
      exitCode: 2,
      stdout: expect.stringContaining('nowhere_thing.a'),
      stderr: expect.stringContaining('provider-unavailable'),
    });
  });
});

describe('tfwalk tfvars', () => {
  const VARIABLES = `
variable "tags" {
  description = "Put on everything.\\nKeys are free."
  default     = { "cost centre" = "$\${team}", env = "dev" }
}
variable "name" { type = string }
variable "token" {
  type      = string
  default   = "hunter2-hunter2"
  sensitive = true
}
variable "network" {
  type = object({ cidr = string, zones = list(string), nat = optional(bool, true) })
}
`;

  it('prints required variables to fill in, then defaults, but no secret', async () => {
    const { exitCode, stdout } = await new Project({ 'variables.tf': VARIABLES }).cli(['tfvars']);
    expect(exitCode).toBe(0);
    expect(stdout).toBe(`# Required: string.
name = ""

# Required: object.
network = {
  cidr  = ""
  zones = []
}

# Put on everything.
# Keys are free.
tags = {
  "cost centre" = "$\${team}"
  env           = "dev"
}

# Sensitive, so its default is not shown.
# token = ""
`);
  });

  it('prints a file that the root accepts', async () => {
    const project = new Project({ 'variables.tf': VARIABLES });
    project.write({ 'terraform.tfvars': (await project.cli(['tfvars'])).stdout });
    expect(await project.validate({ requireVars: true })).toMatchObject({ errorCount: 0, warningCount: 0 });
  });

  it('fails when a mistake may hide a variable', async () => {
    const result = await new Project({ 'variables.tf': 'variable "a" {' }).cli(['tfvars']);
    expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Unclosed configuration block') });
  });
});
