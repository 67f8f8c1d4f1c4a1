import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findingsOf, Project, type Files } from '../support/project.js';
import { BACKEND, deployed, found, notChecked, rootWith, sets } from './layouts.js';

describe('the deployments that are guessed', () => {
  it.each<{ name: string; files: Files; want: string[]; unread?: string[] }>([
    {
      name: 'files beside the root, over a common one and over those loaded by name',
      files: {
        'main.tf': rootWith('stage', 'size?', 'owner'),
        'terraform.tfvars': sets('owner'),
        'common.tfvars': sets('size'),
        'dev.tfvars': sets('stage', 'size'),
        'prod.tfvars.json': '{"stage": "v"}',
      },
      want: [
        '. dev: terraform.tfvars common.tfvars dev.tfvars',
        '. prod: terraform.tfvars common.tfvars prod.tfvars.json',
      ],
    },
    {
      name: 'files and folders of any name, by the variables that they set',
      files: {
        'main.tf': rootWith('tenant', 'org'),
        'kunden/birke.tfvars': sets('tenant'),
        'kunden/erle é.tfvars': `\uFEFF${sets('tenant').replace('\n', '\r\n')}`,
        'kunden/firma.tfvars': sets('org'),
      },
      want: ['. birke: kunden/firma.tfvars kunden/birke.tfvars', '. erle é: kunden/firma.tfvars kunden/erle é.tfvars'],
    },
    {
      name: 'a folder for each stage, without its backend settings',
      files: {
        'main.tf': BACKEND + rootWith('a?', 'b?', 'region?'),
        'dev/terraform.tfvars': sets('a'),
        'dev/backend.tfvars': sets('region', 'key', 'use_path_style'),
        'test/terraform.tfvars': sets('b'),
        'test/s3.tfvars': sets('region', 'bucket', 'key'),
      },
      want: ['. dev: dev/terraform.tfvars', '. test: test/terraform.tfvars'],
    },
    {
      name: 'regions by stages',
      files: {
        'main.tf': rootWith('region', 'stage'),
        'regions/eu.tfvars': sets('region'),
        'regions/us.tfvars': sets('region'),
        'stages/dev.tfvars': sets('stage'),
        'stages/prod.tfvars': sets('stage'),
      },
      want: [
        '. eu-dev: regions/eu.tfvars stages/dev.tfvars',
        '. eu-prod: regions/eu.tfvars stages/prod.tfvars',
        '. us-dev: regions/us.tfvars stages/dev.tfvars',
        '. us-prod: regions/us.tfvars stages/prod.tfvars',
      ],
    },
    {
      name: 'layers that go together by name',
      files: {
        'main.tf': rootWith('stage', 'region', 'token'),
        'envs/dev.tfvars': sets('stage', 'region'),
        'envs/prod.tfvars': sets('stage', 'region'),
        'envs/prod-us.tfvars': sets('region'),
        'keys/dev.tfvars': sets('token'),
        'keys/prod.tfvars': sets('token'),
      },
      want: [
        '. dev: envs/dev.tfvars keys/dev.tfvars',
        '. prod: envs/prod.tfvars keys/prod.tfvars',
        '. prod-us: envs/prod.tfvars envs/prod-us.tfvars keys/prod.tfvars',
      ],
    },
    {
      name: 'a file for each stage and root, but not one for a root that is gone',
      files: {
        'roots/chat/main.tf': rootWith('stage', 'size'),
        'roots/chat-search/main.tf': rootWith('stage', 'size'),
        'vars/prod/common.tfvars': sets('stage'),
        'vars/prod/chat.tfvars': sets('size'),
        'vars/prod/chat-search.tfvars': sets('size'),
        'vars/prod/mail.tfvars': sets('size'),
        'vars/test/common.tfvars': sets('stage'),
        'vars/test/chat.tfvars': '# The defaults will do.\n',
      },
      want: [
        'roots/chat prod: vars/prod/common.tfvars vars/prod/chat.tfvars',
        'roots/chat test: vars/test/common.tfvars vars/test/chat.tfvars',
        'roots/chat-search prod: vars/prod/common.tfvars vars/prod/chat-search.tfvars',
      ],
      unread: ['vars/prod/mail.tfvars'],
    },
    {
      name: 'shared files, where they have something for the root',
      files: {
        'web/main.tf': rootWith('stage', 'replicas', 'image'),
        'wall/main.tf': rootWith('stage', 'tier'),
        'prod.tfvars': sets('stage', 'replicas', 'image', 'tier'),
        'review.tfvars': sets('stage', 'replicas'),
      },
      want: ['wall prod: prod.tfvars', 'web prod: prod.tfvars', 'web review: review.tfvars'],
    },
    {
      name: 'a root for each stage',
      files: {
        'live/dev/app/main.tf': rootWith('size'),
        'live/prod/app/main.tf': rootWith('size'),
        'vars/prod.tfvars': sets('size'),
        'vars/staging.tfvars': sets('size'),
      },
      want: ['live/prod/app prod: vars/prod.tfvars'],
      unread: ['vars/staging.tfvars'],
    },
    {
      name: 'no samples or fixtures, except beside an example',
      files: {
        'main.tf': rootWith('size'),
        'example.tfvars': sets('size'),
        'template.tfvars': 'size = <your size>\n',
        'test/small.tfvars': sets('size'),
        'examples/big/main.tf': rootWith('size'),
        'examples/big/fixtures.tfvars': sets('size'),
      },
      want: ['examples/big fixtures: examples/big/fixtures.tfvars'],
      unread: ['template.tfvars'],
    },
    {
      name: 'the files that are loaded by name, when they are one of the alternatives',
      files: { 'main.tf': rootWith('stage'), 'terraform.tfvars': sets('stage'), 'prod.tfvars': sets('stage') },
      want: ['. default: terraform.tfvars', '. prod: terraform.tfvars prod.tfvars'],
    },
    { name: "a backend's defaults", files: { 'main.tf': BACKEND + rootWith('a?') }, want: ['. default:'] },
    { name: 'nothing, for variables with no sign of values', files: { 'main.tf': rootWith('a?') }, want: [] },
  ])('are $name', async ({ files, want, unread = [] }) => {
    const project = new Project(files);
    const report = await project.validate({ recursive: true });
    expect(deployed(project, report)).toEqual(want);
    expect(found(project, report)).toEqual([]);
    expect(notChecked(report)).toEqual(unread);
  });

  it('are the same for a root that is named, and use each file at most once, in any layout', async () => {
    const path = fc
      .tuple(
        fc.constantFrom('', 'a/', 'a/envs/', 'vars/', 'vars/dev/', 'vars/prod/'),
        fc.constantFrom('dev', 'prod', 'common', 'a', 'b', 'eu', 'prod-eu'),
      )
      .map(([folder, stem]) => `${folder}${stem}.tfvars`);
    const layout = fc.dictionary(
      path,
      fc.subarray(['x', 'y', 'z']).map((names) => sets(...names)),
      { maxKeys: 8 },
    );
    const property = fc.asyncProperty(layout, async (files) => {
      const project = new Project({ ...files, 'a/main.tf': rootWith('x', 'y?'), 'b/main.tf': rootWith('x?', 'z') });
      const [searched, named] = [await project.validate({ recursive: true }), await project.validate({ paths: ['a'] })];
      const deployments = named.roots[0]?.deployments ?? [];
      expect(searched.roots.find(({ root }) => root === 'a')?.deployments).toEqual(deployments);
      expect(new Set(deployments.map(({ name }) => name)).size).toBe(deployments.length);
      for (const { varFiles } of deployments) expect(new Set(varFiles).size).toBe(varFiles.length);
      const used = searched.roots.flatMap((root) => root.deployments.flatMap(({ varFiles }) => varFiles));
      const unread = notChecked(searched).map((name) => project.path(name));
      expect([...new Set([...used, ...unread])].sort()).toEqual(
        Object.keys(files)
          .map((name) => project.path(name))
          .sort(),
      );
    });
    await fc.assert(property, { seed: 13, numRuns: 25 });
  });
});

const SIZED = `variable "stage" {}
variable "size" {
  type    = number
  default = 1
  validation {
    condition     = var.size < 10
    error_message = "Too big."
  }
}
output "zone" { value = { dev = 1, prod = 2 }[var.stage] }
`;
const [DEV, PROD] = ['stage = "dev"\n', 'stage = "prod"\n'];

describe('under a guess', () => {
  it.each<{ name: string; files: Files; want: string[] }>([
    {
      name: 'a value that breaks its own rule',
      files: { 'prod.tfvars': `${PROD}size = 11` },
      want: ['error prod.tfvars:2 variable-rule-failed'],
    },
    {
      name: 'a value of the wrong type',
      files: { 'prod.tfvars': `${PROD}size = "x"` },
      want: ['error prod.tfvars:2 wrong-type'],
    },
    {
      name: 'a file that does not parse',
      files: { 'prod.tfvars': `${PROD}size = [` },
      want: ['error prod.tfvars:2 syntax-error'],
    },
    {
      name: 'a bad value that no layer replaces',
      files: { 'common.tfvars': 'size = 11', 'prod.tfvars': PROD },
      want: ['error common.tfvars:1 variable-rule-failed'],
    },
    {
      name: 'a bad value that another file could replace',
      files: { 'common.tfvars': 'size = 11', 'prod.tfvars': `${PROD}size = 2` },
      want: ['warning common.tfvars:1 variable-rule-failed'],
    },
    {
      name: 'what follows from a value',
      files: { 'prod.tfvars': 'stage = "live"' },
      want: ['warning main.tf:10 invalid-index'],
    },
    {
      name: 'what fails whatever the values',
      files: {
        'more.tf': 'module "m" { source = "./m" }\noutput "b" { value = module.m.none[0] }',
        'm/main.tf': 'output "none" { value = [] }',
      },
      want: ['error more.tf:2 invalid-index'],
    },
    { name: 'a placeholder', files: { 'prod.tfvars': `${PROD}size = "#{size}#"` }, want: [] },
  ])('the verdict is right for $name', async ({ files, want }) => {
    const project = new Project({ 'main.tf': SIZED, 'dev.tfvars': DEV, ...files });
    expect(found(project, await project.validate())).toEqual(want);
  });

  it('a warning says how to declare the deployment', async () => {
    const [finding] = findingsOf(await new Project({ 'main.tf': SIZED, 'live.tfvars': 'stage = "live"' }).validate());
    expect(finding?.detail).toContain('Declare its deployments in .tfwalk.hcl');
    expect(finding?.variableSets).toEqual(['live']);
  });
});

describe('a variable in a shared file', () => {
  const roots = { 'a/main.tf': rootWith('x'), 'b/main.tf': rootWith('y') };

  it('is undeclared only if no root that uses the file declares it, whichever roots are checked', async () => {
    const project = new Project({ ...roots, 'prod.tfvars': sets('x', 'y', 'z') });
    expect(found(project, await project.validate({ paths: ['a'] }))).toEqual([
      'warning prod.tfvars:3 undeclared-variable-value',
    ]);
  });

  it('may be loaded through links', async () => {
    const project = new Project({ ...roots, 'all.tfvars': sets('x', 'y') });
    for (const root of ['a', 'b']) project.link(`${root}/all.auto.tfvars`, '../all.tfvars');
    const report = await project.validate({ paths: ['a'] });
    expect([found(project, report), deployed(project, report)]).toEqual([[], ['a default: a/all.auto.tfvars']]);
  });
});

describe('flags', () => {
  const files = {
    'main.tf': SIZED,
    'base.tfvars': 'size = 11',
    'envs/dev.tfvars': `${DEV}size = 1`,
    'envs/prod.tfvars': PROD,
  };

  it('lay files over each other, with a deployment for each match of a glob', async () => {
    const project = new Project(files);
    const report = await project.validate({ varFileLayers: ['base.tfvars', 'envs/*.tfvars'] });
    expect(deployed(project, report)).toEqual([
      '. envs/dev.tfvars: base.tfvars envs/dev.tfvars',
      '. envs/prod.tfvars: base.tfvars envs/prod.tfvars',
    ]);
    expect(findingsOf(report).map(({ severity, variableSets }) => [severity, variableSets])).toEqual([
      ['error', ['envs/prod.tfvars']],
    ]);
  });

  it('give each workspace its deployment, with the files that are named after it', async () => {
    const project = new Project({ ...files, 'base.tfvars': '', 'plain/main.tf': '' });
    const report = await project.validate({ recursive: true, workspaces: ['dev', 'prod'], exclude: ['base.tfvars'] });
    expect(deployed(project, report)).toEqual([
      '. dev @dev: envs/dev.tfvars',
      '. prod @prod: envs/prod.tfvars',
      'plain dev @dev:',
      'plain prod @prod:',
    ]);
  });
});

describe('files that no root reads', () => {
  it('are parsed and named, and their values are not shown', async () => {
    const project = new Project({ 'app/main.tf': '', 'vars/prod.tfvars': 'password = "hunter2" "x"\n' });
    const report = await project.validate({ recursive: true });
    expect([found(project, report), notChecked(report)]).toEqual([
      ['error vars/prod.tfvars:1 syntax-error'],
      ['vars/prod.tfvars'],
    ]);
    expect(JSON.stringify(report)).not.toContain('hunter2');
  });

  it('include Stacks files, which get a syntax check and one line', async () => {
    const project = new Project({ 'a.tfcomponent.hcl': 'component "a" {\n', 'b.tfdeploy.hcl': 'deployment "b" {}\n' });
    const report = await project.validate({ recursive: true });
    expect(found(project, report)).toEqual(['error a.tfcomponent.hcl:1 syntax-error']);
    expect(notChecked(report)).toEqual(['a.tfcomponent.hcl and b.tfdeploy.hcl']);
  });

  it('are named when they change, samples and hidden folders included', async () => {
    const changed = { 'app/example.tfvars': sets('a'), '.old/main.tf': '', 'vars/a.tfvars': '[' };
    const project = new Project({ 'app/main.tf': rootWith('a'), 'vars/b.tfvars': '[', ...changed });
    const report = await project.validate({ recursive: true, changedFiles: Object.keys(changed) });
    expect(found(project, report)).toEqual(['error vars/a.tfvars:1 syntax-error']);
    expect(notChecked(report).sort()).toEqual(Object.keys(changed).sort());
  });
});
