import type { Configuration, VariableSet } from '../config/index.js';
import type { Diagnostic, Range, Unchecked } from '../diagnostics/index.js';
import { buildGraph } from '../graph/index.js';
import type { FileSystem } from '../host/index.js';
import type { Provider } from '../providers/index.js';
import { FunctionTable } from './function-table.js';
import { mergeDiagnostics, mergeUnchecked } from './merge.js';
import type { IgnoredFinder } from './plan/absent-files.js';
import { undeclaredInputs } from './plan/inputs.js';
import { runWalk } from './run.js';
import { secretRanges } from './secrets.js';
import { askProviders } from './validators.js';
import type { Walk } from './walk.js';

export interface CheckRequest {
  readonly configuration: Configuration;
  readonly providers: ReadonlyMap<string, Provider>;
  readonly files: FileSystem;
  readonly findIgnored: IgnoredFinder;
  readonly homeDirectory: string;
  readonly workspace: string | undefined;
  readonly variableSets: readonly VariableSet[];
  readonly planChecks: boolean;
  readonly requireVars: boolean;
  readonly emptyState: boolean;
}

export interface CheckResult {
  readonly diagnostics: Diagnostic[];
  readonly unchecked: Unchecked[];
  /** To be blanked out of excerpts, fixes and messages. The ranges take a search, which a clean root does not need. */
  readonly secrets: { readonly ranges: () => Range[]; readonly texts: string[] };
}

/** Builds a root's graph and walks it: once as `validate` would, then once for each variable set as `plan` would. */
export async function checkConfiguration(request: CheckRequest): Promise<CheckResult> {
  const { configuration, providers, workspace, variableSets, requireVars, emptyState } = request;
  const { root, testRoots, dialect } = configuration;
  const functions = new FunctionTable({ ...request, dialect, rootDirectory: root.module.directory });
  const common = { workspace, requireVars, emptyState };
  const graph = buildGraph(root, providers, dialect);
  const graphs = [graph, ...testRoots.map((testRoot) => buildGraph(testRoot, providers, dialect))];

  const walks: Walk[] = [];
  for (const each of graphs) {
    const variableSet = each === graph ? variableSets[0] : undefined;
    walks.push(await runWalk(each, functions, { ...common, stage: 'validate', variableSet }));
  }
  for (const variableSet of request.planChecks ? setsToPlan(request) : []) {
    walks.push(await runWalk(graph, functions, { ...common, stage: 'plan', variableSet }));
  }
  await askProviders(walks);

  const diagnostics = mergeDiagnostics([
    ...graphs.flatMap((each) => each.diagnostics),
    ...undeclaredInputs(root.module, variableSets),
    ...walks.flatMap((walk) => walk.diagnostics),
  ]);
  return {
    diagnostics,
    unchecked: mergeUnchecked(walks.flatMap((walk) => walk.unchecked)),
    secrets: {
      ranges: () => graphs.flatMap((each) => secretRanges(each, variableSets)),
      texts: walks.flatMap((walk) => [...walk.secretTexts]),
    },
  };
}

/** A root that is given no values at all may be a module for others to call, so its defaults prove nothing. */
function setsToPlan({ configuration, variableSets, requireVars }: CheckRequest): (VariableSet | undefined)[] {
  const { variables } = configuration.root.module;
  const isGiven = (set: VariableSet): boolean =>
    requireVars || set.hasFiles || [...set.values.keys()].some((name) => variables.has(name));
  return variableSets.map((set) => (isGiven(set) ? set : undefined));
}
