import { describe, expect, it } from 'vitest';
import { findingsOf, Project, rootsOf, type Files } from '../support/project.js';
import { call, found } from './layouts.js';

const S3 = 'backend "s3" {\nbucket = "b"\nkey = "net"\n}';
const writer = (backend: string): string => `terraform {\n${backend}\n}\noutput "id" { value = 1 }\n`;
const reader = (backend: string, config: string, expression = 'local.net.name', more = ''): string =>
  `output "a" { value = ${expression} }
locals { net = data.terraform_remote_state.net.outputs }
data "terraform_remote_state" "net" {
  backend = "${backend}"
  config  = { ${config} }
  ${more}
}\n`;
const NET = 'bucket = "b", key = "net"';

describe('an output that another root lacks', () => {
  it.each([
    { backend: S3, read: reader('s3', NET) },
    {
      backend: 'backend "gcs" {\nbucket = "b"\nprefix = "net/"\n}',
      read: reader('gcs', 'bucket = "b", prefix = "net"'),
    },
    {
      backend: 'backend "azurerm" {\nstorage_account_name = "s"\ncontainer_name = "c"\nkey = "k"\n}',
      read: reader('azurerm', 'storage_account_name = "s", container_name = "c", key = lower("K")'),
    },
    {
      backend: 'cloud {\norganization = "o"\nworkspaces { name = "net" }\n}',
      read: reader('remote', 'organization = "o", workspaces = { name = "net" }'),
    },
    { backend: '', read: reader('local', 'path = "../net/terraform.tfstate"') },
  ])('is an error for $backend', async ({ backend, read }) => {
    const project = new Project({ 'net/main.tf': writer(backend), 'app/main.tf': read });
    const report = await project.validate({ paths: ['app'] });
    expect(found(project, report)).toEqual(['error app/main.tf:1 unsupported-attribute']);
    expect(findingsOf(report)[0]?.detail).toContain('the state of "net"');
  });

  it('is found in a called module', async () => {
    const project = new Project({
      'net/main.tf': writer(S3),
      'app/main.tf': call('./m'),
      'app/m/main.tf': reader('s3', NET),
    });
    expect(found(project, await project.validate({ recursive: true }))).toEqual([
      'error app/m/main.tf:1 unsupported-attribute',
    ]);
  });

  it.each<{ name: string; files: Files }>([
    { name: 'it has the output', files: { 'app/main.tf': reader('s3', NET, 'local.net.id.any') } },
    { name: 'the reader has a fallback', files: { 'app/main.tf': reader('s3', NET, 'try(local.net.name, 1)') } },
    {
      name: 'the reader has a default',
      files: { 'app/main.tf': reader('s3', NET, undefined, 'defaults = { name = 1 }') },
    },
    { name: 'the bucket is another', files: { 'app/main.tf': reader('s3', 'bucket = "c", key = "net"') } },
    {
      name: 'the key is not known',
      files: { 'app/main.tf': `${reader('s3', 'bucket = "b", key = var.k')}variable "k" {}` },
    },
    { name: 'the backend is partial', files: { 'net/main.tf': writer('backend "s3" { key = "net" }') } },
    { name: 'two roots write the state', files: { 'old/main.tf': writer(S3) } },
    { name: 'the writer does not parse', files: { 'net/more.tf': 'output "name" {{' } },
    { name: 'the writer has generated files', files: { 'net/outputs.tf.j2': '' } },
  ])('is not claimed when $name', async ({ files }) => {
    const project = new Project({ 'net/main.tf': writer(S3), 'app/main.tf': reader('s3', NET), ...files });
    expect(found(project, await project.validate({ paths: ['app'] }))).toEqual([]);
  });

  it('is found by a change that removes it, though the reader passed before', async () => {
    const project = Project.committed({
      'net/main.tf': writer(S3),
      'net/outputs.tf': 'output "name" { value = 1 }',
      'app/main.tf': reader('s3', NET),
      'other/main.tf': reader('s3', 'bucket = "b", key = "other"'),
    });
    expect(found(project, await project.validate({ recursive: true }))).toEqual([]);
    project.write({ 'net/outputs.tf': '' });
    const report = await project.validate({ recursive: true, changedSince: 'HEAD' });
    expect([rootsOf(report), found(project, report)]).toEqual([
      ['app', 'net'],
      ['error app/main.tf:1 unsupported-attribute'],
    ]);
  });
});
