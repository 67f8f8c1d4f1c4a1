import { describe, expect, it } from 'vitest';
import type { Diagnostics } from '../../../src/diagnostics/index.js';
import {
  asCall,
  asKeyword,
  asList,
  asPairs,
  asTraversal,
  callsOf,
  decodeTypeConstraint,
  evaluate,
  evaluateConstant,
  parseFile,
  readAttributes,
  traversalsOf,
  traversalText,
  type Expression,
} from '../../../src/hcl/index.js';
import { showType, showValue } from './console.js';
import { parse, scope, spanAndSummary } from './harness.js';

function parseJson(json: string): Expression {
  const { body } = parseFile('/main.tf.json', Buffer.from(`{"a": ${json}}`), []);
  const attribute = readAttributes(body, []).get('a');
  if (!attribute) throw new Error(`${json} does not parse`);
  return attribute.expression;
}

describe('static readings', () => {
  it.each([
    ['a.b[0]["c"] + d[e.f].g', ['a.b[0]["c"]', 'd', 'e.f']],
    ['{ key = a, (b) = c }', ['a', 'b', 'c']],
    ['[for x, y in x : [x, y.a, z] if y]', ['x', 'z']],
    ['"%{ for x in a }${x}%{ endfor }${x}"', ['a', 'x']],
    ['a[*].b[c]', ['a', 'c']],
  ])('find the free references of %s', (source, want) => {
    expect(traversalsOf(parse(source)).map(traversalText)).toEqual(want);
  });

  it('find calls at any depth', () => {
    expect(callsOf(parse('f([for x in g() : provider::p::h(x)])')).map(({ name }) => name)).toEqual([
      'f',
      'g',
      'provider::p::h',
    ]);
  });

  it('tell shapes apart', () => {
    expect(['a', 'null', 'a.b', '"a"', '(a)'].map((source) => asKeyword(parse(source)))).toEqual([
      'a',
      'null',
      undefined,
      undefined,
      undefined,
    ]);
    expect([asList(parse('[1, 2]'))?.length, asPairs(parse('{ a = 1 }'))?.length, asCall(parse('f()'))?.name]).toEqual([
      2,
      1,
      'f',
    ]);
    expect([asList(parse('f()')), asPairs(parse('[]')), asTraversal(parse('a[b]'))]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });

  it('allow no names in a constant', () => {
    const diagnostics: Diagnostics = [];
    evaluateConstant(parse('[var.a, upper("a"), [for x in [1] : x]]'), diagnostics);
    expect(diagnostics.map(spanAndSummary)).toEqual(['2-5 Variables not allowed', '9-19 Function calls not allowed']);
  });
});

describe('strings in the JSON syntax', () => {
  it('are templates, also as keys', () => {
    expect(showValue(evaluate(parseJson('{"k${1}": "${1 + 1}", "true": null}'), scope, []))).toBe(
      '{"k1" = 2 "true" = null}',
    );
    expect(traversalsOf(parseJson('{"${a.b}": ["${c}", "d"]}')).map(traversalText)).toEqual(['a.b', 'c']);
  });

  it('are plain text in a constant', () => {
    expect(showValue(evaluateConstant(parseJson('["${a}"]'), []))).toBe('["${a}"]');
  });

  it('are references and types when read as such', () => {
    expect(asTraversal(parseJson('"aws.west"'))).toMatchObject({ root: 'aws', steps: [{ name: 'west' }] });
    expect(showType(decodeTypeConstraint(parseJson('"list(object({a = string}))"'), []).type)).toBe(
      'list(object({a: string}))',
    );
  });

  it('must not repeat a key', () => {
    const diagnostics: Diagnostics = [];
    evaluate(parseJson('{"a": 1, "a": 2}'), scope, diagnostics);
    expect(diagnostics.map(({ summary }) => summary)).toEqual(['Duplicate object attribute']);
  });
});
