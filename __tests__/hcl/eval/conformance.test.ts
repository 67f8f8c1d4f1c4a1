import { beforeAll, describe, expect, it } from 'vitest';
import { prepareFunctions } from '../../../src/functions/index.js';
import { MARK, typeToJson } from '../../../src/values/index.js';
import { showType, showValue } from './console.js';
import { functions, run, spanAndSummary } from './harness.js';
import { readRows, type Recording } from './recordings.js';

interface Vector {
  readonly expr: string;
  readonly json?: string;
  readonly type?: unknown;
  readonly error?: string;
}

/** These follow Node's Unicode tables and its compressor, not Go's. */
const KNOWN_DIFFERENCES = new Set(['length("क्षि")', 'base64gzip("hello hello hello hello")']);
const vectors = readRows<Vector>('expressions.jsonl').filter(({ expr }) => !KNOWN_DIFFERENCES.has(expr));

beforeAll(() => prepareFunctions(functions.keys()));

describe('known expressions', () => {
  it.each(vectors)('$expr', ({ expr, json, type, error }) => {
    const { value, diagnostics } = run(expr);
    expect(diagnostics[0]?.summary).toBe(error);
    if (error) return;
    expect(run('jsonencode(value)', { value }).value).toMatchObject({ value: json });
    expect(typeToJson(value.type)).toEqual(type);
  });
});

describe('expressions with unknowns, marks and mixed types', () => {
  it.each(readRows<Recording>('recorded.jsonl'))('$expr', ({ expr, errors = [], shown, type, sensitive = false }) => {
    const { value, diagnostics } = run(expr);
    expect(diagnostics.map(spanAndSummary).sort()).toEqual(errors.toSorted());
    if (errors.length > 0) return;
    expect([showValue(value), showType(value.type), value.marks === MARK.sensitive]).toEqual([shown, type, sensitive]);
  });
});
