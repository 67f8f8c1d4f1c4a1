import { describe, expect, it } from 'vitest';
import { check } from './check.js';

const DEPLOYED = { 'terraform.tfvars': '' };
const SHIPPED = { offline: true, ignore: ['provider-offline'] };

describe('a call that no walk reaches', () => {
  const inLoop = (list: string, call: string) => ({ 'main.tf': `locals {\n  a = [for x in ${list} : ${call}]\n}\n` });

  it.each([
    { call: 'contains(["a"])', want: ['warning main.tf:2 Not enough function arguments'] },
    { call: 'upper(x, x)', want: ['warning main.tf:2 Too many function arguments'] },
    { call: 'uper(x)', want: ['warning main.tf:2 Call to unknown function'] },
    { call: 'try(uper(x), x)', want: [] },
    { call: 'contains(x...)', want: [] },
  ])('is judged in an empty loop: $call', async ({ call, want }) => {
    expect((await check(inLoop('[]', call))).lines).toEqual(want);
  });

  it('is one error once a deployment reaches it', async () => {
    const files = { ...inLoop('var.list', 'upper()'), 'variables.tf': 'variable "list" {}' };
    const sets = { 'a.tfvars': 'list = []', 'b.tfvars': 'list = ["x"]' };
    const { lines, findings } = await check({ ...files, ...sets }, { varFiles: ['*.tfvars'] });
    expect(lines).toEqual(['error main.tf:2 Not enough function arguments']);
    expect(findings[0].variableSets).toEqual(['b.tfvars']);
  });
});

describe('a block that may have no instances', () => {
  const main = `variable "on" { type = bool }
locals { name = { text = "a" } }
resource "aws_security_group" "web" {
  dynamic "ingress" {
    for_each = var.on ? [1] : []
    content {
      description = local.name
      from_port   = 443
      to_port     = 443
      protocol    = "tcp"
    }
  }
}
`;

  it.each([
    { name: 'a warning while that is unknown', files: {}, want: ['warning'] },
    { name: 'an error when it has some', files: { 'terraform.tfvars': 'on = true' }, want: ['error'] },
    { name: 'nothing when it has none', files: { 'terraform.tfvars': 'on = false' }, want: [] },
  ])('makes a wrong value $name', async ({ files, want }) => {
    const { lines } = await check({ 'main.tf': main, ...files }, SHIPPED);
    expect(lines).toEqual(want.map((severity) => `${severity} main.tf:7 Incorrect attribute value type`));
  });
});

describe('the results of a conditional', () => {
  const choosing = (whenTrue: string) => ({
    'main.tf': `variable "pick" { default = false }
variable "other" {}
resource "aws_eip" "a" { count = 1 }
output "o" { value = var.pick ? ${whenTrue} : "dhcp" }
`,
    ...DEPLOYED,
  });

  it('clash when no unknown could make them agree', async () => {
    const { lines } = await check(choosing('aws_eip.a[*].domain'), SHIPPED);
    expect(lines).toEqual(['error main.tf:4 Inconsistent conditional result types']);
  });

  it('do not clash when an unknown may have the right type', async () => {
    expect((await check(choosing('var.other'), SHIPPED)).lines).toEqual([]);
  });
});

it('does not guess where Terraform is started', async () => {
  const main = 'output "o" { value = file("${path.cwd}/notes/hello.txt") }';
  expect((await check({ 'main.tf': main, ...DEPLOYED })).lines).toEqual([]);
});

it('leaves a run incomplete, and the code valid, past the limit on work', async () => {
  const main = `locals {
  text = format("%1000000s", "")
  all  = [for i in range(1000) : "\${i}\${local.text}" == ""]
}
`;
  const { lines, unchecked } = await check({ 'main.tf': main });
  expect(lines).toEqual(['warning main.tf:3 Limit exceeded']);
  expect(unchecked).toMatchObject([{ what: 'The value of this expression', failed: true }]);
});

it('names each deprecated output that a value holds', async () => {
  const output = (name: string) => `output "${name}" {\n  value      = 1\n  deprecated = "Use no ${name}."\n}\n`;
  const main = `module "m" { source = "./m" }
output "parts" { value = { a = module.m.a, b = module.m.b } }
output "sum" { value = module.m.a + module.m.b }
`;
  const { findings } = await check({ 'main.tf': main, 'm/main.tf': output('a') + output('b') });
  expect(findings.map(({ location, detail }) => `${location.start.line}:${location.start.column} ${detail}`)).toEqual([
    '2:32 Output a is deprecated. Use no a.',
    '2:48 Output b is deprecated. Use no b.',
    '3:24 Output a is deprecated. Use no a.',
    '3:24 Output b is deprecated. Use no b.',
  ]);
});

describe('a workspace with no settings', () => {
  const files = {
    'main.tf': `locals {
  environment = trimprefix(terraform.workspace, "shop-")
  accounts    = { live = { size = 1, zone = "a" } }
}

output "size" { value = local.accounts[local.environment].size }
output "kind" { value = lookup(local.accounts, local.environment).kind }
output "tier" { value = local.accounts["\${local.environment}"].tier }
`,
    ...DEPLOYED,
  };

  it('is one finding', async () => {
    const { lines, related } = await check(files, { workspace: 'shop-lvie' });
    expect(lines).toEqual(['error main.tf:6 Invalid index']);
    expect(related).toEqual([7, 8].map((line) => `main.tf:${line} This lookup fails too, as one of 3`));
  });

  it('is not confused with settings that a right one lacks', async () => {
    const { lines } = await check(files, { workspace: 'shop-live' });
    expect(lines).toEqual([7, 8].map((line) => `error main.tf:${line} Unsupported attribute`));
  });
});

describe('a folder that is checked alone as a module', () => {
  const main = `variable "password" { sensitive = true }
variable "token" { ephemeral = true }
output "password" { value = var.password }
output "token" {
  value     = var.token
  ephemeral = true
}
`;

  it('may give its caller sensitive and ephemeral values', async () => {
    expect((await check({ 'modules/a/main.tf': main }, { recursive: true })).lines).toEqual([]);
  });

  it('may not when it is named as a root', async () => {
    expect((await check({ 'main.tf': main })).lines).toEqual([
      'error main.tf:3 Output refers to sensitive values',
      'error main.tf:4 Ephemeral output not allowed',
    ]);
  });
});

it('says offline that providers did not plan, and takes no guess at what they would have computed', async () => {
  const main = `resource "aws_acm_certificate" "c" { domain_name = "example.com" }
resource "terraform_data" "early" {
  for_each = { for option in aws_acm_certificate.c.domain_validation_options : option.domain_name => option }
}
resource "terraform_data" "late" {
  for_each = toset([aws_acm_certificate.c.arn])
}
`;
  const { lines, unchecked } = await check({ 'main.tf': main }, SHIPPED);
  expect(lines).toEqual(['warning main.tf:6 Invalid for_each argument']);
  expect(unchecked).toContainEqual(
    expect.objectContaining({ what: expect.stringContaining('while it plans'), failed: false }),
  );
});

it('tells which inputs were read and stayed unknown', async () => {
  const main = `variable "given" {}
variable "defaulted" { default = 1 }
variable "open" {}
variable "unread" {}
variable "switched_off" {}
resource "terraform_data" "off" {
  count = 0
  input = var.switched_off
}
output "o" { value = [var.given, var.defaulted, var.open, terraform.workspace] }
`;
  const files = { 'main.tf': main, 'terraform.tfvars': 'given = 1' };
  const deploymentsOf = async (workspace?: string) => (await check(files, { workspace })).report.roots[0].deployments;
  expect(await deploymentsOf()).toMatchObject([{ unknownVariables: ['open'], readsUnknownWorkspace: true }]);
  expect(await deploymentsOf('live')).toMatchObject([{ unknownVariables: ['open'], readsUnknownWorkspace: false }]);
});
