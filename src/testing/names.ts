import { marksOf, type OuterNames } from '../evaluate/index.js';
import { applyDefaults, applySteps, type Traversal } from '../hcl/index.js';
import { holdsPending, mapUnknowns, nullValue, UNKNOWN, withMarks, withMarksOf, type Value } from '../values/index.js';
import * as messages from './messages.js';
import type { RunNotes } from './notes.js';
import type { RunSetup } from './setup.js';

// The provider blocks and the assertions of a test file are evaluated in the module under test, with these names added.

type Setting = Pick<RunSetup, 'run' | 'scope' | 'module' | 'variableSet'>;

function variableNameIn({ root, steps: [first] }: Traversal): string | undefined {
  return root === 'var' && first?.kind === 'attribute' ? first.name : undefined;
}

/** Covers the variables that `isOwn` picks, and `run` if `seesRuns`. */
function namesOfFile(
  { scope }: Setting,
  notes: RunNotes,
  seesRuns: boolean,
  variables: { isOwn(name: string): boolean; valueOf(name: string): Value | undefined },
): OuterNames {
  return {
    covers(traversal) {
      const name = variableNameIn(traversal);
      return name === undefined ? seesRuns && traversal.root === 'run' : variables.isOwn(name);
    },
    resolve(traversal, diagnostics) {
      const name = variableNameIn(traversal);
      if (name === undefined) return scope.readRun(traversal, notes, diagnostics);
      const value = variables.valueOf(name);
      if (value) return applySteps(value, traversal.steps.slice(1), diagnostics);
      diagnostics.push(messages.unavailableVariable(name, traversal.range));
      return UNKNOWN;
    },
  };
}

export function namesOfProviders(setting: Setting, notes: RunNotes): OuterNames {
  const { run, scope } = setting;
  const { module } = setting.module.root;
  const { hasFileScope } = scope.dialect.testRuns;
  return namesOfFile(setting, notes, true, {
    isOwn: (name) => hasFileScope || !module.variables.has(name),
    valueOf: (name) => (hasFileScope ? scope.variable(name, notes) : scope.valueIn(run, module, name, notes)),
  });
}

/** `outputs` lacks those that the run did not work out. */
export function namesOfAssertions(setting: Setting, outputs: ReadonlyMap<string, Value>, notes: RunNotes): OuterNames {
  const { run, scope, variableSet } = setting;
  const { module } = setting.module.root;
  const { convertsVariables, remembersEveryRun, readsUnknownOutputsAsNull } = scope.dialect.testRuns;
  const ofFile = namesOfFile(setting, notes, remembersEveryRun, {
    isOwn: (name) => !module.variables.has(name) || (!convertsVariables && variableSet.values.has(name)),
    valueOf(name) {
      // What the module was given is not evaluated again, since a second uuid() would differ.
      const [raw, declared] = [variableSet.values.get(name), module.variables.get(name)];
      const value = raw?.origin === 'file' ? raw.value : scope.valueIn(run, module, name, notes);
      return value && declared
        ? withMarks(applyDefaults(value, declared.constraint.defaults), marksOf(declared))
        : value;
    },
  });
  return {
    covers: (traversal) => traversal.root === 'output' || ofFile.covers(traversal),
    resolve(traversal, diagnostics) {
      if (traversal.root !== 'output') return ofFile.resolve(traversal, diagnostics);
      const [first, ...rest] = traversal.steps;
      const name = first?.kind === 'attribute' ? first.name : '';
      const value = outputs.get(name);
      if (!module.outputs.has(name)) diagnostics.push(messages.undeclaredOutput(name, module, traversal.range));
      else if (readsUnknownOutputsAsNull) return applySteps(withPendingAsNull(value ?? nullValue()), rest, diagnostics);
      else if (value) return applySteps(value, rest, diagnostics);
      else diagnostics.push(messages.notWorkedOut('output', traversal.range));
      return UNKNOWN;
    },
  };
}

function withPendingAsNull(value: Value): Value {
  return mapUnknowns(value, (unknown) =>
    holdsPending(unknown) ? withMarksOf(nullValue(unknown.type), unknown) : unknown,
  );
}
