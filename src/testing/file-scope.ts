import {
  inputValue,
  undeclaredInputValue,
  type Dialect,
  type LoadedTestFile,
  type MockValues,
  type Module,
  type RawInput,
  type RunBlock,
  type Variable,
  type VariableSet,
} from '../config/index.js';
import { isError, type Diagnostics } from '../diagnostics/index.js';
import { functionContextOf, marksOf, type Machine, type WalkDiagnostic } from '../evaluate/index.js';
import { builtInFunction, createFunctions, GAPS, unknownFunction } from '../functions/index.js';
import {
  applySteps,
  conform,
  evaluate,
  traversalsOf,
  withoutNamespace,
  type Attribute,
  type Expression,
  type Scope,
  type Traversal,
} from '../hcl/index.js';
import { objectValue, UNKNOWN, waitsForApply, withMarks, type Value } from '../values/index.js';
import { FUNCTIONS_OF_APPLY } from './functions.js';
import type { History } from './history.js';
import * as messages from './messages.js';
import { RunNotes } from './notes.js';
import * as reasons from './reasons.js';

export interface TestSurroundings {
  readonly dialect: Dialect;
  readonly machine: Required<Machine>;
}

/** The value of `var.NAME`, or undefined where there is no such variable. */
type VariableLookup = (name: string) => Value | undefined;

/** Evaluates what a test file writes outside any module: its variables, and the values of its mocks. */
export class FileScope {
  readonly dialect: Dialect;
  readonly machine: Required<Machine>;
  readonly #file: LoadedTestFile;
  readonly #given: VariableSet;
  readonly #history: History;
  /** The file's own variables, each worked out when it is first needed. The value is undefined while that goes on. */
  readonly #own = new Map<string, { readonly value: Value | undefined; readonly notes: RunNotes }>();

  constructor(file: LoadedTestFile, given: VariableSet, history: History, { dialect, machine }: TestSurroundings) {
    this.dialect = dialect;
    this.machine = machine;
    this.#file = file;
    this.#given = given;
    this.#history = history;
  }

  /** What a run gives its module: its own values, over the file's, over those from outside. */
  inputsOf(run: RunBlock, module: Module, notes: RunNotes): VariableSet {
    const values = new Map<string, RawInput>();
    const names = [...module.variables.keys(), ...(this.dialect.testRuns.hasFileScope ? run.variables.keys() : [])];
    for (const name of new Set(names)) {
      const raw = this.#inputOf(name, run, module, notes);
      if (raw) values.set(name, raw);
    }
    return { ...this.#given, values };
  }

  /** The value of a variable as the test has it, before any module converts it. */
  valueIn(run: RunBlock, module: Module, name: string, notes: RunNotes): Value | undefined {
    const raw = this.#inputOf(name, run, module, notes);
    return raw ? this.#undeclaredValue(name, raw, notes) : undefined;
  }

  /** A variable as the blocks that the whole file shares see it. */
  variable(name: string, notes: RunNotes): Value | undefined {
    const isOwn = this.#file.variables.has(name) || this.#file.declaredVariables.has(name);
    if (!isOwn) return this.#givenValue(name, notes);
    if (!this.#own.has(name)) {
      const own = new RunNotes();
      this.#own.set(name, { value: undefined, notes: own });
      this.#own.set(name, { value: this.#workOut(name, own), notes: own });
    }
    const { value, notes: own = notes } = this.#own.get(name) ?? {};
    if (!value) {
      notes.doubts.push(reasons.circularVariable(name));
      return UNKNOWN;
    }
    notes.fileErrors.push(...own.errors, ...own.fileErrors);
    notes.doubts.push(...own.doubts);
    return value;
  }

  /** The value of `run.NAME`, with the steps after it applied. */
  readRun(traversal: Traversal, notes: RunNotes, diagnostics: Diagnostics): Value {
    const [first, ...rest] = traversal.steps;
    const name = first?.kind === 'attribute' ? first.name : '';
    const outputs = this.#history.outputsOf(name);
    if (!outputs) diagnostics.push(messages.unavailableRun(name, traversal.range, this.dialect));
    else if ('lostIn' in outputs) notes.doubts.push(reasons.readsLostRun(outputs.lostIn));
    else return applySteps(outputs, rest, diagnostics);
    return UNKNOWN;
  }

  /** Mocked values may call functions, but read neither variables nor runs. */
  mockValues({ values }: MockValues, notes: RunNotes): Value {
    if (!values) return objectValue(new Map());
    return this.#evaluate(values, notes, ({ range }, diagnostics) => {
      diagnostics.push(messages.referenceInMock(range));
      return UNKNOWN;
    });
  }

  /** The file fails on a mistake in a variable even if no run needs it. */
  errorsOfUnusedVariables(): WalkDiagnostic[] {
    const notes = new RunNotes();
    if (!this.dialect.testRuns.hasFileScope) return [];
    // A variable that reads a run, however indirectly, has no value if that run was skipped.
    const standsAlone = ({ expression }: Attribute): boolean => traversalsOf(expression).length === 0;
    for (const attribute of this.#file.variables.values()) {
      if (standsAlone(attribute)) this.variable(attribute.name, notes);
    }
    return notes.fileErrors;
  }

  #inputOf(name: string, run: RunBlock, module: Module, notes: RunNotes): RawInput | undefined {
    const { hasFileScope } = this.dialect.testRuns;
    const own = run.variables.get(name) ?? (hasFileScope ? undefined : this.#file.variables.get(name));
    if (own) {
      const lookUp: VariableLookup = hasFileScope
        ? (other) => this.variable(other, notes)
        : (other) => this.#givenValue(other, notes) ?? module.variables.get(other)?.default?.value;
      return asInput(own, this.#evaluateVariable(own.expression, lookUp, notes));
    }
    const shared = this.#file.variables.get(name) ?? asAttribute(this.#file.declaredVariables.get(name));
    return shared ? asInput(shared, this.variable(name, notes) ?? UNKNOWN) : this.#given.values.get(name);
  }

  #workOut(name: string, notes: RunNotes): Value {
    const written = this.#file.variables.get(name);
    const declared = this.#file.declaredVariables.get(name);
    if (written) return this.#evaluateVariable(written.expression, (other) => this.variable(other, notes), notes);
    return declared ? this.#declaredValue(declared, notes) : UNKNOWN;
  }

  #declaredValue(variable: Variable, notes: RunNotes): Value {
    const raw = this.#given.values.get(variable.name);
    const problems: Diagnostics = [];
    const value = raw ? conform(inputValue(variable, raw, problems), variable.constraint) : variable.default?.value;
    if (!value) notes.errors.push(messages.variableNotSet(variable));
    else if (value.kind === 'failure' || problems.length > 0) notes.errors.push(messages.valueDoesNotFit(variable));
    else return withMarks(value, marksOf(variable));
    return UNKNOWN;
  }

  #givenValue(name: string, notes: RunNotes): Value | undefined {
    const raw = this.#given.values.get(name);
    return raw && this.#undeclaredValue(name, raw, notes);
  }

  #undeclaredValue(name: string, raw: RawInput, notes: RunNotes): Value {
    const problems: Diagnostics = [];
    const value = undeclaredInputValue(name, raw, !this.dialect.testRuns.hasFileScope, problems);
    if (problems.length > 0) notes.doubts.push(reasons.untypedText(name));
    return value;
  }

  #evaluateVariable(expression: Expression, lookUp: VariableLookup, notes: RunNotes): Value {
    return this.#evaluate(expression, notes, (traversal, diagnostics) => {
      const { root, steps, range } = traversal;
      const [first, ...rest] = steps;
      if (root === 'run') {
        const value = this.readRun(traversal, notes, diagnostics);
        if (!waitsForApply(value)) return value;
        diagnostics.push(messages.readsUnknownOutput(range));
      } else if (root === 'var' && first?.kind === 'attribute') {
        const value = lookUp(first.name);
        if (value) return applySteps(value, rest, diagnostics);
        diagnostics.push(messages.unavailableVariable(first.name, range));
      } else diagnostics.push(messages.referenceOutsideModule(range));
      return UNKNOWN;
    });
  }

  #evaluate(expression: Expression, notes: RunNotes, resolve: Scope['resolve']): Value {
    const { dialect, machine } = this;
    const context = functionContextOf(
      { dialect, machine, startDirectory: machine.startDirectory },
      {
        onUnreadable: (gap) => notes.doubts.push(reasons.unchecked({ ...gap, subject: expression.range })),
        excuseAbsence: (path) => (machine.isIgnored(path) ? GAPS.ignored : undefined),
      },
    );
    const findFunction: Scope['findFunction'] = (call, diagnostics) => {
      const found = FUNCTIONS_OF_APPLY.get(withoutNamespace(call.name)) ?? builtInFunction(call.name, context);
      if (!found) diagnostics.push(unknownFunction(call, createFunctions(context).keys(), dialect.name));
      return found;
    };
    const problems: Diagnostics = [];
    const { comparesToNullShallowly } = dialect;
    const value = evaluate(expression, { resolve, findFunction, comparesToNullShallowly }, problems);
    notes.errors.push(...problems.filter(isError));
    return value;
  }
}

function asInput(attribute: Attribute, value: Value): RawInput {
  return { origin: 'file', attribute, value, receive: () => value };
}

/** A `variable` block as the place where its value is written. */
function asAttribute(variable: Variable | undefined): Attribute | undefined {
  if (!variable) return undefined;
  const { name, header: range } = variable;
  return { name, range, nameRange: range, expression: variable.default?.expression ?? { kind: 'invalid', range } };
}
