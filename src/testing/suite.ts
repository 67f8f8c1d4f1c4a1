import pLimit from 'p-limit';
import { groupBy, placeKey } from '../diagnostics/index.js';
import type { WalkDiagnostic } from '../evaluate/index.js';
import { prepareFunctions } from '../functions/index.js';
import { FileRunner, type Suite } from './file-runner.js';
import { ModulesUnderTest } from './modules-under-test.js';
import type { SuiteResult } from './outcome.js';

// A test file is a list of runs. Each run plans one module, and an apply run then carries the plan out and keeps the
// state for the runs after it. There is no evaluator here: a run is `Evaluator.plan` under a harness, which swaps in
// mocks, and an apply is a second such walk in which every object is made as soon as it is planned. Nothing real is
// made. Where that leaves the real tool's verdict open, the run notes a doubt, and a run with a doubt is `not-run`.

/** Each file under way holds the states of its runs. */
const FILES_AT_ONCE = 16;

/** Runs the files side by side. They share nothing but what is worked out once for a module. */
export async function runSuite(suite: Suite): Promise<SuiteResult> {
  await prepareFunctions(suite.configuration.tests.functionNames);
  const modules = new ModulesUnderTest(suite.evaluator, suite.configuration.dialect);
  const results = await pLimit(FILES_AT_ONCE).map(suite.files, (file) => new FileRunner(suite, file, modules).run());
  const unchecked = results.flatMap(({ traces }) => traces.unchecked);
  return {
    runs: results.flatMap(({ runs }) => runs),
    secretRanges: () => modules.secretRanges(results.flatMap(({ traces }) => traces.variableSets)),
    diagnostics: toldOnce(results.flatMap(({ diagnostics }) => diagnostics)),
    unchecked: unchecked.filter(({ failed }) => failed),
    isTransient: unchecked.some(({ isTransient }) => isTransient),
    secretTexts: results.flatMap(({ traces }) => [...traces.secretTexts]),
    privateKeys: results.flatMap(({ traces }) => [...traces.privateKeys]),
  };
}

const MOST_RELATED = 8;

/** A mistake in a module ends a run in each file that gets there. */
function toldOnce(diagnostics: readonly WalkDiagnostic[]): WalkDiagnostic[] {
  const groups = groupBy(diagnostics, ({ subject, summary, detail }) => `${placeKey(subject)}\n${summary}\n${detail}`);
  return [...groups.values()].flatMap((group) =>
    group.slice(0, 1).map((first) => {
      const places = new Map(group.flatMap(({ related = [] }) => related).map((each) => [placeKey(each.range), each]));
      const instances = group.flatMap((each) => each.instances ?? []);
      return { ...first, stage: 'test', instances, related: [...places.values()].slice(0, MOST_RELATED) };
    }),
  );
}
