import {
  writtenSourceOf,
  type ModuleCall,
  type ModuleNode,
  type Output,
  type Resource,
  type Variable,
} from '../config/index.js';
import { marksOf } from '../evaluate/index.js';
import type { ConfigGraph, ResourceVertex } from '../graph/index.js';
import { evaluateConstant, readAttributes } from '../hcl/index.js';
import type { BlockSchema } from '../providers/index.js';
import { MARK, sortedByKey, stringValue } from '../values/index.js';
import type { ExpressionWriter } from './expressions.js';
import { objectOf, unlessEmpty, type JsonObject } from './json.js';
import { ProviderConfigs } from './provider-configs.js';
import { takesSecret } from './secret-arguments.js';
import type { PlanSecrets } from './secrets.js';

/** Writes `configuration`: the code of the root and of all that it calls, with nothing evaluated but constants. */
export class ConfigurationWriter {
  readonly #graph: ConfigGraph;
  readonly #secrets: PlanSecrets;
  readonly #expressions: ExpressionWriter;
  readonly #providers: ProviderConfigs;

  constructor(graph: ConfigGraph, secrets: PlanSecrets, expressions: ExpressionWriter) {
    this.#graph = graph;
    this.#secrets = secrets;
    this.#expressions = expressions;
    this.#providers = new ProviderConfigs(graph);
  }

  toJson(): JsonObject {
    const root = this.#module(this.#graph.root);
    return { provider_config: this.#providers.toJson(this.#expressions), root_module: root };
  }

  #module(node: ModuleNode): JsonObject {
    const { outputs, resources, calls, variables } = node.module;
    const listed = sortedByKey(resources).flatMap(([address, { mode }]) =>
      mode === 'managed' || mode === 'data' ? (this.#graph.find(node, 'resource', address) ?? []) : [],
    );
    return {
      outputs: objectOf(outputs, (output) => this.#output(node, output)),
      resources: unlessEmpty(listed.map((vertex) => this.#resource(vertex))),
      module_calls: objectOf(calls, (call) => this.#call(node, call)),
      variables: objectOf(variables, (variable) => ({
        default: variable.default && this.#expressions.valueOfVariable(node, variable, variable.default.value),
        description: this.#description(variable),
        sensitive: variable.sensitive || undefined,
      })),
    };
  }

  #output(node: ModuleNode, output: Output): JsonObject {
    return {
      sensitive: output.sensitive || undefined,
      expression: output.value && this.#expressions.expression(node, output.value, marksOf(output) !== MARK.none),
      depends_on: this.#expressions.addresses(output.dependsOn),
      description: this.#description(output),
    };
  }

  #resource(vertex: ResourceVertex): JsonObject {
    const { node, resource, schemas } = vertex;
    const { address, mode, type, name } = resource;
    const provisioners = schemas?.provisioners.map(({ provisioner, layout }) => ({
      type: provisioner.type,
      expressions: this.#expressions.body(node, layout, takesSecret),
    }));
    return {
      ...{ address, mode, type, name },
      provider_config_key: this.#providers.keyOf(vertex),
      provisioners: provisioners && unlessEmpty(provisioners),
      expressions: schemas && this.#expressions.body(node, schemas.layout, takesSecret),
      schema_version: schemaVersionOf(schemas?.layout.schema),
      ...this.#metaArguments(node, resource),
    };
  }

  #call(node: ModuleNode, call: ModuleCall): JsonObject {
    const child = node.children.get(call.name);
    const expressions = objectOf(readAttributes(call.body, []), ({ name, expression }) => {
      const variable = child?.module.variables.get(name);
      return this.#expressions.expression(node, expression, !variable || marksOf(variable) !== MARK.none);
    });
    return {
      source: this.#secrets.text(writtenSourceOf(call)),
      expressions,
      module: child ? this.#module(child) : {},
      version_constraint: call.version && this.#secrets.text(evaluateConstant(call.version.expression, [])),
      ...this.#metaArguments(node, call),
    };
  }

  #metaArguments(node: ModuleNode, { repetition, dependsOn }: Resource | ModuleCall): JsonObject {
    return {
      ...(repetition && {
        [`${repetition.kind}_expression`]: this.#expressions.expression(node, repetition.expression),
      }),
      depends_on: this.#expressions.addresses(dependsOn),
    };
  }

  #description({ description, header }: Variable | Output): string | undefined {
    return description && !header.file.isPrivate ? this.#secrets.text(stringValue(description)) : undefined;
  }
}

/** Undefined where the provider could not be had. */
export function schemaVersionOf(schema: BlockSchema | undefined): number | undefined {
  return schema && (schema.version ?? 0);
}
