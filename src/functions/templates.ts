import {
  describePlace,
  didYouMean,
  isError,
  describeLimit,
  LimitError,
  LIMITS,
  quote,
  SourceFile,
  type Diagnostic,
  type Diagnostics,
} from '../diagnostics/index.js';
import {
  applySteps,
  isIdentifier,
  parseTemplate,
  traversalsOf,
  valueOf,
  type Evaluation,
  type Expression,
  type Scope,
} from '../hcl/index.js';
import { FunctionError, isMapping, UNKNOWN, type Value } from '../values/index.js';
import { wrongType } from './arguments.js';
import { memoize } from './memoize.js';

/** The name in messages of a template that is in no file. */
export const STRING_TEMPLATE = '<template>';
/** The steps that a nested template costs, so that templates that each call several others reach the limit soon. */
const STEPS_PER_RENDERING = 250;

const parseOnce = memoize((nameAndText) => {
  const nameEnd = nameAndText.indexOf('\0');
  const problems: Diagnostics = [];
  const file = new SourceFile(nameAndText.slice(0, nameEnd), nameAndText.slice(nameEnd + 1));
  return { template: parseTemplate(file, problems), problem: problems.find(isError) };
});

export function templateFrom(name: string, text: string, argumentIndex?: number): Expression {
  const { template, problem } = parseOnce(`${name}\0${text}`);
  if (problem) throw failureInside(problem, argumentIndex);
  return template;
}

/** A diagnostic in text that a function was given, as that function's failure. */
export function failureInside({ subject, summary, detail, cause }: Diagnostic, argumentIndex?: number): FunctionError {
  return new FunctionError(`${describePlace(subject)}: ${summary}. ${detail}`, argumentIndex, cause);
}

/** Renders a template as part of the expression that calls for it. Errors in `variables` blame the second argument. */
export function render(template: Expression, variables: Value, outer: Evaluation, find: Scope['findFunction']): Value {
  const { work } = outer;
  const names = checkedVariables(template, variables);
  if (work.templateDepth > 0) work.spend(STEPS_PER_RENDERING);
  // Both branches of a condition are evaluated, so even a recursion that ends gets here, in the branch not taken.
  if (work.templateDepth >= LIMITS.templateDepth.most) throw tooDeep();
  const scope: Scope = {
    resolve: ({ root, steps }, diagnostics) => applySteps(names.get(root) ?? UNKNOWN, steps, diagnostics),
    findFunction: find,
  };
  const problems: Diagnostics = [];
  work.templateDepth++;
  const result = valueOf(template, { ...outer, scope, diagnostics: problems });
  work.templateDepth--;
  const problem = problems.find(isError);
  if (!problem) return result;
  if (problem.cause !== 'template-depth') throw failureInside(problem);
  throw work.templateDepth === 0 ? new LimitError('templateDepth') : tooDeep();
}

function tooDeep(): FunctionError {
  return new FunctionError(`it needs ${describeLimit('templateDepth')}`, undefined, 'template-depth');
}

function checkedVariables(template: Expression, variables: Value): ReadonlyMap<string, Value> {
  if (!isMapping(variables)) throw wrongType('a map or object', variables, 1);
  const { entries } = variables;
  for (const name of entries.keys()) {
    if (!isIdentifier(name)) {
      throw new FunctionError(`the key ${quote(name)} is not a name that a template could use`, 1);
    }
  }
  const missing = traversalsOf(template).find(({ root }) => !entries.has(root));
  if (!missing) return entries;
  const advice = didYouMean(missing.root, entries.keys()) || ' Add it, or write $${ there for a literal ${.';
  throw new FunctionError(
    `it has no key ${quote(missing.root)}, which ${describePlace(missing.range)} uses.${advice}`,
    1,
  );
}
