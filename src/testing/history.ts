import type { Dialect, LoadedTestFile, ModuleNode, RunBlock } from '../config/index.js';
import type { Diagnostic, Range } from '../diagnostics/index.js';
import { traversalsOf, type Attribute, type Expression } from '../hcl/index.js';
import { EMPTY_STATE, type KnownState } from '../plan/index.js';
import { deepMarks, mapChildren, MARK, objectValue, withMarks, withoutMarksDeep, type Value } from '../values/index.js';
import * as messages from './messages.js';
import type { TestStatus } from './outcome.js';

/** What a run leaves for those after it. */
export interface Legacy {
  readonly status: TestStatus;
  /** Absent when it did not get as far. */
  readonly outputs?: ReadonlyMap<string, Value>;
  /** After an apply. */
  readonly state?: KnownState;
}

/** A run that was not run, and whose state or outputs are therefore not known. */
export interface Lost {
  readonly lostIn: RunBlock;
}

/** Runs share a state if they name the same key, or else run the same `module` block's source. */
type StateKey = string | ModuleNode | undefined;

/** The states and the outputs that the runs of one file have left so far. */
export class History {
  readonly #file: LoadedTestFile;
  readonly #dialect: Dialect;
  readonly #states = new Map<StateKey, KnownState | Lost>();
  readonly #outputs = new Map<string, Value | Lost>();
  readonly #lastApplies = new Map<StateKey, string>();
  readonly #readRuns: ReadonlySet<string>;

  constructor(file: LoadedTestFile, dialect: Dialect) {
    this.#file = file;
    this.#dialect = dialect;
    const expressions = [...valuesOf(file.variables), ...file.runs.flatMap(expressionsOf)];
    this.#readRuns = new Set(expressions.flatMap(runsReadBy).map(({ name }) => name));
  }

  stateOf(run: RunBlock): KnownState | Lost {
    return this.#states.get(this.#keyOf(run)) ?? EMPTY_STATE;
  }

  /** Undefined when no run of that name can be read now. */
  outputsOf(name: string): Value | Lost | undefined {
    return this.#outputs.get(name);
  }

  /** Whether a later run may see any of this one's values. */
  outlives(run: RunBlock): boolean {
    return run.command === 'apply' || this.#readRuns.has(run.name);
  }

  record(run: RunBlock, { status, outputs = new Map(), state }: Legacy): void {
    const [key, isLost] = [this.#keyOf(run), status === 'not-run'];
    const left = isLost ? { lostIn: run } : state;
    if (run.command === 'apply' && left) this.#states.set(key, left);
    if (this.#dialect.testRuns.remembersEveryRun) {
      this.#outputs.set(run.name, isLost ? { lostIn: run } : objectValue(outputs));
    } else if (run.command === 'apply') {
      this.#outputs.delete(this.#lastApplies.get(key) ?? '');
      this.#lastApplies.set(key, run.name);
      this.#outputs.set(run.name, isLost ? { lostIn: run } : asSaved(outputs));
    }
  }

  /** A tool that orders runs by what they read cannot order one that reads itself or a later one. */
  circularReads(): Diagnostic[] {
    if (!this.#dialect.testRuns.remembersEveryRun) return [];
    const positions = new Map(this.#file.runs.map(({ name }, at) => [name, at]));
    return this.#file.runs.flatMap((run, at) =>
      expressionsOf(run)
        .flatMap(runsReadBy)
        .filter(({ name }) => (positions.get(name) ?? -1) >= at)
        .map(({ name, range }) => messages.readsLaterRun(name, range)),
    );
  }

  #keyOf(run: RunBlock): StateKey {
    return run.stateKey ?? (run.module === 'root' ? '' : this.#file.modules.get(run));
  }
}

/** A state holds no null output, and hands on a sensitive one as plain. As a private one it still stays out of messages. */
function asSaved(outputs: ReadonlyMap<string, Value>): Value {
  const saved = [...outputs].filter(([, { kind }]) => kind !== 'null');
  return mapChildren(objectValue(new Map(saved)), (output) =>
    deepMarks(output) & MARK.sensitive ? withMarks(withoutMarksDeep(output, MARK.sensitive), MARK.private) : output,
  );
}

function valuesOf(variables: ReadonlyMap<string, Attribute>): Expression[] {
  return Array.from(variables.values(), ({ expression }) => expression);
}

function expressionsOf({ variables, assertions }: RunBlock): Expression[] {
  return [...valuesOf(variables), ...assertions.flatMap(({ condition, message }) => [condition, message])];
}

export function runsReadBy(expression: Expression): { name: string; range: Range }[] {
  return traversalsOf(expression).flatMap(({ root, steps: [first], range }) =>
    root === 'run' && first?.kind === 'attribute' ? [{ name: first.name, range }] : [],
  );
}
