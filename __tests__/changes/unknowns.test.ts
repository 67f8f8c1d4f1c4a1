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

describe('what cannot be told', () => {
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
      want: ['unknown, at worst replace terraform_data.a[*]', 'unknown, at worst destroy terraform_data.a[0]'],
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
      want: ['unknown, at worst destroy terraform_data.a'],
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
      name: 'a module that cannot be loaded',
      base: 'module "a" { source = "./absent" }\nmodule "b" { source = "./absent" }\n',
      head: 'module "a" { source = "./absent" }\nmodule "b" { source = "./missing" }\n',
      want: ['unknown, at worst destroy module.b'],
    },
  ])('with $name', async ({ base, head, want }) => {
    expect((await compare(base, head)).changes).toEqual(want);
  });
});
