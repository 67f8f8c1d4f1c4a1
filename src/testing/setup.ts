import type { LoadedTestFile, RunBlock, VariableSet } from '../config/index.js';
import type { KnownState } from '../plan/index.js';
import type { FileScope } from './file-scope.js';
import type { ModuleUnderTest } from './modules-under-test.js';
import type { EvaluatedMock, Overrides } from './overrides.js';

/** All that one run is carried out with. */
export interface RunSetup {
  readonly run: RunBlock;
  readonly file: LoadedTestFile;
  readonly scope: FileScope;
  readonly module: ModuleUnderTest;
  readonly mocks: readonly EvaluatedMock[];
  /** Those of the run, over those of the file. */
  readonly overrides: Overrides;
  readonly variableSet: VariableSet;
  readonly state: KnownState;
  /** Picks the made-up values. Runs whose values nothing keeps share one, so that a plugin is asked the same. */
  readonly seed: string;
}
