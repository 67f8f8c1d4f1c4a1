import {
  isTestFile,
  type Configuration,
  type LoadedTestFile,
  type RunBlock,
  type VariableSet,
} from '../config/index.js';
import { quote, type Diagnostic } from '../diagnostics/index.js';
import type { Evaluator, WalkDiagnostic } from '../evaluate/index.js';
import { nameOf } from '../host/index.js';
import { FileScope } from './file-scope.js';
import { History } from './history.js';
import type { ModulesUnderTest } from './modules-under-test.js';
import { RunNotes } from './notes.js';
import type { RunOutcome } from './outcome.js';
import { evaluateMock, type EvaluatedMock } from './overrides.js';
import * as reasons from './reasons.js';
import { carryOut, type RunEnding, type Traces } from './run.js';

/** The test files of one root, with all that they are run with. */
export interface Suite {
  readonly configuration: Configuration;
  readonly evaluator: Evaluator;
  readonly files: readonly LoadedTestFile[];
  /** What went wrong while the root was loaded. */
  readonly loadErrors: readonly Diagnostic[];
  /** The values from the environment, the variable files and the flags. */
  valuesFor(file: LoadedTestFile): VariableSet;
  onRun?(file: LoadedTestFile, run: RunBlock): void;
}

interface FileResult {
  readonly runs: readonly RunOutcome[];
  readonly diagnostics: readonly WalkDiagnostic[];
  readonly traces: Traces;
}

/** Goes through the runs of one file in order, and hands the states and the outputs on from one to the next. */
export class FileRunner {
  readonly #suite: Suite;
  readonly #file: LoadedTestFile;
  readonly #modules: ModulesUnderTest;
  readonly #history: History;
  readonly #scope: FileScope;
  readonly #diagnostics: WalkDiagnostic[] = [];
  readonly #traces: Traces = { secretTexts: new Set(), privateKeys: new Set(), variableSets: [], unchecked: [] };

  constructor(suite: Suite, file: LoadedTestFile, modules: ModulesUnderTest) {
    const { dialect } = suite.configuration;
    this.#suite = suite;
    this.#file = file;
    this.#modules = modules;
    this.#history = new History(file, dialect);
    const surroundings = { dialect, machine: suite.evaluator.machine };
    this.#scope = new FileScope(file, suite.valuesFor(file), this.#history, surroundings);
  }

  async run(): Promise<FileResult> {
    const runs: RunOutcome[] = [];
    const notes = new RunNotes();
    const isLoaded = !this.#suite.loadErrors.some((error) => this.#isStoppedBy(error));
    const mocks = isLoaded ? this.#prepare(notes) : [];
    let stop: Pick<RunOutcome, 'status' | 'reason'> | undefined;
    if (!isLoaded) stop = { status: 'not-run', reason: reasons.NOT_LOADED };
    else if (notes.errors.length > 0) stop = { status: 'skip', reason: reasons.FILE_HAS_ERROR };
    else if (!notes.isClean()) stop = { status: 'not-run', reason: notes.doubts[0] };
    this.#diagnostics.push(...notes.errors);
    for (const run of this.#file.runs) {
      if (stop) {
        runs.push({ name: run.name, range: run.header, causes: [], ...stop });
        continue;
      }
      const { outcome, ending } = await this.#runOne(run, mocks);
      runs.push(outcome);
      if (ending.status === 'error') stop = { status: 'skip', reason: reasons.afterError(run) };
      if (ending.status === 'skip') stop = { status: 'skip', reason: ending.reason };
      if (ending.mayChangeMachine) stop = { status: 'not-run', reason: reasons.afterEffects(run) };
    }
    if (isLoaded) this.#diagnostics.push(...this.#scope.errorsOfUnusedVariables());
    return { runs, diagnostics: this.#diagnostics, traces: this.#traces };
  }

  /** A mistake in another test file keeps only that file from running. */
  #isStoppedBy({ subject: { file } }: Diagnostic): boolean {
    return file.path === this.#file.path || !isTestFile(nameOf(file.path));
  }

  #prepare(notes: RunNotes): EvaluatedMock[] {
    notes.errors.push(...this.#history.circularReads());
    return this.#file.mocks.map((mock) => evaluateMock(mock, this.#scope, notes));
  }

  async #runOne(run: RunBlock, mocks: readonly EvaluatedMock[]): Promise<{ outcome: RunOutcome; ending: RunEnding }> {
    this.#suite.onRun?.(this.#file, run);
    const start = Date.now();
    const shared = { file: this.#file, scope: this.#scope, history: this.#history, traces: this.#traces, mocks };
    const ending = await carryOut(run, { ...shared, modules: this.#modules });
    const { status, reason, errors } = ending;
    this.#history.record(run, ending);
    const here = { message: `The run ${quote(run.name)} ends on this`, range: run.header };
    for (const error of errors) {
      const isEvident = error.subject.file.path === this.#file.path;
      this.#diagnostics.push(isEvident ? error : { ...error, related: [here, ...(error.related ?? [])] });
    }
    const timing = { start, duration: Date.now() - start };
    const causes = errors.map(({ subject }) => subject);
    return { ending, outcome: { name: run.name, range: run.header, status, reason, causes, timing } };
  }
}
