import { digestOfNamedFiles } from '../changes/index.js';
import { modulesOf, TERRAFORM, type VariableSet } from '../config/index.js';
import type { Root } from '../deployments/index.js';
import { startOf, type Range } from '../diagnostics/index.js';
import { ResultMerger, undeclaredInputs, type PlanResult, type WalkResult } from '../evaluate/index.js';
import {
  privateTextsIn,
  secretsInInputs,
  unparsedSecrets,
  type CheckedDeployment,
  type Examination,
} from '../findings/index.js';
import type { Host } from '../host/index.js';
import type { Settings } from '../options/index.js';
import { runRules } from '../rules/index.js';
import { DeploymentWalks } from './deployment-walks.js';
import type { DeploymentInputs } from './inputs.js';
import { internalError, withheldValues } from './messages.js';
import { ownFilesOf } from './own-files.js';
import { RootPolicies } from './policies.js';
import type { PreparedConfiguration, LoadedRoot } from './root-evaluator.js';
import type { LoadedConfiguration, OpenRoot } from './root-loader.js';

/** Walks a root as `validate` would, then each of its deployments as `plan` would, and runs the rules on both. */
export async function examine(root: LoadedRoot, settings: Settings): Promise<Examination> {
  const { open } = root;
  const merger = new ResultMerger();
  const policies = new RootPolicies(root, settings);
  const configurations: PreparedConfiguration[] = [];
  const deployments: CheckedDeployment[] = [];
  const plannedModules = new Set<string>();
  let walks: DeploymentWalks | undefined;
  for (const inputs of open.inputs) {
    const prepared = await root.prepare(inputs);
    const { configuration, evaluator } = prepared;
    const { module } = configuration.root;
    if (walks === undefined || prepared !== configurations.at(-1)) {
      walks = new DeploymentWalks(evaluator, open.root, settings);
      configurations.push(prepared);
      merger.add(await walks.validate(root.validationInputs(inputs)));
      merger.add({ diagnostics: runRules('configuration', configuration, settings.checks) });
    }
    merger.add({ diagnostics: undeclaredInputs(module, [withoutSharedValues(inputs)]) });
    const planInputs = root.planInputs(inputs, module);
    const name = planInputs.variableSet?.name;
    if (!settings.planChecks) continue;
    const result = await walks.plan(planInputs, inputs.deployment);
    merger.add(result, name);
    merger.add(await policies.checkPlan(result, inputs), name);
    // A root is compared only if something that it read has changed, so it must read these now.
    for (const instance of result.plan.instances) digestOfNamedFiles(instance, open.files, module.directory);
    for (const { node } of result.plan.modules) if (!node.remote) plannedModules.add(node.module.directory);
    merger.add({ unchecked: withheldValues(module, inputs.variableSet) });
    if (name !== undefined) deployments.push(checkedDeployment(inputs, planInputs.workspace, result));
  }
  const loaded = configurations.map(({ configuration }) => configuration);
  merger.add({
    diagnostics: runRules('files', { [Symbol.iterator]: () => ownFilesOf(open, loaded, settings) }, settings.checks),
  });
  const walked = merger.result();
  const variableSets = open.inputs.map(({ variableSet }) => variableSet);
  const examination = examinationOf(open, configurations, walked);
  const ranges = (): Range[] => [
    ...configurations.flatMap(({ evaluator }) => evaluator.secretRanges(variableSets)),
    ...examination.secrets.ranges(),
  ];
  return {
    ...examination,
    deployments,
    plannedModules: [...plannedModules],
    providers: [...new Set(configurations.flatMap(({ providers }) => [...providers.values()]))],
    secrets: { ...examination.secrets, ranges, texts: walked.secretTexts, privateKeys: walked.privateKeys },
  };
}

/** The problems of loading a root, together with those of its walks. */
export function examinationOf(
  { root, files, inputs, problems }: OpenRoot,
  loaded: readonly LoadedConfiguration[],
  ...later: readonly WalkResult[]
): Examination {
  const configurations = loaded.map(({ configuration }) => configuration);
  const steps = [problems, ...loaded.map((each) => each.problems), ...configurations, ...later];
  const diagnostics = steps.flatMap((step) => step.diagnostics);
  const modules = [...new Set(configurations.flatMap(modulesOf))];
  const variableSets = inputs.map(({ variableSet }) => variableSet);
  const ranges = (): Range[] => [
    ...modules.slice(0, 1).flatMap(({ module }) => secretsInInputs({ ...problems, module, variableSets })),
    ...unparsedSecrets(modules, diagnostics),
  ];
  return {
    root,
    files,
    dialect: configurations[0]?.dialect ?? TERRAFORM,
    start: loaded[0]?.start ?? startOf(root.directory),
    modules,
    downloads: loaded.flatMap(({ downloads }) => downloads),
    needs: configurations.flatMap(({ providerNeeds }) => providerNeeds),
    providers: [],
    deployments: [],
    diagnostics,
    unchecked: steps.flatMap(({ unchecked }) => unchecked),
    secrets: { ranges, texts: [], privateTexts: privateTextsIn(variableSets) },
  };
}

/** Nothing else is shown of a root that met a bug: which of its values are sensitive is not known. */
export function failedExamination(root: Root, host: Host, failure: unknown): Examination {
  const start = startOf(root.directory);
  const nothing = { modules: [], downloads: [], needs: [], providers: [], deployments: [], unchecked: [] };
  const secrets = { ranges: () => [], texts: [] };
  return {
    root,
    files: host.filesIn(),
    dialect: TERRAFORM,
    start,
    diagnostics: [internalError(failure, start, host.log)],
    secrets,
    ...nothing,
  };
}

function checkedDeployment(
  { deployment, variableSet: { name, files } }: DeploymentInputs,
  workspace: string | undefined,
  { unknownVariables, readsUnknownWorkspace }: PlanResult,
): CheckedDeployment {
  const { source = 'automatic', guessed = false } = deployment ?? {};
  return { name, source, guessed, varFiles: files, workspace, unknownVariables, readsUnknownWorkspace };
}

/** A variable file that several roots use sets variables that only the others declare. */
function withoutSharedValues({ deployment, variableSet }: DeploymentInputs): VariableSet {
  const shared = new Set(deployment?.declaredElsewhere);
  return { ...variableSet, values: new Map([...variableSet.values].filter(([name]) => !shared.has(name))) };
}
