import { describe, expect, it } from 'vitest';
import { textOf, type Diagnostics } from '../../src/diagnostics/index.js';
import {
  bodySchema,
  isEmptyBody,
  overrideBody,
  readAttributes,
  readBody,
  readPartialBody,
  writtenAsBlock,
} from '../../src/hcl/index.js';
import type { Body, BodySchema, Content, NativeBody } from '../../src/hcl/index.js';
import { applied, parse, placeAndSummary } from './harness.js';

const SCHEMA = bodySchema({
  required: ['name'],
  optional: ['tags', 'inputs'],
  blocks: { rule: [], dynamic: ['type'] },
});

/** The body of the only block in `source`. */
function native(source: string): Body {
  return (parse(source).body as NativeBody).blocks[0].body;
}

function json(source: string): Body {
  return parse(source, 'main.tf.json').body;
}

function problemsOf(body: Body, schema: BodySchema = SCHEMA): Diagnostics {
  const diagnostics: Diagnostics = [];
  readBody(body, schema, diagnostics);
  return diagnostics;
}

function summarize({ attributes, blocks }: Content): string[] {
  return [
    ...[...attributes.values()].map(({ name, expression }) => `${name}=${textOf(expression.range)}`),
    ...blocks.map(({ type, labels }) => [type, ...labels].join('.')),
  ];
}

describe('the native syntax', () => {
  it.each([
    ['r {\n  name = 1\n  rule {}\n}', []],
    ['r {\n  nmae = 1\n}', ['1:3 Missing required argument', '2:3 Unsupported argument']],
    ['r {\n  name = 1\n  rules {}\n}', ['3:3 Unsupported block type']],
    ['r {\n  name = 1\n  rule "x" {}\n}', ['3:8 Extraneous label for rule']],
    ['r {\n  name = 1\n  dynamic {}\n}', ['3:11 Missing type for dynamic']],
  ])('checks %j', (source, want) => {
    expect(problemsOf(native(source)).map(placeAndSummary)).toEqual(want);
  });

  it('leaves the rest of a partial read, and still suggests what that read would have taken', () => {
    const { rest, ...content } = readPartialBody(
      native('r {\n  count = 1\n  for_eahc = 2\n  name = 3\n}'),
      bodySchema({ optional: ['count', 'for_each'] }),
      [],
    );
    expect(summarize(content)).toEqual(['count=1']);
    expect(problemsOf(rest)).toMatchObject([{ detail: expect.stringContaining('Did you mean "for_each"?') }]);
  });

  it('takes no blocks where only arguments go', () => {
    const diagnostics: Diagnostics = [];
    expect([...readAttributes(native('locals {\n  a = 1\n  tags {}\n}'), diagnostics).keys()]).toEqual(['a']);
    expect(diagnostics.map(placeAndSummary)).toEqual(['3:3 Unexpected "tags" block']);
  });

  it('tells how a name is written', () => {
    const body = native('r {\n  name = 1\n  dynamic "rule" {}\n}');
    expect([writtenAsBlock(body, 'rule'), writtenAsBlock(body, 'name')]).toEqual([true, false]);
  });
});

describe('fixes', () => {
  it.each([
    ['tgas = {}', 'tags = {}', false],
    ['rul {}', 'rule {}', false],
    ['inputs { for = 1 }', undefined],
    ['rule = { a = 1 }', 'rule { a = 1 }'],
    ['rule   = {\n a = 1 # why\n b = 2\n}', 'rule {\n a = 1 # why\n b = 2\n}'],
    ['inputs {\n a = 1\n}', 'inputs = {\n a = 1\n}'],
    ['rule = { a = 1, b = 2 }', undefined],
    ['rule = { "a" = 1 }', undefined],
    ['rule = var.rule', undefined],
    ['inputs {\n inner {}\n}', undefined],
    ['inputs {}\ninputs {}', undefined],
  ])('rewrites %j as %j', (wrong, right, automatic = true) => {
    const wrap = (inside: string): string => `r {\nname = 1\n${inside}\n}`;
    const [{ fix }] = problemsOf(native(wrap(wrong)));
    expect(fix && [applied(fix), fix.automatic]).toEqual(right && [wrap(right), automatic]);
  });

  const offering: BodySchema = {
    attributes: new Map([
      ['name', { required: true, placeholder: () => '""' }],
      ['tags', { required: false }],
    ]),
    blocks: new Map(),
  };

  it.each([
    ['r {}', 'r {\n  name = ""\n}'],
    ['  r { tags = 1 }', '  r {\n    name = ""\n    tags = 1\n  }'],
    ['r { # why\r\n\ttags = 1\r\n}', 'r { # why\r\n\tname = ""\r\n\ttags = 1\r\n}'],
    ['r {\n  nme = 1\n}', undefined],
  ])('adds a missing argument to %j', (source, want) => {
    const [{ fix }] = problemsOf(native(source), offering);
    expect(fix && [applied(fix), fix.automatic]).toEqual(want && [want, false]);
  });
});

describe('the JSON syntax', () => {
  it('finds blocks under labels, in arrays and in repeated properties', () => {
    const body = json(
      '[{"//": 0, "name": 1, "rule": [{}, {}]}, {"rule": null, "dynamic": [{"a": {}, "b": {}}], "rule": {}}]',
    );
    expect(summarize(readBody(body, SCHEMA, []))).toEqual(['name=1', 'rule', 'rule', 'dynamic.a', 'dynamic.b', 'rule']);
    expect(problemsOf(body)).toEqual([]);
  });

  it.each([
    ['{ }', '1:3 Missing required argument'],
    ['{"name": 1, "name": 2}', '1:13 Duplicate argument'],
    ['{"name": 1, "tag": 2}', '1:13 Extraneous JSON object property'],
    ['{"name": 1, "rule": "x"}', '1:21 Incorrect JSON value type'],
    ['{"name": 1, "dynamic": {}}', '1:24 Missing block label'],
  ])('checks %s', (source, want) => {
    expect(problemsOf(json(source)).map(placeAndSummary)).toEqual([want]);
  });

  it('marks only the block that holds a syntax error', () => {
    const { blocks } = readBody(json('{"rule": [{"a": 01}, {"a": 1}]}'), SCHEMA, []);
    expect(blocks.map(({ broken }) => broken)).toEqual([true, false]);
  });

  it('is empty once everything but comments is read', () => {
    const body = json('{"//": "why", "name": 1}');
    expect([isEmptyBody(body), isEmptyBody(readPartialBody(body, SCHEMA, []).rest)]).toEqual([false, true]);
  });
});

describe('overrides', () => {
  it('replace arguments by name and blocks by type, dynamic or not', () => {
    const body = overrideBody(
      native('r {\n  name = 1\n  tags = 1\n  rule {}\n  rule {}\n}'),
      json('{"tags": 2, "dynamic": {"rule": {}}}'),
    );
    expect(summarize(readBody(body, SCHEMA, []))).toEqual(['name=1', 'tags=2', 'dynamic.rule']);
    expect(problemsOf(body)).toEqual([]);
  });

  it('cannot supply a required argument, and are checked like any body', () => {
    const body = overrideBody(native('r {}'), native('r {\n  name = 1\n  other = 2\n}'));
    expect(problemsOf(body).map(placeAndSummary)).toEqual([
      '1:3 Missing required argument',
      '3:3 Unsupported argument',
    ]);
  });
});
