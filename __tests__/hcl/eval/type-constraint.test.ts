import { describe, expect, it } from 'vitest';
import type { Diagnostics } from '../../../src/diagnostics/index.js';
import { decodeTypeConstraint } from '../../../src/hcl/index.js';
import { showType } from './console.js';
import { fixed, parse, spanAndSummary } from './harness.js';

/** What Terraform reports for each as the type of a variable. Bare columns mean "Invalid type specification". */
const VERDICTS: [string, string[]][] = [
  ['string', []],
  ['list', []],
  ['map', []],
  ['set', ['1-4']],
  ['object', ['1-7']],
  ['tuple', ['1-6']],
  ['(string)', ['1-9']],
  ['list((string))', ['6-14']],
  ['"string"', ['1-9 Invalid quoted type constraints']],
  ['"list"', ['1-7 Invalid quoted type constraints']],
  ['"number"', ['1-9 Invalid legacy variable type hint']],
  ['"list(string)"', ['1-15 Invalid legacy variable type hint']],
  ['"${string}"', ['1-12']],
  ['""', ['1-3 Invalid legacy variable type hint']],
  ['strng', ['1-6']],
  ['null', ['1-5']],
  ['true', ['1-5']],
  ['1', ['1-2']],
  ['[string]', ['1-9']],
  ['{a = string}', ['1-13']],
  ['var.x', ['1-6']],
  ['list(list)', ['6-10']],
  ['list("string")', ['6-14']],
  ['list()', ['5-7']],
  ['list(string, number, bool)', ['14-26']],
  ['string()', ['7-9']],
  ['string(1)', ['7-10']],
  ['any(string)', ['4-12']],
  ['lst(string)', ['1-12']],
  ['lst()', ['1-6']],
  ['lst(a, b)', ['1-10']],
  ['object(string)', ['8-14']],
  ['object([string])', ['8-16']],
  ['object()', ['7-9']],
  ['object({"a" = string})', ['9-12']],
  ['object({(a) = string})', ['9-12']],
  ['object({a.b = string})', ['9-12']],
  ['object({a = string, a = number})', ['21-22']],
  ['object({null = string, true = bool})', []],
  ['object({a = strng, b = nmber})', ['13-18', '24-29']],
  ['object({a = optional()})', ['21-23']],
  ['object({a = optional})', ['13-21']],
  ['object({a = optional(string, "a", "b")})', ['21-39']],
  ['object({a = optional(strng, "a", "b")})', ['21-38', '22-27']],
  ['object({a = optional(number, "a")})', ['30-33 Invalid default value for optional attribute']],
  ['object({a = optional(string, var.x)})', ['30-33 Variables not allowed']],
  ['object({a = optional(string, upper("a"))})', ['30-40 Function calls not allowed']],
  ['object({a = optional(optional(string))})', ['22-30']],
  ['object({a = optional(object({b = string}), {})})', ['44-46 Invalid default value for optional attribute']],
  ['object({a = optional(strng, [])})', ['22-27']],
  ['optional(string)', ['1-9']],
  ['optional()', ['1-9']],
  ['optional(string, "a")', ['1-9']],
  ['list(optional(string))', ['6-14']],
  ['tuple(string)', ['7-13']],
  ['tuple({})', ['7-9']],
  ['tuple([optional(string)])', ['8-16']],
  ['tuple([strng, nmber])', ['8-13', '15-20']],
  ['list(string...)', []],
];

function problemsOf(source: string): Diagnostics {
  const diagnostics: Diagnostics = [];
  decodeTypeConstraint(parse(source), diagnostics);
  return diagnostics;
}

describe('decodeTypeConstraint', () => {
  it.each(VERDICTS)('judges %s', (source, want) => {
    const got = problemsOf(source).map((problem) => spanAndSummary(problem).replace(' Invalid type specification', ''));
    expect(got).toEqual(want);
  });

  it.each([
    ['list', 'list(dynamic)'],
    ['map(set(number))', 'map(set(number))'],
    ['tuple([bool, object({b = any, a = optional(string, "x")})])', 'tuple([bool, object({a: string, b: dynamic})])'],
    ['list(strng)', 'dynamic'],
  ])('reads %s as %s', (source, want) => {
    expect(showType(decodeTypeConstraint(parse(source), []).type)).toBe(want);
  });

  it.each([
    ['"string"', 'string'],
    ['"number"', 'number'],
    ['list("string")', 'list(string)'],
    ['object({"a" = string})', 'object({a = string})'],
  ])('fixes %s to %s', (source, want) => {
    expect(fixed(source, problemsOf(source))).toBe(want);
  });

  it.each([
    ['"list"', 'list(string)'],
    ['"map"', 'map(string)'],
    ['boolean', 'bool'],
    ['map(strng)', 'string'],
    ['object({a = optinal(string)})', 'optional'],
  ])('leaves it to a person to change %s', (source, text) => {
    expect(problemsOf(source).map(({ fix }) => fix)).toMatchObject([{ automatic: false, edits: [{ text }] }]);
  });
});
