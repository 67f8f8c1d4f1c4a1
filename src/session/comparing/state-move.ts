import { Differences } from '../../changes/index.js';
import { inputValue, type Module, type VariableSet } from '../../config/index.js';
import { backendIn, placeSettingsOf, type DeclaredBackend } from '../../deployments/index.js';
import { quote, textOf, type Range } from '../../diagnostics/index.js';
import { Concealer, spell } from '../../display/index.js';
import { evaluateConstant, traversalsOf, type Expression } from '../../hcl/index.js';
import type { StateMove } from '../../rules/index.js';
import { nullValue, resultOfForm, standingFor, stringValue, UNKNOWN, type Value } from '../../values/index.js';
import type { DeployedSide } from './sides.js';

/** These can hold a password. */
const UNSHOWN_SETTINGS = new Set(['address', 'conn_str']);

/** How the address of a deployment's state changes. Undefined when it stays, as far as the files tell. */
export function stateMoveOf(base: DeployedSide, head: DeployedSide, start: Range): StateMove | undefined {
  const [was, is] = [backendOf(base), backendOf(head)];
  const range = is?.range ?? start;
  const [type, formerType] = [is?.type ?? 'local', was?.type ?? 'local'];
  // A file that is made or lost may hold the block.
  const isWhole = [base, head].every(({ module }) => !module.mayHaveLost('backend'));
  if (type !== formerType) {
    return { what: 'backend', before: quote(formerType), after: quote(type), sure: isWhole, range };
  }

  const [workspace, formerWorkspace] = [head.inputs.workspace, base.inputs.workspace];
  if (workspace !== undefined && formerWorkspace !== undefined && workspace !== formerWorkspace) {
    return { what: 'workspace', before: quote(formerWorkspace), after: quote(workspace), sure: true, range };
  }

  const differences = new Differences();
  const moves = Object.entries(placeSettingsOf(type)).flatMap(([what, fallback]): StateMove[] => {
    const [old, fresh] = [was?.settingAt(what), is?.settingAt(what)];
    const unset =
      fallback === undefined
        ? standingFor(UNKNOWN, { kind: 'input', name: `the ${what} given to init` })
        : stringValue(fallback);
    const [before, after] = [old?.value ?? unset, fresh?.value ?? unset];
    const relation = differences.relate(before, after);
    if (relation === 'same') return [];
    const shown = (value: Value): string | undefined =>
      UNSHOWN_SETTINGS.has(what) || value === unset ? undefined : spell(new Concealer([]).conceal({ value }));
    // What is not written may be given to init.
    const sure = relation === 'differs' && old !== undefined && fresh !== undefined;
    return [{ what, before: shown(before), after: shown(after), sure, range: fresh?.range ?? range }];
  });
  return moves.find(({ sure }) => sure) ?? moves[0];
}

export function backendOf({ root, module, given }: DeployedSide): DeclaredBackend | undefined {
  return (
    root.open.unit?.backend ?? backendIn(module.files, (expression) => settingOf(expression, module, given.variableSet))
  );
}

/** OpenTofu allows variables and locals in a backend. One that is more than a constant stands for all that it rests on. */
function settingOf(expression: Expression, module: Module, { values }: VariableSet): Value {
  if (traversalsOf(expression).length === 0) return evaluateConstant(expression, []);
  const parts: Value[] = [];
  // The set grows while it is walked.
  const expressions = new Set([expression]);
  for (const each of expressions) {
    parts.push(stringValue(textOf(each.range).replace(/\s+/g, '')));
    for (const {
      root,
      steps: [step],
    } of traversalsOf(each)) {
      const name = step?.kind === 'attribute' ? step.name : '';
      const [local, variable, raw] = [module.locals.get(name), module.variables.get(name), values.get(name)];
      if (root === 'local' && local) expressions.add(local.expression);
      if (root === 'var' && variable) {
        parts.push(raw ? inputValue(variable, raw, []) : (variable.default?.value ?? nullValue()));
      }
    }
  }
  return resultOfForm('error', parts, UNKNOWN);
}
