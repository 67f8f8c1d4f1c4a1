// HashiCorp's own runner cannot be had, so the expected results follow the language's reference.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { describePlace, noProblems } from '../../src/diagnostics/index.js';
import { loadPolicies, runPolicyTest } from '../../src/policies/index.js';

const text = (path: string, content: string) => ({ path: `/p/${path}`, bytes: Buffer.from(content), isPrivate: false });
const policy = (condition: string, more = '', header = 'resource_policy "thing" "p"') =>
  `${header} {\n  enforce { condition = ${condition} }\n  ${more}\n}\n`;

async function mistakesIn(content: string) {
  const problems = noProblems();
  const policies = await loadPolicies([text('a.policy.hcl', content)], new Map(), problems);
  expect([policies, problems.unchecked.map(({ failed }) => failed)]).toEqual([[], [true]]);
  return problems.diagnostics.map(({ subject, code, detail }) => `${describePlace(subject)} ${code} ${detail}`);
}

async function runTest(policies: string, mocks: string) {
  const problems = noProblems();
  const targets = { at: () => [], byDefault: () => [text('a.policy.hcl', policies)] };
  const results = await runPolicyTest(text('a.policytest.hcl', mocks), targets, problems);
  return {
    statuses: results.map(({ status }) => status),
    findings: problems.diagnostics.map(({ subject, summary }) => `${describePlace(subject)} ${summary}`),
  };
}

describe('a mistake in a policy', () => {
  it.each([
    [policy('core::try(local.sise, true)', 'locals { size = 1 }'), /:2 undeclared-local .*Did you mean "size"/],
    [`input "sizes" { default = [] }\n${policy('input.size')}`, /:3 undeclared-variable .*Did you mean "sizes"/],
    [policy('core::try(core::lenght("a"), 1) == 1'), /:2 unknown-function .*Did you mean "core::length"/],
    [policy('try(attrs.a, true)'), /:2 unknown-function .*Write "core::try"/],
    [policy('core::file("/etc/hostname") == ""'), /:2 unknown-function /],
    [policy('plugin::absent::f()'), /:2 unknown-function /],
    [policy('core::try(core::upper(), true)'), /:2 invalid-function-argument /],
    [policy('atrs.a'), /:2 invalid-reference .*Did you mean "attrs"/],
    [policy('meta.typ == ""'), /:2 unsupported-attribute .*Did you mean "type"/],
    [policy('prior_attrs.a'), /:2 misplaced-reference /],
    [`locals { a = attrs.a }\n${policy('local.a')}`, /:1 invalid-reference /],
    [policy('local.a', 'locals {\na = local.b\nb = core::try(local.c, 1)\nc = local.b\n}'), /:5 cycle "local.b"/],
    [policy('true', 'enforcement_level = "mandatry"'), /:3 invalid-policy-file .*Did you mean "mandatory"/],
    [policy('true', 'operations = ["delet"]'), /:3 invalid-policy-file .*Did you mean "delete"/],
    [policy('true', 'filtre = true'), /:3 unsupported-argument .*Did you mean "filter"/],
    ['resource_policy "thing" "p" {}', /:1 invalid-policy-file .*no "enforce" block/],
    [policy('true') + policy('false'), /:5 duplicate-declaration /],
    ['input "size" { type = number }', /:1 invalid-policy-file .*has no value/],
    ['input "size" {\ntype = number\ndefault = "big"\n}', /:3 invalid-policy-file .*does not suit/],
    [`locals {\n${Array.from({ length: 5001 }, (_, at) => `a${at} = 1\n`).join('')}}`, /:1 limit-exceeded /],
    [policy('1 +'), /:2 syntax-error /],
  ])('is one error on its line: %#', async (content, wanted) => {
    expect(await mistakesIn(content)).toEqual([expect.stringMatching(wanted)]);
  });
});

describe('a condition', () => {
  const UNKNOWN = 'core::gethttprequest("https://example.com").body';
  it.each([
    ['core::try(attrs.absent, "d") == "d" && core::try(attrs.nothing, "d") == null', 'pass'],
    ['core::semverconstraint("5.1.0", "~> 5.0") && !core::semverconstraint("6.0.0", ">= 5, < 6")', 'pass'],
    ['core::semvercmp("1.10.0", "1.9.0") == 1 && core::semvercmp("1.0.0-beta", "1.0.0") == -1', 'pass'],
    ['core::regex_match(attrs.name, "^w.b$") && !core::contains_substring(attrs.name, "x")', 'pass'],
    ['core::valuetostring([1]) == "[\\n  1\\n]" && core::valuetostring(null) == "(null)"', 'pass'],
    ['core::yamldecode("a: 1").a == core::jsondecode("{\\"a\\": 1}").a', 'pass'],
    [`core::try(${UNKNOWN}, "default") == "default"`, 'not-run'],
    [`core::can(${UNKNOWN})`, 'not-run'],
    [`core::try([for each in [${UNKNOWN}] : each.absent], []) != []`, 'not-run'],
    [`core::alltrue([${UNKNOWN} == "", false])`, 'fail'],
    [`${UNKNOWN} == "" || attrs.name == "web"`, 'pass'],
    ['core::timestamp() == ""', 'not-run'],
    ['attrs.name', 'error'],
    ['attrs.absent', 'error'],
  ])('%s gives %s', async (condition, status) => {
    const mock = 'resource "thing" "a" { attrs = { name = "web", nothing = null } }';
    expect((await runTest(policy(condition), mock)).statuses).toEqual([status]);
  });

  it('does not take a limit that a local meets for a missing value', async () => {
    const doubled = Array.from({ length: 30 }, (_, at) => `a${at + 1} = "\${local.a${at}}\${local.a${at}}"`);
    const locals = `locals {\na0 = "x"\n${doubled.join('\n')}\n}`;
    const mock = 'resource "thing" "a" { attrs = {} }';
    expect(await runTest(policy('core::try(local.a30, "") == ""', locals), mock)).toEqual({
      statuses: ['error'],
      findings: [expect.stringMatching(/Limit exceeded/)],
    });
  });
});

it('gives no verdict on a partly unknown value that the whole value would not get', async () => {
  const leaf = fc.constantFrom('"a"', '""', 'null', '1', '[]', '["a"]', '{}', '{ k = "a" }');
  const part = fc.record({ text: leaf, isHidden: fc.boolean() });
  const read = fc.constantFrom(
    'attrs.a',
    'attrs.a.k',
    'attrs.a[0]',
    'attrs.b',
    'attrs.b[0]',
    'attrs.b[1].k',
    'attrs.b[*].k',
    'attrs.c',
  );
  const tried = fc.tuple(read, leaf).map(([first, fallback]) => `core::try(${first}, ${fallback})`);
  const test = fc.oneof(
    fc.tuple(tried, leaf).map(([value, other]) => `${value} == ${other}`),
    read.map((value) => `core::can(${value})`),
    tried.map((value) => `core::try(core::length(${value}) > 0, false)`),
    fc.tuple(tried, leaf).map(([list, item]) => `core::try(core::contains(${list}, ${item}), false)`),
  );
  const condition = fc.oneof(
    test,
    fc.tuple(test, test).map(([a, b]) => `core::alltrue([${a}, !(${b})])`),
  );
  const property = fc.asyncProperty(condition, part, part, part, async (written, ...parts) => {
    const mock = (name: string, [a, b, c]: string[]) =>
      `resource "thing" "${name}" { attrs = { a = ${a}, b = [${b}, ${c}] } }\n`;
    const whole = mock(
      'whole',
      parts.map((each) => each.text),
    );
    const partly = mock(
      'partly',
      parts.map((each) => (each.isHidden ? 'core::gethttprequest("")' : each.text)),
    );
    const { statuses } = await runTest(policy(written), whole + partly);
    expect([statuses[0], 'not-run']).toContain(statuses[1]);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

describe('a test file', () => {
  it('holds each mock to its expectation', async () => {
    const mocks = `resource "thing" "good" { attrs = { size = 1 } }
resource "thing" "bad" { attrs = { size = 9 } }
resource "thing" "wrongly_expected" {
  attrs          = { size = 1 }
  expect_failure = true
}
resource "thing" "expected" {
  attrs          = { size = 9 }
  expect_failure = true
}
resource "thing" "allowed" {
  attrs = { size = 9 }
  inputs { most = 10 }
}
`;
    expect(await runTest(`input "most" { default = 5 }\n${policy('attrs.size <= input.most')}`, mocks)).toEqual({
      statuses: ['pass', 'fail', 'fail', 'pass', 'pass'],
      findings: ['a.policytest.hcl:2 Policy "p" failed', 'a.policytest.hcl:3 Missing expected failure'],
    });
  });

  it('lets policies find its other mocks, and mocks read each other', async () => {
    const finds = policy(
      'core::getresources("part", { of = attrs.id })[0].key == core::getdatasource("key", { name = "k" }).id',
    );
    const mocks = `resource "part" "a" {
  skip  = true
  attrs = { of = thing.a.attrs.id, key = data.key.k.id }
}
resource "thing" "a" { attrs = { id = local.id } }
data "key" "k" { attrs = { name = "k", id = "key-1" } }
locals { id = "thing-1" }
`;
    expect(await runTest(finds, mocks)).toEqual({ statuses: ['pass'], findings: [] });
  });

  it('tells the operation from the values that a mock has', async () => {
    const mocks = `resource "thing" "new" { attrs = { a = 1 } }
resource "thing" "edited" {
  attrs       = { a = 1 }
  prior_attrs = { a = 2 }
}
resource "thing" "gone" { prior_attrs = { a = 2 } }
`;
    const { statuses } = await runTest(policy('prior_attrs.a == 1', 'operations = ["delete"]'), mocks);
    expect(statuses).toEqual(['pass', 'pass', 'fail']);
  });

  it('mocks modules and providers', async () => {
    const policies =
      policy('meta.version == "1.0.0"', '', 'module_policy "team/*/aws" "m"') +
      policy('attrs.region == "eu"', 'filter = meta.alias == null', 'provider_policy "aws" "p"');
    const mocks = `module "team/vpc/aws" "old" { meta = { version = "0.9.0" } }
module "other/vpc/aws" "old" { meta = { version = "0.9.0" } }
provider "aws" "far" { attrs = { region = "us" } }
`;
    expect((await runTest(policies, mocks)).statuses).toEqual(['fail', 'pass', 'fail']);
  });

  it.each([
    ['policytest { targets = ["b.policy.hcl"] }', 'Test target not found'],
    ['inputs { absent = 1 }', 'Value for undeclared policy input'],
    ['locals { a = thing.b.id }\nresource "thing" "b" { attrs = { id = local.a } }', 'Cycle'],
  ])('passes nothing with the mistake %s', async (mistake, title) => {
    const { statuses, findings } = await runTest(policy('true'), `${mistake}\nresource "thing" "a" { attrs = {} }`);
    expect([new Set(statuses), findings]).toEqual([new Set(['error']), [`a.policytest.hcl:1 ${title}`]]);
  });
});
