// A stack may add to a unit, or to a stack that it nests, with an `autoinclude` block. Terragrunt writes the block to a file
// beside the component's own, and lays that file over it. It first fills in all that the stack knows, so in the block every
// name but `dependency` is the stack's. We write nothing: the block itself becomes the component's last layer.
import { contains, noProblems, type Diagnostic, type Diagnostics } from '../../../diagnostics/index.js';
import type { Call, Evaluation, Scope } from '../../../hcl/index.js';
import type { Value } from '../../../values/index.js';
import type { Document, UnitSection } from './document.js';
import type { EvaluatedFile } from './evaluated-file.js';
import type { Field } from './field.js';
import { inputsOf, type Config } from './layers.js';
import { membersOf } from './members.js';

/** An `autoinclude` block, with the file of the stack that declares it. */
export interface AutoincludeBlock {
  readonly section: UnitSection;
  readonly file: EvaluatedFile;
}

export function documentOf({ section, file }: AutoincludeBlock): Document {
  return { ...section, isWhole: section.isWhole && file.document.isWhole, problems: noProblems() };
}

/** A call that fails in the stack is written out as it stands, and so is made again in the component's folder. */
export function autoincludeScope(stack: Scope, component: Scope): Scope {
  const evaluateCall = (call: Call, evaluation: Evaluation): Value => {
    const { scope, dispatch } = evaluation;
    const calling = (owner: (inner: Call) => Scope): Scope => ({
      resolve: (traversal, sink) => scope.resolve(traversal, sink),
      findFunction: (inner, sink) => owner(inner).findFunction(inner, sink),
    });
    const failures: Diagnostics = [];
    const value = dispatch(call, { ...evaluation, diagnostics: failures, scope: calling(() => stack) });
    if (failures.length === 0) return value;
    return dispatch(call, { ...evaluation, scope: calling((inner) => (inner === call ? component : scope)) });
  };
  return {
    resolve: (traversal, sink) => (traversal.root === 'dependency' ? component : stack).resolve(traversal, sink),
    findFunction: () => ({ kind: 'special-form', evaluate: evaluateCall }),
  };
}

/**
 * Under an autoinclude, Terragrunt goes on past a missing attribute in the unit's own file. That is meant for an input
 * that the autoinclude replaces. Anywhere else the module silently gets an empty string, which deserves a warning.
 */
export function withLeniency(diagnostic: Diagnostic, { own, autoinclude, reading }: Config): Diagnostic | undefined {
  const inputs = own.settings().get('inputs');
  if (!autoinclude || !inputs || diagnostic.code !== 'unsupported-attribute') return diagnostic;
  const isIn = ({ expression }: Field): boolean => contains(expression.range, diagnostic.subject);
  if (!isIn(inputs)) return diagnostic;
  const over = inputsOf(autoinclude.layers, reading);
  const isReplaced = [...membersOf(inputs, reading).byName].some(
    ([name, field]) => isIn(field) && over.byName.has(name),
  );
  return isReplaced || over.isOpen ? undefined : { ...diagnostic, severity: 'warning' };
}
