import { expect, it } from 'vitest';
import { check } from './check.js';

const KEYS = 300;
const DATA = Array.from({ length: KEYS }, (_, at) => `k${at}: v${at}\n`).join('');
/** About 100,000 steps, so that doing it for each key passes the limit on work. */
const costly = (map: string) => `{ for k, v in ${map} : k => [for i in range(400) : v][0] }`;
const LOCALS = 'locals { data = yamldecode(file("data.yaml")) }\n';
const expecting = (value: string, key: string) => `lifecycle {
    precondition {
      condition     = ${value} == "v\${substr(${key}, 1, -1)}" && ${key} != "k7"
      error_message = "Reached \${${key}}."
    }
  }`;

it.each([
  {
    name: 'instance of a resource',
    files: {
      'main.tf': `${LOCALS}resource "terraform_data" "a" {
  for_each = local.data
  ${expecting(`${costly('yamldecode(file("data.yaml"))')}[each.key]`, 'each.key')}
}`,
    },
    want: 'terraform_data.a["k7"]',
  },
  {
    name: 'instance of a module',
    files: {
      'main.tf': `${LOCALS}module "m" {\n  source = "./m"\n  for_each = local.data\n  key = each.key\n  all = local.data\n}`,
      'm/main.tf': `variable "key" {}
variable "all" { type = map(string) }
resource "terraform_data" "a" {
  ${expecting(`${costly('var.all')}[var.key]`, 'var.key')}
}`,
    },
    want: 'module.m["k7"].terraform_data.a',
  },
])('works out once what is the same for each $name', async ({ files, want }) => {
  const { findings, unchecked } = await check({ ...files, 'data.yaml': DATA });
  expect(findings).toMatchObject([{ detail: 'Reached k7.', instances: [want] }]);
  expect(unchecked).toEqual([]);
});

it('works out again what differs between instances', async () => {
  const main = `resource "terraform_data" "a" {
  count = 3
  lifecycle {
    precondition {
      condition     = sum([for i in range(100) : try([1, 1][count.index], 0)]) == 100
      error_message = "Past the end."
    }
  }
}`;
  expect((await check({ 'main.tf': main })).findings).toMatchObject([{ instances: ['terraform_data.a[2]'] }]);
});

it('follows a chain of provider functions to its end', async () => {
  const link = (at: number) => `  v${at + 1} = provider::terraform::decode_tfvars("n = \${local.v${at} + 1}").n\n`;
  const main = `terraform {
  required_providers { terraform = { source = "terraform.io/builtin/terraform" } }
}
locals {
  v0 = 0
${Array.from({ length: 50 }, (_, at) => link(at)).join('')}}
output "o" { value = ["only"][local.v50] }
`;
  const { findings } = await check({ 'main.tf': main });
  expect(findings).toMatchObject([{ code: 'invalid-index', snippet: { values: [{ statement: 'is 50' }] } }]);
});
