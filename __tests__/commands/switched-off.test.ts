import { describe, expect, it } from 'vitest';
import type { Options } from '../../src/index.js';
import { findingsOf, Project, type Files } from '../support/project.js';

const BROKEN = 'output "o" {\n  value = var.nope\n}\n';
const COMMENTED = 'output "o" {\n  # tfwalk:ignore undeclared-variable\n  value = var.nope\n}\n';
const NOTHING = 'That hides no finding of this run, and will hide later ones.';

const guarded = (trigger: string): string =>
  `resource "terraform_data" "db" {\n  triggers_replace = ${trigger}\n  lifecycle {\n    prevent_destroy = true\n  }\n}\n`;
const declared = (...bodies: string[]): string =>
  `roots "app" {\n${bodies.map((body) => `  deployment {\n    ${body}\n  }\n`).join('')}}\n`;

/** Every finding. Of a switched-off check also its detail, but for the closing advice. */
async function reportOn(base: Files, change: Files, options: Options = {}): Promise<string[][]> {
  const project = Project.committed({ 'other/main.tf': '', ...base });
  project.commit(change);
  const report = await project.validate({ recursive: true, changedSince: 'HEAD~1', compare: 'HEAD~1', ...options });
  return findingsOf(report)
    .filter(({ inBaseline }) => !inBaseline)
    .map((finding) => [
      ...project.brief([finding]),
      ...(finding.code === 'check-switched-off' ? finding.detail.split('\n').slice(0, -1) : []),
    ]);
}

describe('an exclusion that the change adds', () => {
  it('names the root, what the change destroys there, and its findings', async () => {
    const change = { 'prod/main.tf': guarded('2'), '.tfwalk.hcl': 'exclude = [\n  "docs",\n  "prod",\n]\n' };
    expect(await reportOn({ 'prod/main.tf': guarded('1'), '.tfwalk.hcl': 'exclude = ["docs"]\n' }, change)).toEqual([
      [
        '.tfwalk.hcl:3 Check switched off',
        'The change excludes "prod".',
        'No longer checked: "prod".',
        'Destroyed or replaced unseen: terraform_data.db (prod).',
        'Hidden: error prevented-destroy at prod/main.tf:1.',
      ],
    ]);
  });

  it.each<{ name: string; base?: Files; change: Files; lost: string }>([
    {
      name: 'widens one',
      base: { '.tfwalk.hcl': 'exclude = ["envs/dev"]' },
      change: { '.tfwalk.hcl': 'exclude = ["envs/*"]' },
      lost: '"envs/prod"',
    },
    {
      name: 'leaves nothing to check',
      change: { '.tfwalk.hcl': 'exclude = ["envs", "other"]', other: null },
      lost: '"envs/dev" and "envs/prod"',
    },
    { name: "names a folder's code", change: { '.tfwalk.hcl': 'exclude = ["envs/prod/*.tf"]' }, lost: '"envs/prod"' },
    {
      name: 'is written in another file',
      base: { '.tfwalk.hcl': 'exclude = jsondecode(file("list.json"))', 'list.json': '[]' },
      change: { 'list.json': '["envs/prod"]' },
      lost: '"envs/prod"',
    },
  ])('is reported when it $name', async ({ base, change, lost }) => {
    const [first] = await reportOn({ 'envs/dev/main.tf': '', 'envs/prod/main.tf': BROKEN, ...base }, change);
    expect(first).toEqual(['.tfwalk.hcl:1 Check switched off', expect.any(String), `No longer checked: ${lost}.`]);
  });

  it('is not one that it keeps or narrows', async () => {
    const base = { 'docs/a/main.tf': BROKEN, '.tfwalk.hcl': 'exclude = ["docs", "*/tmp"]' };
    expect(await reportOn(base, { '.tfwalk.hcl': 'exclude = ["*/tmp", "docs/a"]' })).toEqual([]);
  });
});

describe('an ignore that the change adds', () => {
  const HIDDEN = 'Hidden: error undeclared-variable at app/main.tf:';

  it.each<Options>([{}, { compare: undefined }, { compare: undefined, changedSince: undefined, baseline: 'HEAD~1' }])(
    'is reported with what it hides, and cannot itself be ignored: %o',
    async (options) => {
      const config = '# tfwalk:ignore check-switched-off\nignore = ["undeclared-variable", "check-switched-off"]\n';
      const base = { '.tfwalk.hcl': config.replace('"undeclared-variable", ', '') };
      expect(await reportOn(base, { '.tfwalk.hcl': config, 'app/main.tf': BROKEN }, options)).toEqual([
        ['.tfwalk.hcl:2 Check switched off', 'The change ignores "undeclared-variable" everywhere.', `${HIDDEN}2.`],
      ]);
    },
  );

  it.each([
    { name: 'is new', before: BROKEN },
    { name: 'gains a code', before: COMMENTED.replace('undeclared-variable', 'unused') },
    { name: 'stood above something else', before: COMMENTED.replace('"o"', '"first"') },
  ])('is reported on a comment that $name', async ({ before }) => {
    const after = COMMENTED.replaceAll('\n', '\r\n');
    expect(await reportOn({ 'app/main.tf': before }, { 'app/main.tf': after })).toEqual([
      [
        'app/main.tf:2 Check switched off',
        'The change ignores "undeclared-variable" on the line below.',
        `${HIDDEN}3.`,
      ],
    ]);
  });

  it('is reported before it hides anything', async () => {
    const [only, ...others] = await reportOn({}, { 'other/main.tf': '# tfwalk:ignore data-loss\nlocals {}\n' });
    expect([only?.at(-1), others]).toEqual([NOTHING, []]);
  });

  it.each<Files>([
    { 'app/main.tf': `locals {}\n${COMMENTED.replace('nope', 'other')}` },
    { 'app/main.tf': 'locals {}\n', 'app/outputs.tf': COMMENTED },
    { app: null, 'renamed/main.tf': COMMENTED },
  ])('is not a comment that moves with its block: %o', async (change) => {
    expect(await reportOn({ 'app/main.tf': COMMENTED }, change)).toEqual([]);
  });
});

describe('what the change takes away', () => {
  const APP = {
    'app/main.tf': `variable "size" {\n  default = 1\n}\n${guarded('var.size')}`,
    'app/a.tfvars': 'size = 1\n',
    'settings/b.json': '{"size": 1}',
  };
  const [A, B] = ['name = "a"\nvar_files = ["a.tfvars"]', 'name = "b"\nvar_files = ["../settings/b.json"]'];
  const EDIT = { 'settings/b.json': '{"size": 2}' };
  const LOST = [
    'The change alters how "app" is declared to be deployed.',
    'No longer checked: "app: b".',
    'Destroyed or replaced unseen: terraform_data.db (app, b).',
    'Hidden: error prevented-destroy at app/main.tf:4.',
  ];

  it.each([
    { name: 'deleted', config: declared(A), line: 6 },
    { name: 'emptied', config: declared(A, 'name = "b"'), line: 6 },
    { name: 'deleted with its file', config: null, line: 1, before: declared(B) },
  ])('is a declaration that is $name', async ({ config, line, before = declared(A, B) }) => {
    expect(await reportOn({ ...APP, '.tfwalk.hcl': before }, { ...EDIT, '.tfwalk.hcl': config })).toEqual([
      [`.tfwalk.hcl:${line} Check switched off`, ...LOST],
    ]);
  });

  it('is a project of Atlantis', async () => {
    const project = (name: string): string => `- dir: app\n  name: ${name}\n  workspace: ${name}\n`;
    const base = { ...APP, 'atlantis.yaml': `version: 3\nprojects:\n${project('a')}${project('b')}` };
    expect(await reportOn(base, { 'atlantis.yaml': `version: 3\nprojects:\n${project('a')}` })).toEqual([
      ['atlantis.yaml:1 Check switched off', ...LOST.slice(0, 2)],
    ]);
  });

  it.each<{ name: string; base: Files; change: Files }>([
    {
      name: 'retired with its values',
      base: { '.tfwalk.hcl': declared(A, B) },
      change: { '.tfwalk.hcl': declared(A), settings: null },
    },
    {
      name: 'renamed',
      base: { '.tfwalk.hcl': declared(A) },
      change: { '.tfwalk.hcl': declared(A.replace('"a"', '"c"')) },
    },
    { name: 'declared for the first time', base: {}, change: { '.tfwalk.hcl': declared(B) } },
  ])('is not a deployment that is $name', async ({ base, change }) => {
    expect(await reportOn({ ...APP, ...base }, change)).toEqual([]);
  });

  it('is a name in "checks"', async () => {
    const change = { '.tfwalk.hcl': 'checks = []\n', 'app/main.tf': 'variable "a" {}\n' };
    expect(await reportOn({ '.tfwalk.hcl': 'checks = ["unused"]\n' }, change)).toEqual([
      [
        '.tfwalk.hcl:1 Check switched off',
        'The change turns off the check "unused".',
        expect.stringMatching(/^Hidden: warning unused\S* at app\/main.tf:1.$/),
      ],
    ]);
  });
});

describe('a rule that the change adds to .gitignore', () => {
  const READER = { 'app/main.tf': 'output "o" { value = file("policy.json") }\n' };

  it('is reported where it excuses a missing file', async () => {
    expect(await reportOn({ '.gitignore': '*.log\n' }, { ...READER, '.gitignore': '*.log\n*.tmp\n*.json\n' })).toEqual([
      [
        '.gitignore:3 Check switched off',
        expect.stringContaining('"*.json"'),
        expect.stringMatching(/^Hidden: error \S+ at app\/main.tf:1.$/),
      ],
    ]);
  });

  it('is not one that only moves', async () => {
    expect(await reportOn({ '.gitignore': '*.json\n' }, { ...READER, '.gitignore': '*.log\n*.json\n' })).toEqual([]);
  });
});
