import { describe, expect, it } from 'vitest';
import type { Options } from '../../src/options/index.js';
import { check as checkWith } from '../evaluate/check.js';
import type { Files } from '../support/project.js';

const { TF_CLI_CONFIG_FILE } = process.env;
if (TF_CLI_CONFIG_FILE === undefined) throw new Error('Set TF_CLI_CONFIG_FILE');

const DEPLOYED = { 'terraform.tfvars': '' };
const check = (files: Files, options: Options = {}) => checkWith(files, options, { TF_CLI_CONFIG_FILE });

describe('a default provider configuration that nothing sets', () => {
  const GROUP = 'resource "azurerm_resource_group" "a" {\n  name     = "a"\n  location = "westeurope"\n}\n';
  const TWO = GROUP + GROUP.replaceAll('"a"', '"b"');
  const ALIASED = 'provider "azurerm" {\n  alias = "live"\n  features {}\n}\n';

  it.each([
    { name: 'only an aliased block', providers: ALIASED, want: ['error main.tf:1'] },
    { name: 'an empty block', providers: 'provider "azurerm" {}', want: ['error providers.tf:1'] },
    { name: 'no block, which a pipeline may write', providers: '', want: ['warning main.tf:1'] },
    { name: 'a block with the settings', providers: 'provider "azurerm" {\n  features {}\n}', want: [] },
  ])('is told once with $name', async ({ providers, want }) => {
    const { lines } = await check({ 'main.tf': TWO, 'providers.tf': providers, ...DEPLOYED });
    expect(lines).toEqual(want.map((place) => `${place} Invalid provider configuration`));
  });

  it('is no mistake where the environment can give all settings', async () => {
    expect((await check({ 'main.tf': 'resource "aws_eip" "a" {}', ...DEPLOYED })).lines).toEqual([]);
  });

  it('is no mistake in a folder that may be there to be called', async () => {
    expect((await check({ 'main.tf': `${GROUP}variable "name" {}` })).lines).toEqual([]);
  });
});

describe("a provider's plan", () => {
  const volume = (type: string, more = '') => `variable "given" {}
resource "aws_ebs_volume" "v" {
  availability_zone = "eu-west-1a"
  size              = 10
  type              = ${type}
  iops              = 3000
  ${more}
}
`;

  it('proves nothing of an argument that is unknown, or of an object that is not created', async () => {
    const { lines, unchecked } = await check(
      {
        'known/main.tf': volume('"gp2"'),
        'unknown/main.tf': volume('var.given'),
        'uncounted/main.tf': volume('"gp2"', 'count = var.given'),
        'imported/main.tf': `${volume('"gp2"')}import {\n  to = aws_ebs_volume.v\n  id = "vol-1"\n}\n`,
      },
      { paths: ['known', 'unknown', 'uncounted', 'imported'] },
    );
    expect(lines).toEqual(["error known/main.tf:2 'iops' must not be set when 'type' is 'gp2'"]);
    expect(unchecked.filter(({ failed }) => failed)).toEqual([]);
  });

  it('leaves null what a cloud may fill in only where the state is empty', async () => {
    const main = 'resource "aws_sns_topic" "a" {}\noutput "o" { value = upper(aws_sns_topic.a.display_name) }\n';
    expect((await check({ 'main.tf': main })).lines).toEqual([]);
    expect((await check({ 'main.tf': main }, { emptyState: true })).lines).toEqual([
      'error main.tf:2 Invalid function argument',
    ]);
  });
});

// Terraform 1.15.5 gives these two errors. It is no recorded case, since a plan with google hangs with no proxy to refuse it.
it("knows a service account's address before it exists, but not its id", async () => {
  const main = `provider "google" { project = "harbour-demo" }
resource "google_service_account" "a" { account_id = "crane-control" }
resource "terraform_data" "late" { for_each = toset([google_service_account.a.unique_id]) }
resource "terraform_data" "early" { for_each = toset([google_service_account.a.email, google_service_account.a.member]) }
output "o" { value = terraform_data.early["serviceAccount:crane-control@harbour-demo.iam.gserviceaccount.com"].id }
output "missing" { value = terraform_data.early["crane-control"].id }
`;
  expect((await check({ 'main.tf': main }, { emptyState: true })).lines).toEqual([
    'error main.tf:3 Invalid for_each argument',
    'error main.tf:6 Invalid index',
  ]);
});
