import { SourceFile, type Diagnostic, type Diagnostics } from '../../../src/diagnostics/index.js';
import { createFunctions, findBuiltIn, unknownFunction } from '../../../src/functions/index.js';
import {
  decodeTypeConstraint,
  evaluate,
  parseExpression,
  withVariables,
  type Expression,
  type Scope,
} from '../../../src/hcl/index.js';
import { objectValue, unknownValue, type Value } from '../../../src/values/index.js';
import { VARIABLE_TYPES } from './recordings.js';

export const functions = createFunctions({
  dialect: 'terraform',
  files: { read: () => 'missing', kindOf: () => 'missing', list: () => 'missing', isPrivate: () => false },
  baseDirectory: '/module',
  homeDirectory: '/home',
  onUnreadable: () => undefined,
});

export function parse(source: string, diagnostics: Diagnostics = []): Expression {
  return parseExpression(new SourceFile('<expression>', source), diagnostics);
}

const builtIns: Scope = {
  resolve({ root }) {
    throw new Error(`The test defines no ${root}`);
  },
  findFunction(call, diagnostics) {
    const callable = findBuiltIn(functions, call.name);
    if (!callable) diagnostics.push(unknownFunction(call, functions.keys()));
    return callable;
  },
};

const unknowns = Object.entries(VARIABLE_TYPES).map(([name, type]): [string, Value] => [
  name,
  unknownValue(decodeTypeConstraint(parse(type), []).type),
]);

/** The built-in functions, and `var` with an unknown of each type in `VARIABLE_TYPES`. */
export const scope = withVariables(builtIns, new Map([['var', objectValue(new Map(unknowns))]]));

export function run(source: string, variables: Record<string, Value> = {}): { value: Value; diagnostics: Diagnostics } {
  const diagnostics: Diagnostics = [];
  const value = evaluate(
    parse(source, diagnostics),
    withVariables(scope, new Map(Object.entries(variables))),
    diagnostics,
  );
  return { value, diagnostics };
}

/** `3-8 Invalid index`: the columns of the subject, and the title. */
export function spanAndSummary({ subject: { file, start, end }, summary }: Diagnostic): string {
  return `${file.positionAt(start).column}-${file.positionAt(end).column} ${summary}`;
}

/** The source after the automatic fix of its first diagnostic, if that has one. */
export function fixed(source: string, [first]: Diagnostics): string {
  const edit = first?.fix?.automatic ? first.fix.edits[0] : undefined;
  return edit ? source.slice(0, edit.range.start) + edit.text + source.slice(edit.range.end) : source;
}
