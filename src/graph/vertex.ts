import type {
  ActionTrigger,
  Check,
  Import,
  ModuleCall,
  ModuleNode,
  Output,
  ProviderConfig,
  Provisioner,
  Resource,
  Variable,
} from '../config/index.js';
import type { Range } from '../diagnostics/index.js';
import type { Attribute } from '../hcl/index.js';
import type { Provider } from '../providers/index.js';
import type { Layout } from './layout.js';

export type Vertex =
  | VariableVertex
  | ValidationVertex
  | LocalVertex
  | OutputVertex
  | ResourceVertex
  | TriggerVertex
  | ProviderVertex
  | CallVertex
  | CallEndVertex
  | ArgumentsVertex
  | CheckVertex
  | ImportVertex;

export type VertexOf<Kind extends Vertex['kind']> = Extract<Vertex, { kind: Kind }>;

interface Common {
  /** The module that it is in. */
  readonly node: ModuleNode;
  /** Its address within that module, which no other vertex of its kind has: `var.name`, `aws_vpc.main`. */
  readonly name: string;
  readonly range: Range;
}

export interface VariableVertex extends Common {
  readonly kind: 'variable';
  readonly variable: Variable;
  /** What the caller passes. Its references are the calling module's. */
  readonly argument: Attribute | undefined;
}

/** A variable's rules: after its value, and before everything that reads it. */
export interface ValidationVertex extends Common {
  readonly kind: 'validation';
  readonly variable: Variable;
}

export interface LocalVertex extends Common {
  readonly kind: 'local';
  readonly local: Attribute;
}

export interface OutputVertex extends Common {
  readonly kind: 'output';
  readonly output: Output;
}

export interface ResourceVertex extends Common {
  readonly kind: 'resource';
  readonly resource: Resource;
  /** Its provider's block, or `implied` for a default configuration with none. Undefined when it comes from outside. */
  configuredBy?: ProviderVertex | 'implied';
  /** Set when schemas are attached. */
  schemas?: ResourceSchemas;
}

export interface ResourceSchemas {
  /** Undefined when the provider could not be had. */
  readonly provider: Provider | undefined;
  readonly layout: Layout;
  /** The resource's own block. Its references count even where no provisioner uses it. */
  readonly connection: Layout | undefined;
  readonly provisioners: readonly ProvisionerLayouts[];
}

export interface ProvisionerLayouts {
  readonly provisioner: Provisioner;
  readonly layout: Layout;
  /** The resource's connection block merged with the provisioner's own. */
  readonly connection: Layout | undefined;
}

/** Apart from its resource, because an action may read the resource that triggers it. */
export interface TriggerVertex extends Common {
  readonly kind: 'trigger';
  readonly resource: Resource;
  readonly trigger: ActionTrigger;
}

export interface ProviderVertex extends Common {
  readonly kind: 'provider';
  readonly config: ProviderConfig;
  /** The reference tools check only the configurations that something uses. */
  used: boolean;
  /** Set when schemas are attached. */
  schemas?: { readonly provider: Provider | undefined; readonly layout: Layout };
}

/** Makes the instances of the called module, so everything in that module comes after it. */
export interface CallVertex extends Common {
  readonly kind: 'call';
  readonly call: ModuleCall;
}

/** Comes after everything in the called module. A reference to the module as a whole waits for it. */
export interface CallEndVertex extends Common {
  readonly kind: 'call-end';
  readonly call: ModuleCall;
}

/** The arguments of a module that could not be loaded. Its call cannot wait for them, since modules may feed each other. */
export interface ArgumentsVertex extends Common {
  readonly kind: 'arguments';
  readonly call: ModuleCall;
}

export interface CheckVertex extends Common {
  readonly kind: 'check';
  readonly check: Check;
}

export interface ImportVertex extends Common {
  readonly kind: 'import';
  readonly block: Import;
}

const QUALIFIERS: Partial<Record<Vertex['kind'], string>> = {
  validation: ' (validation)',
  'call-end': ' (end)',
  arguments: ' (arguments)',
};

/** The full address, as cycles and drawings show it. */
export function labelOf({ kind, node, name }: Vertex): string {
  return `${node.address}${node.address && '.'}${name}${QUALIFIERS[kind] ?? ''}`;
}
