import type { Module, ModuleCall, ModuleNode, Variable } from '../../config/index.js';
import { textOf, type Diagnostics } from '../../diagnostics/index.js';
import { bodySchema, evaluateConstant, readPartialBody, type Attribute, type BodySchema } from '../../hcl/index.js';
import { convert, holdsObject, types, type Value } from '../../values/index.js';
import type { ConfigGraph } from '../config-graph.js';
import { placeholderFor } from '../placeholder.js';
import { readContent } from '../read-content.js';

const DEPRECATION_SETTING = bodySchema({ optional: ['ignore_nested_deprecations'] });
const callSchemas = new WeakMap<Module, BodySchema>();

export function addRootVariables(graph: ConfigGraph): void {
  for (const variable of graph.root.module.variables.values()) addVariable(graph, graph.root, variable, undefined);
}

/** Pairs each variable of a called module with the argument that its caller passes. */
export function addModuleVariables(graph: ConfigGraph): void {
  for (const node of graph.nodes) {
    if (!node.call) continue;
    const passed = readArguments(graph, node.call, node.module);
    const constants = new Map<string, Value>();
    for (const variable of node.module.variables.values()) {
      const argument = passed.get(variable.name);
      const constant = argument ? undefined : plainDefault(variable);
      if (constant) constants.set(variable.name, constant);
      else addVariable(graph, node, variable, argument);
    }
    graph.constants.set(node, constants);
  }
}

/** A default that no check looks at. Most variables of a large module are left at one, and it needs no vertex. */
function plainDefault({
  default: fallback,
  broken,
  rules,
  sensitive,
  ephemeral,
  constraint,
}: Variable): Value | undefined {
  const isChecked = broken || rules.length > 0 || sensitive || ephemeral || holdsObject(constraint.type);
  return isChecked ? undefined : fallback?.value;
}

/** Needs the variables' own vertices. Readers of a variable wait for its validation when it has one. */
export function addVariableValidations(graph: ConfigGraph): void {
  for (const value of graph.verticesOfKind('variable')) {
    const { node, name, range, variable } = value;
    if (variable.rules.length === 0) continue;
    const validation = { kind: 'validation', node, name, range, variable } as const;
    graph.add(validation);
    graph.connect(validation, value);
  }
}

function addVariable(graph: ConfigGraph, node: ModuleNode, variable: Variable, argument: Attribute | undefined): void {
  if (variable.broken) return;
  graph.add({ kind: 'variable', node, name: `var.${variable.name}`, range: variable.header, variable, argument });
}

/** Whether a call on the way to a module asks not to hear of the deprecated values that are used in it. */
export function ignoresNestedDeprecations({ call, parent }: ModuleNode): boolean {
  if (!call || !parent) return false;
  const [setting] = readPartialBody(call.body, DEPRECATION_SETTING, []).attributes.values();
  const value = setting && convert(evaluateConstant(setting.expression, []), types.bool);
  return (value?.kind === 'bool' && value.value) || ignoresNestedDeprecations(parent);
}

function readArguments(
  { dialect, diagnostics }: ConfigGraph,
  call: ModuleCall,
  module: Module,
): ReadonlyMap<string, Attribute> {
  const body = dialect.ignoresNestedDeprecations ? readPartialBody(call.body, DEPRECATION_SETTING, []).rest : call.body;
  const problems: Diagnostics = [];
  const { attributes } = readContent(body, callSchema(module), problems);
  diagnostics.push(
    ...problems.filter(({ subject }) => subject.start === subject.end || !module.mayHaveLost(textOf(subject))),
  );
  return attributes;
}

function callSchema(module: Module): BodySchema {
  let schema = callSchemas.get(module);
  if (!schema) {
    const attributes = [...module.variables.values()].map(({ name, broken, constraint, default: fallback }) => {
      const placeholder = (): string => placeholderFor(constraint.type);
      return [name, { required: !fallback && !broken, type: constraint.type, placeholder }] as const;
    });
    schema = { attributes: new Map(attributes), blocks: new Map() };
    callSchemas.set(module, schema);
  }
  return schema;
}
