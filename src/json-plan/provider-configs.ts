import {
  parseConstraints,
  providerAddressOf,
  providerKey,
  versionText,
  type ModuleNode,
  type ProviderConfig,
} from '../config/index.js';
import { layOut, type ConfigGraph, type ResourceVertex } from '../graph/index.js';
import type { ExpressionWriter } from './expressions.js';
import { objectOf, type JsonObject } from './json.js';
import { mayBeCredential } from './secret-arguments.js';

interface Configured {
  readonly node: ModuleNode;
  readonly localName: string;
  readonly block: ProviderConfig | undefined;
}

/** The configurations of providers, under the keys by which resources name them: `aws`, `module.edge:aws.west`. */
export class ProviderConfigs {
  readonly #graph: ConfigGraph;
  readonly #byKey = new Map<string, Configured>();

  constructor(graph: ConfigGraph) {
    this.#graph = graph;
    for (const { node, config } of graph.verticesOfKind('provider')) {
      this.#add({ node, localName: config.localName, block: config });
    }
    const { root } = graph;
    for (const localName of root.module.requiredProviders.keys()) {
      this.#add({ node: root, localName, block: undefined });
    }
  }

  keyOf({ node, resource, configuredBy }: ResourceVertex): string {
    if (typeof configuredBy === 'object') {
      const { config } = configuredBy;
      return this.#add({ node: configuredBy.node, localName: config.localName, block: config });
    }
    return this.#add(this.#outermostUse(node, resource.provider.localName));
  }

  /** Once every resource has been given its key. */
  toJson(expressions: ExpressionWriter): JsonObject | undefined {
    const { providers, dialect } = this.#graph;
    return objectOf(this.#byKey, ({ node, localName, block }) => {
      const address = providerAddressOf(node.module, localName, dialect);
      const constraint = node.module.requiredProviders.get(localName)?.constraint ?? block?.constraint;
      const layout = block && layOut(block.body, providers.get(address)?.configSchema());
      return {
        name: localName,
        full_name: address,
        alias: block?.alias,
        version_constraint: constraint && normalised(constraint.text),
        module_address: node.address || undefined,
        expressions: layout && expressions.body(node, layout, mayBeCredential),
      };
    });
  }

  #add(configured: Configured): string {
    const { node, localName, block } = configured;
    const key = (node.address && `${node.address}:`) + providerKey({ localName, alias: block?.alias });
    if (!this.#byKey.has(key)) this.#byKey.set(key, configured);
    return key;
  }

  /** A configuration that no block declares belongs to the outermost module that has a use for it. */
  #outermostUse(start: ModuleNode, localName: string): Configured {
    const addressIn = ({ module }: ModuleNode): string => providerAddressOf(module, localName, this.#graph.dialect);
    const isUsedBy = ({ module }: ModuleNode): boolean =>
      module.requiredProviders.has(localName) ||
      [...module.resources.values()].some(({ provider }) => provider.localName === localName);
    let owner = start;
    for (let node = start.parent; node; node = node.parent) {
      if (addressIn(node) === addressIn(start) && isUsedBy(node)) owner = node;
    }
    return { node: owner, localName, block: undefined };
  }
}

/** `>= 3.1` is written `>= 3.1.0`. After `~>`, the number of parts has a meaning. */
function normalised(constraint: string): string | undefined {
  const parts = parseConstraints(constraint, 'provider')?.map(({ operator, version }) => {
    const numbers = operator === '~>' ? version.numbers.join('.') : versionText(version);
    return `${operator === '=' ? '' : `${operator} `}${numbers}${version.prerelease && `-${version.prerelease}`}`;
  });
  return parts?.join(', ');
}
