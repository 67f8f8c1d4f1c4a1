import { describe, expect, it } from 'vitest';
import { compare } from './compare.js';

/** `var.name` and `var.list` have no value here, and `terraform_data.source.id` is in the state. */
function triggeredBy(expression: string): string {
  return `
variable "name" { type = string }
variable "list" { type = list(object({ id = string, port = number })) }

resource "terraform_data" "source" {}
resource "terraform_data" "other" {}

resource "terraform_data" "a" {
  triggers_replace = ${expression}
}
`;
}

const REPLACED = ['replace terraform_data.a (triggers_replace)'];
const IN_DOUBT = ['unknown, at worst replace terraform_data.a'];

describe('unknowns', () => {
  it.each([
    ['"${var.name}-a"', '"${"${var.name}-"}a"'],
    ['"${var.name}-a"', 'format("%s-%s", var.name, "a")'],
    ['"a/${terraform_data.source.id}"', 'join("/", ["a", terraform_data.source.id])'],
    ['terraform_data.source.id', 'try(terraform_data.source.id, "none")'],
    ['terraform_data.source.id', 'one(terraform_data.source[*].id)'],
    ['lower(var.name)', 'try(lower(var.name), "none")'],
    ['upper(var.name)', 'lookup({ key = upper(var.name) }, "key")'],
    ['var.name == "a" ? 1 : [][0]', '(var.name == "a") ? (1) : [][0]'],
    ['[for x in var.list : x.id if x.port > 1]', '[for item in var.list : item["id"] if item.port > 1]'],
    ['var.list[*].id', 'var.list.*.id'],
    ['{ (var.name) = 1 }', '{ "${var.name}" = 1 }'],
    ['merge(var.list...)', '(merge(var.list...))'],
    ['[timestamp(), plantimestamp()]', '([timestamp(), plantimestamp()])'],
  ])('are the same in %s and %s', async (before, after) => {
    expect((await compare(triggeredBy(before), triggeredBy(after))).changes).toEqual([]);
  });

  it.each([
    ['"${var.name}-a"', '"${var.name}-b"'],
    ['"${var.name}"', '"${var.name}-b"'],
    ['jsonencode({ a = var.name })', 'jsonencode({ a = var.name, b = 1 })'],
    ['terraform_data.source.id', 'terraform_data.other.id'],
    ['[var.name]', '[var.name, "a"]'],
  ])('differ in %s and %s', async (before, after) => {
    expect((await compare(triggeredBy(before), triggeredBy(after))).changes).toEqual(REPLACED);
  });

  it.each([
    ['"a"', 'var.name'],
    ['var.name', 'lower(var.name)'],
    ['var.name == "a" ? 1 : 2', 'var.name == "a" ? 1 : 3'],
    ['try(var.list[0].id, "a")', 'try(var.list[0].id, "b")'],
    ['var.list[*].id', 'var.list[*].port'],
    ['[for x in var.list : x.port + 1]', '[for x in var.list : x.port + 2]'],
    ['[for x in var.list : [for y in var.list : x]]', '[for x in var.list : [for y in var.list : y]]'],
  ])('may differ in %s and %s', async (before, after) => {
    expect((await compare(triggeredBy(before), triggeredBy(after))).changes).toEqual(IN_DOUBT);
  });

  it('pass a doubt on to what reads the object', async () => {
    const reader = 'resource "terraform_data" "b" { input = terraform_data.a.id }\n';
    const { changes } = await compare(triggeredBy('"a"') + reader, triggeredBy('var.name') + reader);
    expect(changes).toEqual([...IN_DOUBT, 'unknown, at worst update terraform_data.b']);
  });

  it('are compared at the end of a long chain that doubles at each link', async () => {
    const links = Array.from({ length: 5000 }, (_, at) => `  a${at + 1} = "\${lower(local.a${at})}\${local.a${at}}"\n`);
    const chain = `locals {\n  a0 = var.name\n${links.join('')}}\n`;
    const { changes } = await compare(triggeredBy('local.a5000') + chain, triggeredBy('(local.a5000)') + chain);
    expect(changes).toEqual([]);
  });
});

it('predicts nothing for a unit whose source cannot be had', async () => {
  const unit = (name: string): Record<string, string> => ({
    'terragrunt.hcl': `terraform {\n  source = "s3::https://example.com/m.zip"\n}\ninputs = { name = "${name}" }\n`,
  });
  const { project } = await compare(unit('a'), unit('b'));
  const [root] = (await project.validate({ compare: 'HEAD' })).roots;
  expect([root.changes, root.unchecked.map(({ what }) => what).sort()]).toEqual([
    undefined,
    ['The module of this unit', 'What the change does'],
  ]);
});

describe('a default that may fill in an unknown', () => {
  const files = (fallback: string): Record<string, string> => ({
    'main.tf': `
variable "given" { type = any }
variable "own" { type = object({ a = optional(string, "${fallback}"), b = optional(string, "b") }) }

module "m" {
  source = "./m"
  one    = var.given
  many   = var.given
  text   = try(var.given.text, null)
}

resource "terraform_data" "a" { triggers_replace = var.own.a }
resource "terraform_data" "b" { triggers_replace = var.own.b }
`,
    'm/main.tf': `
variable "one" { type = object({ a = optional(string, "${fallback}"), b = optional(string, "b") }) }
variable "many" { type = map(object({ a = optional(string, "${fallback}") })) }
variable "text" {
  default  = "${fallback}"
  nullable = false
}

resource "terraform_data" "a" { triggers_replace = var.one.a }
resource "terraform_data" "b" { triggers_replace = var.one.b }
resource "terraform_data" "many" { triggers_replace = var.many["key"].a }
resource "terraform_data" "text" { triggers_replace = var.text }
`,
  });

  it('leaves a doubt on what reads it when it changes', async () => {
    const { changes } = await compare(files('old'), files('new'));
    expect(changes.map((change) => change.replace('unknown, at worst replace ', '')).sort()).toEqual([
      'module.m.terraform_data.a',
      'module.m.terraform_data.many',
      'module.m.terraform_data.text',
      'terraform_data.a',
    ]);
  });

  it('makes no difference to an attribute that has none', async () => {
    const typed = (attributes: string): string =>
      `variable "own" { type = object({ ${attributes} }) }\n${triggeredBy('var.own.a')}`;
    expect((await compare(typed('a = string'), typed('a = string, b = optional(number, 1)'))).changes).toEqual([]);
  });
});

describe('what cannot be told', () => {
  const absentCalls = (name: string): string => `
module "one" {
  source = "./absent"
  size   = local.size
  peer   = module.each["a"].id
}
module "each" {
  source   = "./absent"
  for_each = { a = local.size }
  size     = each.value
  peer     = module.one.id
}
module "same" {
  source = "./absent"
  name   = ${name}
}
`;
  const counted = (count: string, input = '1'): string => `
variable "size" { type = number }

resource "terraform_data" "a" {
  count = ${count}
  input = ${input}
}
`;

  it.each([
    { name: 'the same unknown count', base: counted('var.size'), head: counted('(var.size)'), want: [] },
    {
      name: 'another unknown count',
      base: counted('var.size'),
      head: counted('var.size - 1'),
      want: ['unknown, at worst destroy terraform_data.a[*]'],
    },
    {
      name: 'an argument under an unknown count',
      base: counted('var.size'),
      head: counted('var.size', '2'),
      want: ['unknown, at worst update terraform_data.a[*]'],
    },
    {
      name: 'a count that is no longer known',
      base: counted('1'),
      head: counted('var.size'),
      want: ['unknown, at worst create terraform_data.a[*]', 'unknown, at worst destroy terraform_data.a[0]'],
    },
    {
      name: 'a base that does not parse',
      base: 'resource "terraform_data" "a" {\n  input = = 1\n}\n',
      head: 'resource "terraform_data" "a" {\n  input = 1\n}\n',
      want: ['unknown, at worst replace terraform_data.a'],
    },
    {
      name: 'a head that does not parse',
      base: 'resource "terraform_data" "a" {\n  input = 1\n}\n',
      head: 'resource "terraform_data" "a" {\n  input = = 1\n}\n',
      want: [],
    },
    {
      name: 'a provider that cannot be had',
      base: 'resource "acme_box" "a" { size = 1 }\nresource "acme_box" "b" { size = 1 }\nresource "acme_box" "c" {}\n',
      head: 'resource "acme_box" "a" { size = (1) }\nresource "acme_box" "b" { size = 2 }\n',
      want: ['unknown, at worst replace acme_box.b', 'destroy acme_box.c'],
    },
    {
      name: 'an output of a module that cannot be loaded',
      base: `module "m" { source = "./absent" }\n${counted('1', 'module.m.id')}`,
      head: `module "m" { source = "./absent" }\n${counted('1', '(module.m.id)')}`,
      want: [],
    },
    {
      name: 'a value that has an error on both sides',
      base: `locals { a = [][0] }\n${counted('1', '{ a = "a${local.a}" }')}`,
      head: `locals { a = [][1] }\n${counted('1', '{ a = "a${local.a}" }')}`,
      want: ['unknown, at worst update terraform_data.a[0]'],
    },
    {
      name: 'the values that go to modules that cannot be loaded',
      base: `locals { size = 1 }\n${absentCalls('"a"')}`,
      head: `locals { size = 2 }\n${absentCalls('lower("A")')}`,
      want: ['unknown, at worst destroy module.each', 'unknown, at worst destroy module.one'],
    },
    {
      name: 'a module that cannot be loaded',
      base: 'module "a" { source = "./absent" }\nmodule "b" { source = "./absent" }\n',
      head: 'module "a" { source = "./absent" }\nmodule "b" { source = "./missing" }\n',
      want: ['unknown, at worst destroy module.b'],
    },
  ])('with $name', async ({ base, head, want }) => {
    expect((await compare(base, head)).changes).toEqual(want);
  });
});

describe('code that fails on both sides', () => {
  const FAILING = {
    'a local': 'locals { a = [][var.list[0]] }\nresource "terraform_data" "a" { input = local.a }',
    'an argument': 'resource "terraform_data" "a" { input = [][var.list[0]] }',
    'an undeclared reference': 'resource "terraform_data" "a" { input = [var.absent, var.list] }',
    'a precondition': `resource "terraform_data" "a" {
  input = var.list
  lifecycle {
    precondition {
      condition     = length(var.list) > 3
      error_message = "Too short."
    }
  }
}`,
    'a count': `resource "terraform_data" "each" { count = [][var.list[0]] }
resource "terraform_data" "a" { input = terraform_data.each[*].id }`,
    "a module's argument": `module "m" {
  source = "./m"
  given  = [][var.list[0]]
}
resource "terraform_data" "a" { input = module.m.given }`,
    "a module's output": `module "m" {
  source = "./m"
  given  = var.list
}
resource "terraform_data" "a" { input = module.m.failing }`,
  };
  const MODULE = `variable "given" {}
output "given" { value = var.given }
output "failing" { value = [][var.given[0]] }
`;
  const files = (code: string, list: string) => ({
    'main.tf': `variable "list" { default = ${list} }\n${code}\nresource "terraform_data" "b" { input = terraform_data.a.id }\n`,
    'm/main.tf': MODULE,
  });

  it.each(Object.entries(FAILING))('is no change in %s that only moves', async (_, code) => {
    expect((await compare(files(code, '[1]'), files(`\n${code}`, '[1]'))).changes).toEqual([]);
  });

  it.each(Object.entries(FAILING))('is in doubt in %s that reads another value', async (name, code) => {
    const { changes } = await compare(files(code, '[1]'), files(code, '[2]'));
    // A failing argument casts doubt on itself alone.
    const fails = name === 'a precondition';
    expect(changes).toEqual(
      fails
        ? [...IN_DOUBT, 'unknown, at worst update terraform_data.b']
        : ['unknown, at worst update terraform_data.a'],
    );
  });

  it('is no change in the call of an absent module that gets other line endings', async () => {
    const call = 'module "a" {\n  source = "./absent"\n  list = [\n    1,\n  ]\n}\n';
    expect((await compare(call.replaceAll('\n', '\r\n'), call)).changes).toEqual([]);
  });

  it('does not fix the outputs of a module that an absent one reads too early', async () => {
    const main = `module "absent" {
  source = "./absent"
  all    = module.m
}
resource "terraform_data" "a" { input = [for each in module.m : each.given] }
`;
    const call = 'module "m" {\n  source = "./m"\n  count  = 1\n  given  = [1, 2, 3, 4]\n}\n';
    const [base, head] = [main + call, call + main].map((text) => ({ 'main.tf': text, 'm/main.tf': MODULE }));
    expect((await compare(base!, head!)).changes).toEqual([]);
  });
});
