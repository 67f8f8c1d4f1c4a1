import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SourceFile, type Diagnostics } from '../../src/diagnostics/index.js';
import {
  createFunctions,
  findBuiltIn,
  prepareFunctions,
  terraformProviderFunctions,
  unknownFunction,
  type FunctionContext,
} from '../../src/functions/index.js';
import {
  applySteps,
  bodySchema,
  callsOf,
  decodeTypeConstraint,
  evaluate,
  parseExpression,
  parseFile,
  readAttributes,
  readPartialBody,
  type Scope,
} from '../../src/hcl/index.js';
import { diskIn } from '../support/host.js';
import { MARK, objectValue, types, unknownValue, withMarks, type Value } from '../../src/values/index.js';

export const FIXTURE = join(import.meta.dirname, 'fixture').replaceAll('\\', '/');

/** `var` as `validate` sees it: each of the fixture's variables unknown, and of its declared type. */
function unknownVariables(): Value {
  const path = `${FIXTURE}/variables.tf`;
  const { body } = parseFile(path, readFileSync(path), []);
  const { blocks } = readPartialBody(body, bodySchema({ blocks: { variable: ['name'] } }), []);
  const variables = blocks.map(({ labels: [name = ''], body: variable }) => {
    const attributes = readAttributes(variable, []);
    const type = attributes.get('type');
    const value = unknownValue(type ? decodeTypeConstraint(type.expression, []).type : types.dynamic);
    return [name, withMarks(value, attributes.has('ephemeral') ? MARK.ephemeral : MARK.none)] as const;
  });
  return objectValue(new Map(variables));
}

const VARIABLES = unknownVariables();

export interface Evaluated {
  readonly value: Value;
  readonly diagnostics: Diagnostics;
  readonly unreadable: readonly string[];
}

/** Evaluates an expression in a root that is the only folder it may read: by default, the fixture. */
export async function evaluateCall(
  source: string,
  dialect: FunctionContext['dialect'] = 'terraform',
  root = FIXTURE,
): Promise<Evaluated> {
  const diagnostics: Diagnostics = [];
  const unreadable: string[] = [];
  const findProviderFunction: Scope['findFunction'] = ({ name }) =>
    terraformProviderFunctions.get(name.replace('provider::terraform::', ''));
  const functions = createFunctions({
    dialect,
    files: diskIn(root),
    baseDirectory: root,
    homeDirectory: '/home/user',
    onUnreadable: ({ reason }) => unreadable.push(reason),
  });
  const scope: Scope = {
    resolve: ({ steps }, problems) => applySteps(VARIABLES, steps, problems),
    findFunction: (call, problems) => {
      const found = findBuiltIn(functions, call.name) ?? findProviderFunction(call, problems);
      if (!found) problems.push(unknownFunction(call, functions.keys(), dialect));
      return found;
    },
  };
  const expression = parseExpression(new SourceFile('<call>', source), diagnostics);
  await prepareFunctions(callsOf(expression).map(({ name }) => name));
  return { value: evaluate(expression, scope, diagnostics), diagnostics, unreadable };
}
