import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { contains, LIMITS, SourceFile, textOf, type Diagnostics } from '../../src/diagnostics/index.js';
import {
  childrenOf,
  evaluateConstant,
  isIdentifier,
  parseExpression,
  parseTemplate,
  readAttributes,
} from '../../src/hcl/index.js';
import type { Expression, NativeBody } from '../../src/hcl/index.js';
import { mutationOf } from './arbitraries.js';
import firstErrors from './first-errors.json';
import { parse, placeAndSummary } from './harness.js';
import { JSON_SAMPLE, NATIVE_SAMPLE } from './sample.js';

describe("Terraform's first error", () => {
  it.each(firstErrors)('$name', ({ file, text, firstError }) => {
    expect(parse(text, file).diagnostics.map(placeAndSummary)[0] ?? null).toBe(firstError);
  });
});

describe('expressions', () => {
  function outline(expression: Expression): string {
    const children = childrenOf(expression);
    return children.length === 0 ? textOf(expression.range) : `${expression.kind}(${children.map(outline).join(', ')})`;
  }

  it.each([
    ['1 + 2 * 3 - 4', 'binary(binary(1, binary(2, 3)), 4)'],
    ['a || b && c == d', 'binary(a, binary(b, binary(c, d)))'],
    ['-a.b[0] + !c', 'binary(unary(a.b[0]), unary(c))'],
    ['a ? b : c ? d : e', 'conditional(a, b, conditional(c, d, e))'],
    ['a["k"].b[i].c', 'selection(index(a["k"].b, i))'],
    ['a[*].b[i]', 'splat(a, index(selection([*]), i))'],
    ['a.*.b[i]', 'index(splat(a, selection(.*)), i)'],
    ['"${a}"', 'lone-interpolation(a)'],
    ['"x${a}"', 'template(x, a)'],
    ['{for k, v in m : k => v... if c}', 'for(m, k, v, c)'],
  ])('reads %s', (source, want) => {
    expect(outline(parseExpression(new SourceFile('<test>', source), []))).toBe(want);
  });

  it('takes nothing after an expression', () => {
    const diagnostics: Diagnostics = [];
    expect(parseExpression(new SourceFile('<test>', '1\n2'), diagnostics).kind).toBe('invalid');
    expect(diagnostics.map(placeAndSummary)).toEqual(['2:1 Extra characters after expression']);
  });

  it('keeps quotes and backslashes in a template file', () => {
    const template = parseTemplate(new SourceFile('<test>', '"\\n" ${1}$${x}\n'), []);
    expect(evaluateConstant(template, [])).toMatchObject({ value: '"\\n" 1${x}\n' });
  });

  it.each([
    ['a-b_1', true],
    ['größe', true],
    ['1a', false],
    ['a b', false],
    ['', false],
  ])('isIdentifier(%j) is %s', (name, want) => {
    expect(isIdentifier(name)).toBe(want);
  });
});

describe('recovery', () => {
  const declared = (body: NativeBody): string[] => [
    ...body.attributes.keys(),
    ...body.blocks.map(({ type, labels, broken }) => [type, ...labels].join('.') + (broken ? '!' : '')),
  ];

  it.each([
    { slip: 'a dropped brace', inside: '  tags {\n    a = 1', want: '1:18 Unclosed configuration block' },
    { slip: 'a dropped quote', inside: '  a = "x', want: '2:9 Invalid multi-line string' },
    { slip: 'a dropped parenthesis', inside: '  a = f(1\n  b = 2', want: '3:3 Missing argument separator' },
    {
      slip: 'a brace too many',
      inside: '  a = 1\n  }\n  b = 2\n  c {}',
      want: '6:1 Argument or block definition required',
    },
    { slip: 'a heredoc with no end', inside: '  a = <<A\n  text', want: '6:1 Unterminated template string' },
    { slip: 'a bad escape', inside: '  a = "\\d"', want: '2:8 Invalid escape sequence' },
    {
      slip: 'an error before a heredoc that holds a block',
      inside: '  a = ]\n  b = <<A\nlocals {\nA',
      want: '2:7 Invalid expression',
    },
    {
      slip: 'an error before a nested block that is not indented',
      inside: 'a = ]\nlifecycle {\n}',
      want: '2:5 Invalid expression',
    },
  ])('gives one message for $slip, and reads on', ({ inside, want }) => {
    const { body, diagnostics, hasSyntaxErrors } = parse(`resource "t" "a" {\n${inside}\n}\nvariable "b" {}\n`);
    expect(diagnostics.map(placeAndSummary)).toEqual([want]);
    expect(declared(body as NativeBody)).toEqual(['resource.t.a!', 'variable.b']);
    expect(hasSyntaxErrors).toBe(true);
  });

  it('reports the errors of separate blocks', () => {
    const { diagnostics } = parse('locals {\n  a = 1,\n}\nlocals {\n  b =\n}\n');
    expect(diagnostics.map(placeAndSummary)).toEqual(['2:8 Unexpected comma after argument', '5:6 Invalid expression']);
  });

  it('reads on at the next argument of a variable file', () => {
    expect(declared(parse('a = [1\nb = 2\n', 'a.tfvars').body as NativeBody)).toEqual(['a', 'b']);
  });

  it('keeps a block with a repeated argument checkable', () => {
    const { body, hasSyntaxErrors } = parse('locals {\n  a = 1\n  a = 2\n}\n');
    expect([declared(body as NativeBody), hasSyntaxErrors]).toEqual([['locals'], true]);
  });
});

describe('files as they are saved', () => {
  it('reads a byte order mark, CRLF and tabs', () => {
    const source = `\uFEFF${NATIVE_SAMPLE.replaceAll('\n', '\r\n').replaceAll('  ', '\t').trimEnd()}`;
    const { file, diagnostics } = parse(source);
    expect([file.text, diagnostics]).toEqual([source, []]);
  });

  it('refuses bytes that are not UTF-8, except in comments', () => {
    expect(parse(Buffer.from('a = "caf\xe9"\n', 'latin1')).diagnostics.map(placeAndSummary)[0]).toBe(
      '1:9 Invalid character encoding',
    );
    expect(parse(Buffer.from('# caf\xe9\n', 'latin1')).diagnostics).toEqual([]);
    expect(parse('a = "\uFFFD"').diagnostics).toEqual([]);
  });

  it.each(['\uFEFFlocals {}\n', 'locals {}\n'])('names UTF-16 in %j', (text) => {
    expect(parse(Buffer.from(text, 'utf16le')).diagnostics).toMatchObject([
      { detail: expect.stringContaining('UTF-16') },
    ]);
  });
});

describe('limits', () => {
  const MANY = 100_000;

  it.each([
    ['brackets', `a = ${'['.repeat(MANY)}`],
    ['parentheses', `a = ${'('.repeat(MANY)}`],
    ['templates', `a = ${'"${'.repeat(MANY)}`],
    ['directives', `a = "${'%{if x}'.repeat(MANY)}"`],
    ['blocks', 'a {\n'.repeat(MANY)],
    ['signs', `a = ${'-'.repeat(MANY)}1`],
    ['sums', `a = 1${'+1'.repeat(MANY)}`],
    ['indexes', `a = x${'[x]'.repeat(MANY)}`],
    ['splats', `a = x${'[*]'.repeat(MANY)}`],
    ['conditionals', `a = ${'x?1:'.repeat(MANY)}1`],
    ['sums within sums', `a = ${'('.repeat(100)}1${`${'+1'.repeat(1000)})`.repeat(100)}`],
    ['bytes', ' '.repeat(LIMITS.fileSize.most + 1)],
  ])('stops at too many %s', (_, source) => {
    expect(parse(source).diagnostics.map(({ code }) => code)).toEqual(['limit-exceeded']);
  });

  it('stops at too many JSON arrays', () => {
    expect(parse('['.repeat(MANY), 'a.tf.json').diagnostics.map(({ code }) => code)).toEqual(['limit-exceeded']);
  });

  it('takes a long run of attribute names, which makes no deep tree', () => {
    expect(parse(`a = x${'.a'.repeat(MANY)}`).diagnostics).toEqual([]);
  });

  const longest = LIMITS.expressionDepth.most - 1;
  it.each([
    ['sum', `0${'+1'.repeat(longest)}`, longest],
    ['conditional', `${'false?0:'.repeat(500)}1`, 1],
  ])('allows a long %s', (_, source, value) => {
    expect(evaluateConstant(parseExpression(new SourceFile('<test>', source), []), [])).toMatchObject({ value });
  });
});

describe('mutations', () => {
  function isNested(expression: Expression): boolean {
    return childrenOf(expression).every((child) => contains(expression.range, child.range) && isNested(child));
  }

  it.each([
    ['main.tf', NATIVE_SAMPLE],
    ['main.tf.json', JSON_SAMPLE],
  ])('of %s give places inside the file, and children inside their parents', (name, sample) => {
    const holds = (source: string): boolean => {
      const { file, body, diagnostics } = parse(source, name);
      const bodies = body.kind === 'native' ? body.blocks.map((block) => block.body) : [body];
      const attributes = bodies.flatMap((each) => [...readAttributes(each, []).values()]);
      return (
        diagnostics.every(({ subject }) => subject.start <= subject.end && subject.end <= file.text.length) &&
        attributes.every(({ expression }) => isNested(expression))
      );
    };
    fc.assert(fc.property(mutationOf(sample).chain(mutationOf), holds), { seed: 1, numRuns: 1500 });
  });

  it('of JSON are refused exactly when they are not JSON', () => {
    const isJson = (source: string): boolean => {
      try {
        return typeof JSON.parse(source) === 'object';
      } catch {
        return false;
      }
    };
    const agrees = (source: string): boolean => parse(source, 'a.tf.json').hasSyntaxErrors !== isJson(source);
    fc.assert(fc.property(mutationOf(JSON_SAMPLE), agrees), { seed: 1, numRuns: 1500 });
  });
});
