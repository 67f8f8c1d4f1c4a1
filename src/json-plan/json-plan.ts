// A deployment's plan in the format of `terraform show -json`, for the tools that read one. It differs from a real one
// in three ways. What only the cloud or the pipeline knows is unknown, like what is known after apply. An action that
// is not sure is the worst that can happen. No secret is in it. All that we add lies under the key `tfwalk`, apart from
// `before_unknown`.
import { gapsIn } from '../changes/index.js';
import type { Comparison } from '../comparison/index.js';
import { inputValue, type VariableSet } from '../config/index.js';
import { enforceLimit, type Range } from '../diagnostics/index.js';
import type { ConfigGraph } from '../graph/index.js';
import type { Address } from '../plan/index.js';
import { isContainer } from '../values/index.js';
import { listedChanges } from './actions.js';
import { ConfigurationWriter } from './configuration.js';
import { ExpressionWriter } from './expressions.js';
import { objectOf, writeJson, type Json, type JsonObject } from './json.js';
import { outputEntries } from './outputs.js';
import { moduleTreeOf, ResourceWriter, type ListedObject } from './resources.js';
import { PlanSecrets } from './secrets.js';

/** Which deployment a plan is of, and how it was made. */
export interface JsonPlanHeading {
  /** The root's folder, from the top of the repository. */
  readonly root: string;
  readonly deployment: string;
  /** Nothing declares with which values it is deployed. */
  readonly guessed: boolean;
  /** The release of Terraform or OpenTofu whose language it was read in. */
  readonly toolVersion: string;
  /** A real plan would stop at an error. */
  readonly errored: boolean;
}

export interface JsonPlanSource extends JsonPlanHeading {
  /** With the values that providers add, also where nothing changes. */
  readonly comparison: Comparison;
  /** False for the first plan that stands in where no base was asked for, or none could be had. */
  readonly compared: boolean;
  readonly caveats: readonly string[];
  readonly graph: ConfigGraph;
  readonly variableSet: VariableSet;
  /** The file and line that a reader can open. */
  readonly locate: (range: Range) => JsonObject;
}

/** An element is written at least twice, each time with its marks. */
const LEAST_CHARACTERS_PER_ELEMENT = 20;

/** Throws a `LimitError` for a plan that is too large. */
export function jsonPlanOf(source: JsonPlanSource): string {
  const { comparison, graph, compared, caveats, errored } = source;
  const { plan } = comparison;
  const elements = plan.instances.reduce((sum, { value }) => sum + (isContainer(value) ? value.size : 0), 0);
  enforceLimit('planSize', elements * LEAST_CHARACTERS_PER_ELEMENT);
  const secrets = new PlanSecrets(comparison);
  const expressions = new ExpressionWriter(graph, secrets);
  const writer = new ResourceWriter(comparison, secrets, source.locate);
  const changes = listedChanges(comparison);
  const resources = changes.map((change) => writer.entryOf(change));
  const outputs = outputEntries(comparison, secrets);
  const waiting = new Set(changes.map(({ instance }) => instance));
  const read = plan.instances.filter((instance) => instance.resource.mode === 'data' && !waiting.has(instance));
  const valuesOf = (side: 'prior' | 'planned', more: readonly ListedObject[] = []): JsonObject => ({
    outputs: objectOf(outputs, (entry) => entry[side]),
    root_module: moduleTreeOf([...resources.flatMap((entry) => entry[side] ?? []), ...more], secrets),
  });
  const notPlanned = [...new Set(gapsOf(comparison).map((address) => secrets.address(address) ?? source.root))];
  return documentOf(
    source,
    { compared, caveats, not_planned: notPlanned },
    {
      variables: variablesOf(source, expressions),
      planned_values: valuesOf('planned'),
      resource_changes: resources.map(({ change }) => change),
      output_changes: objectOf(outputs, ({ change }) => change),
      prior_state: {
        format_version: '1.0',
        terraform_version: source.toolVersion,
        values: valuesOf(
          'prior',
          read.flatMap((instance) => writer.readObjectOf(instance) ?? []),
        ),
      },
      configuration: new ConfigurationWriter(graph, secrets, expressions).toJson(),
      applyable: !errored && comparison.changes.length + comparison.outputs.length > 0,
      complete: !errored && notPlanned.length === 0,
    },
  );
}

/** For a deployment that could not be planned at all. It still gets a file, so that no older one passes for its plan. */
export function emptyJsonPlan(heading: JsonPlanHeading): string {
  return documentOf(
    heading,
    { compared: false, caveats: [], not_planned: [heading.root] },
    {
      planned_values: { root_module: {} },
      resource_changes: [],
      configuration: { root_module: {} },
      applyable: false,
      complete: false,
    },
  );
}

function documentOf(heading: JsonPlanHeading, own: JsonObject, body: JsonObject): string {
  const { root, deployment, guessed, toolVersion, errored } = heading;
  const tfwalk = { root, deployment, guessed, ...own };
  return `${writeJson({ format_version: '1.2', terraform_version: toolVersion, tfwalk, ...body, errored })}\n`;
}

/** The modules and blocks whose objects are missing from the plan, or have no values in it. */
function gapsOf({ plan, changes }: Comparison): Address[] {
  return [
    ...gapsIn(plan),
    ...(plan.state === 'unknown' ? [] : plan.state.gaps),
    ...changes.filter(({ type }) => type === 'module'),
    ...plan.instances.filter(({ resource, schema }) => resource.mode === 'managed' && !schema),
  ].map(({ address }) => address);
}

/** As they are given, before any conversion. One that is unknown or hidden has no `value`. */
function variablesOf({ comparison, variableSet }: JsonPlanSource, expressions: ExpressionWriter): Json | undefined {
  const { node, variables } = comparison.plan.root;
  return objectOf(node.module.variables, (variable, name) => {
    const raw = variableSet.values.get(name);
    const given = raw ? inputValue(variable, raw, []) : variable.default?.value;
    const isKnown = given !== undefined && variables.get(name)?.kind !== 'unknown';
    return { value: isKnown ? expressions.valueOfVariable(node, variable, given) : undefined };
  });
}
