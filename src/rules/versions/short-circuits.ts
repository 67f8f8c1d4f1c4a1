// Before Terraform 1.12 and OpenTofu 1.10, both sides of && and || were always evaluated, so the left could not guard the right.
import type { Module } from '../../config/index.js';
import { textOf } from '../../diagnostics/index.js';
import { asKeyword, childrenOf, type Binary, type Expression } from '../../hcl/index.js';
import { childValues } from '../../values/index.js';

/** What a guard rules out, and the expression that it says so of. */
interface Guard {
  readonly hazard: 'null' | 'empty' | 'failure' | 'absent key';
  readonly subject: Expression;
  readonly key?: Expression;
}

/** Their first argument may not be null. */
const REFUSE_NULL = new Set([
  ...['length', 'keys', 'values', 'lookup', 'element', 'distinct', 'alltrue', 'anytrue'],
  ...['lower', 'upper', 'trimspace', 'substr', 'replace', 'startswith', 'endswith', 'strcontains', 'floor'],
]);
/** Neither argument may be null. */
const REFUSE_ANY_NULL = new Set(['contains', 'regex', 'regexall', 'split']);
/** Each operand is checked against each guard before it, so this keeps a long chain from taking quadratic time. */
const MOST_GUARDS = 20;

/** The operands that fail whenever the guard before them should have stopped the evaluation. */
export function shortCircuitsIn(root: Expression, module: Module): Expression[] {
  const found: Expression[] = [];
  const pending = /&&|\|\|/.test(textOf(root.range)) ? [root] : [];
  for (let expression = pending.pop(); expression; expression = pending.pop()) {
    if (expression.kind !== 'binary' || (expression.operator !== '&&' && expression.operator !== '||')) {
      for (const child of childrenOf(expression)) pending.push(child);
      continue;
    }
    const guards: Guard[] = [];
    for (const operand of operandsOf(expression)) {
      pending.push(operand);
      if (guards.some((guard) => failsOn(guard, operand))) found.push(operand);
      const guard = guardIn(operand, expression.operator === '&&');
      if (guard && mayHappen(guard, module) && guards.length < MOST_GUARDS) guards.push(guard);
    }
  }
  return found;
}

function operandsOf(chain: Binary): Expression[] {
  const operands: Expression[] = [];
  let rest: Expression = chain;
  for (; rest.kind === 'binary' && rest.operator === chain.operator; rest = rest.left) operands.push(rest.right);
  return [rest, ...operands.reverse()];
}

/** The guard that an operand is, when evaluation goes on only if it gives `goesOn`. */
function guardIn(operand: Expression, goesOn: boolean): Guard | undefined {
  if (operand.kind === 'parentheses') return guardIn(operand.inner, goesOn);
  if (operand.kind === 'unary' && operand.operator === '!') return guardIn(operand.operand, !goesOn);
  if (operand.kind === 'call' && goesOn) {
    const [first, key] = operand.args;
    if (operand.name === 'can' && first) return { hazard: 'failure', subject: first };
    const map =
      operand.name === 'contains' && first?.kind === 'call' && first.name === 'keys' ? first.args[0] : undefined;
    return map && key && { hazard: 'absent key', subject: map, key };
  }
  if (operand.kind !== 'binary') return undefined;
  const { left, operator, right } = operand;
  if (operator === (goesOn ? '!=' : '==') && [left, right].some((side) => asKeyword(side) === 'null')) {
    return { hazard: 'null', subject: asKeyword(left) === 'null' ? right : left };
  }
  const list = left.kind === 'call' && left.name === 'length' ? left.args[0] : undefined;
  const tests = goesOn ? ['>0', '!=0', '>=1'] : ['==0', '<1'];
  return list && tests.includes(operator + textOf(right.range)) ? { hazard: 'empty', subject: list } : undefined;
}

/** A variable's own default shows whether it is expected to be null or empty. */
function mayHappen({ hazard, subject }: Guard, { variables }: Module): boolean {
  const [step, further] = subject.kind === 'traversal' && subject.root === 'var' ? subject.steps : [];
  const variable = step?.kind === 'attribute' && !further ? variables.get(step.name) : undefined;
  const fallback = variable?.default?.value;
  if (hazard === 'failure') return !isDeclaredName(subject);
  if (hazard === 'null') return variable?.nullable !== false && (!fallback || fallback.kind === 'null');
  return hazard !== 'empty' || !fallback || childValues(fallback).length === 0;
}

/** It can always be read, since a name that is not declared is an error even inside `can`. */
function isDeclaredName(subject: Expression): boolean {
  return subject.kind === 'traversal' && ['var', 'local'].includes(subject.root) && subject.steps.length === 1;
}

/** Whether evaluating an operand surely meets what the guard rules out. */
function failsOn({ hazard, subject, key }: Guard, operand: Expression): boolean {
  const name = spelling(subject);
  const is = (expression: Expression | undefined): boolean => expression !== undefined && spelling(expression) === name;
  const keyText = key && spelling(key);
  const ofKey = keyText === undefined ? undefined : [`[${keyText}]`, `.${keyText.replaceAll('"', '')}.`];
  const starts = ofKey ?? (hazard === 'empty' ? ['['] : ['[', '.']);
  const pending = [operand];
  for (let part = pending.pop(); part; part = pending.pop()) {
    const isAccess = part.kind === 'traversal' || part.kind === 'selection' || part.kind === 'index';
    const steps = isAccess && spelling(part).startsWith(name) ? `${spelling(part).slice(name.length)}.` : '.';
    if (steps !== '.' && starts.some((start) => steps.startsWith(start))) return true;
    if (hazard === 'failure' && is(part)) return true;
    if (hazard === 'null' && refusedIfNull(part).some(is)) return true;
    pending.push(...alwaysEvaluated(part));
  }
  return false;
}

function refusedIfNull(part: Expression): readonly Expression[] {
  if (part.kind === 'binary') return part.operator === '==' || part.operator === '!=' ? [] : [part.left, part.right];
  if (part.kind === 'unary' || part.kind === 'template') return childrenOf(part);
  if (part.kind === 'for') return [part.collection];
  if (part.kind !== 'call') return [];
  return REFUSE_ANY_NULL.has(part.name) ? part.args : REFUSE_NULL.has(part.name) ? part.args.slice(0, 1) : [];
}

function alwaysEvaluated(part: Expression): readonly Expression[] {
  if (part.kind === 'conditional') return [part.condition];
  if (part.kind === 'for') return [part.collection];
  if (part.kind === 'splat') return [part.source];
  return part.kind === 'call' && (part.name === 'try' || part.name === 'can') ? [] : childrenOf(part);
}

function spelling({ range }: Expression): string {
  return textOf(range).replace(/\s+/g, '');
}
