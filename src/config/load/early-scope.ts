import {
  isError,
  limitExceeded,
  LIMITS,
  type Diagnostic,
  type Diagnostics,
  type Range,
} from '../../diagnostics/index.js';
import { createFunctions, findBuiltIn, unknownFunction } from '../../functions/index.js';
import {
  applySteps,
  conform,
  evaluate,
  missingItemRange,
  readAttributes,
  traversalText,
  type Call,
  type Callable,
  type Expression,
  type Scope,
  type Traversal,
} from '../../hcl/index.js';
import { relativePath, type FileSystem } from '../../host/index.js';
import { MARK, stringValue, UNKNOWN, withMarks, type Value } from '../../values/index.js';
import type { Dialect } from '../dialect/dialect.js';
import {
  circularLocal,
  deniedConstant,
  missingEarlyValue,
  notAvailableEarly,
  undeclaredEarly,
  unsuitableEarlyValue,
} from '../messages/modules.js';
import type { Module, ModuleCall, Variable } from '../model.js';
import { parseReference, type NamedReference, type Reference } from '../references.js';
import { inputValue, type VariableSet } from '../variable-sets.js';

/** What all the modules of one root share. */
export interface EarlySetting {
  readonly files: FileSystem;
  readonly dialect: Dialect;
  readonly directory: string;
  readonly workspace?: string | undefined;
  /** The values of the root's variables. */
  readonly constants: VariableSet | undefined;
  /** Called when the value of a root variable, or the workspace, is read. */
  readonly onInputRead: () => void;
}

interface EarlyValue {
  readonly value: Value;
  readonly diagnostics: Diagnostics;
  /** It depends on something that we lack or have already reported, so being unknown is not an error. */
  readonly isInDoubt: boolean;
}

/** What a variable is set to, and where. */
interface GivenValue extends EarlyValue {
  readonly range: Range;
}

interface Caller {
  readonly scope: EarlyScope;
  readonly call: ModuleCall;
}

/** One evaluation in progress. */
interface Attempt {
  readonly depth: number;
  isInDoubt: boolean;
}

const IN_DOUBT: EarlyValue = { value: UNKNOWN, diagnostics: [], isInDoubt: true };
const NOT_CONSTANT: EarlyValue = { value: UNKNOWN, diagnostics: [], isInDoubt: false };

function failure(diagnostic: Diagnostic): EarlyValue {
  return { ...IN_DOUBT, diagnostics: [diagnostic] };
}

function known(value: Value): EarlyValue {
  return { value, diagnostics: [], isInDoubt: false };
}

/** Evaluates what is needed before there is a graph, such as a module's source, from variables, locals and paths. */
export class EarlyScope {
  readonly #module: Module;
  readonly #setting: EarlySetting;
  readonly #caller: Caller | undefined;
  /** By `var.NAME` or `local.NAME`. Undefined while it is being evaluated. */
  readonly #named = new Map<string, EarlyValue | undefined>();

  constructor(module: Module, setting: EarlySetting, caller?: Caller) {
    this.#module = module;
    this.#setting = setting;
    this.#caller = caller;
  }

  evaluate(expression: Expression, subject = expression.range, depth = 0): EarlyValue {
    if (depth > LIMITS.nesting.most) return failure(limitExceeded('nesting', subject));
    const attempt: Attempt = { depth, isInDoubt: false };
    const scope: Scope = {
      resolve: (traversal, sink) => this.#resolve(traversal, attempt, sink),
      findFunction: (call, sink) => this.#findFunction(call, attempt, sink),
    };
    const diagnostics: Diagnostics = [];
    const value = evaluate(expression, scope, diagnostics);
    // A value that is used twice brings its errors twice.
    return { value, diagnostics: [...new Set(diagnostics)], isInDoubt: attempt.isInDoubt || diagnostics.some(isError) };
  }

  valueOfVariable(variable: Variable, depth = 0): EarlyValue {
    return this.#remembered(`var.${variable.name}`, () => this.#evaluateVariable(variable, depth)) ?? IN_DOUBT;
  }

  #remembered(key: string, compute: () => EarlyValue): EarlyValue | undefined {
    if (!this.#named.has(key)) {
      this.#named.set(key, undefined);
      this.#named.set(key, compute());
    }
    return this.#named.get(key);
  }

  #resolve(traversal: Traversal, attempt: Attempt, diagnostics: Diagnostics): Value {
    const { dialect } = this.#setting;
    const reference = parseReference(traversal, diagnostics, dialect);
    if (!reference) return UNKNOWN;
    const found = this.#lookUp(reference, traversal, attempt.depth + 1);
    attempt.isInDoubt ||= found.isInDoubt;
    diagnostics.push(...found.diagnostics);
    return applySteps(found.value, reference.rest, diagnostics);
  }

  #lookUp(reference: Reference, traversal: Traversal, depth: number): EarlyValue {
    const { dialect, workspace } = this.#setting;
    if (reference.kind === 'variable') return this.#lookUpVariable(reference, depth);
    if (reference.kind === 'local') return this.#lookUpLocal(reference, depth);
    if (reference.kind === 'path') return this.#lookUpPath(reference);
    if (dialect.earlyValues.refusesOtherNamesInArgument) return NOT_CONSTANT;
    if (reference.kind === 'terraform') {
      if (reference.name !== 'workspace') {
        return failure(undeclaredEarly('Invalid "terraform" attribute', reference, ['workspace']));
      }
      this.#setting.onInputRead();
      return workspace === undefined ? IN_DOUBT : known(stringValue(workspace));
    }
    const isOutput = reference.kind === 'module' && reference.rest.some(({ kind }) => kind === 'attribute');
    const title = isOutput ? 'Module output not supported in static context' : 'Dynamic value in static context';
    return failure(notAvailableEarly(title, traversalText(traversal), reference.range));
  }

  #lookUpPath(reference: NamedReference): EarlyValue {
    switch (reference.name) {
      case 'module':
        return known(stringValue(relativePath(this.#setting.directory, this.#module.directory)));
      case 'root':
        return known(stringValue('.'));
      case 'cwd':
        // Nothing says where Terraform is started.
        return IN_DOUBT;
      default:
        return failure(undeclaredEarly('Invalid "path" attribute', reference, ['module', 'root', 'cwd']));
    }
  }

  #undeclared(title: string, reference: NamedReference, declared: Iterable<string>, depth: number): EarlyValue {
    // Inside a local value or an argument, the walk reports it under this same title.
    const isLeftToWalk = depth > 1 && this.#setting.dialect.earlyValues.leavesIndirectMistakesToWalk;
    return isLeftToWalk || this.#module.mayHaveLost(reference.name)
      ? IN_DOUBT
      : failure(undeclaredEarly(title, reference, declared));
  }

  #lookUpLocal(reference: NamedReference, depth: number): EarlyValue {
    const { dialect } = this.#setting;
    const { locals } = this.#module;
    const local = locals.get(reference.name);
    if (!local) return this.#undeclared(dialect.titles.undeclaredEarlyLocal, reference, locals.keys(), depth);
    const found = this.#remembered(`local.${local.name}`, () => this.evaluate(local.expression, local.range, depth));
    return (
      found ??
      (dialect.earlyValues.leavesIndirectMistakesToWalk ? IN_DOUBT : failure(circularLocal(local.name, local.range)))
    );
  }

  #lookUpVariable(reference: NamedReference, depth: number): EarlyValue {
    const { variables } = this.#module;
    const variable = variables.get(reference.name);
    if (variable?.const === false && !this.#setting.dialect.needsConstVariables) {
      return failure(deniedConstant(reference));
    }
    if (variable) return this.valueOfVariable(variable, depth);
    return this.#undeclared(this.#setting.dialect.titles.undeclaredEarlyVariable, reference, variables.keys(), depth);
  }

  #evaluateVariable(variable: Variable, depth: number): EarlyValue {
    if (variable.broken) return IN_DOUBT;
    if (this.#setting.dialect.needsConstVariables && !variable.const) return NOT_CONSTANT;
    const given = this.#caller ? this.#argumentFor(variable, this.#caller, depth) : this.#inputFor(variable);
    const isAbsent = !given || (given.value.kind === 'null' && !variable.nullable);
    const found = isAbsent ? this.#defaultOf(variable) : given;
    const value = conform(found.value, variable.constraint);
    const marks = (variable.sensitive ? MARK.sensitive : MARK.none) | (variable.ephemeral ? MARK.ephemeral : MARK.none);
    if (value.kind !== 'failure') return { ...found, value: withMarks(value, marks) };
    // The walk reports an argument, or the value of a const variable, that does not fit.
    if (this.#caller || this.#setting.dialect.needsConstVariables) return IN_DOUBT;
    const problem = variable.sensitive ? 'it is not of the declared type' : value.message;
    return failure(unsuitableEarlyValue(variable.name, problem, given?.range ?? variable.header));
  }

  #argumentFor({ name }: Variable, { scope, call }: Caller, depth: number): GivenValue | undefined {
    const argument = readAttributes(call.body, []).get(name);
    return (
      argument && { ...scope.evaluate(argument.expression, argument.range, depth), range: argument.expression.range }
    );
  }

  #inputFor(variable: Variable): GivenValue | undefined {
    const { constants, onInputRead } = this.#setting;
    onInputRead();
    const raw = constants?.values.get(variable.name);
    if (!raw) return constants?.isComplete === false ? { ...IN_DOUBT, range: variable.header } : undefined;
    const diagnostics: Diagnostics = [];
    const value = inputValue(variable, raw, diagnostics);
    const range = raw.origin === 'file' ? raw.attribute.expression.range : variable.header;
    return { value, diagnostics, isInDoubt: value.kind === 'unknown', range };
  }

  #defaultOf({ default: fallback, name, header }: Variable): EarlyValue {
    const { dialect, constants } = this.#setting;
    if (fallback) return { ...known(fallback.value), isInDoubt: fallback.value.kind === 'unknown' };
    if (dialect.earlyValues.reportsMissingValueInRoot) {
      return this.#caller || !constants
        ? IN_DOUBT
        : failure(missingEarlyValue('No value for required variable', name, header));
    }
    if (!this.#caller) return IN_DOUBT;
    return failure(
      missingEarlyValue('Missing required variable in module call', name, missingItemRange(this.#caller.call.body)),
    );
  }

  #findFunction(call: Call, attempt: Attempt, diagnostics: Diagnostics): Callable | undefined {
    const { dialect, files, directory } = this.#setting;
    if (call.name.startsWith('provider::')) {
      if (dialect.earlyValues.rejectsProviderFunctions) {
        diagnostics.push(notAvailableEarly('Provider function in static context', call.name, call.nameRange));
      }
      return undefined;
    }
    const onUnreadable = (): void => {
      attempt.isInDoubt = true;
    };
    const functions = createFunctions({
      dialect: dialect.name,
      release: dialect,
      files,
      baseDirectory: directory,
      homeDirectory: '/',
      onUnreadable,
    });
    const found = findBuiltIn(functions, call.name);
    if (!found) diagnostics.push(unknownFunction(call, functions.keys()));
    return found;
  }
}
