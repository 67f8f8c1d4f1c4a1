import type { Type } from '../../values/index.js';

export type Nesting = 'single' | 'list' | 'set' | 'map' | 'group';

/** Whether the value is one body, rather than a collection of them. */
export function isOneBody(nesting: Nesting): nesting is 'single' | 'group' {
  return nesting === 'single' || nesting === 'group';
}

export interface BlockSchema {
  readonly attributes: ReadonlyMap<string, AttributeSchema>;
  readonly blocks: ReadonlyMap<string, NestedBlockSchema>;
  readonly deprecated: boolean;
  readonly deprecationMessage: string;
  /** Of a resource type whose provider has changed how it stores its objects. Otherwise it is 0, and left out. */
  readonly version?: number;
}

export interface AttributeSchema {
  /** What a configured value is converted to. For nested attributes, it says which of them are optional. */
  readonly type: Type;
  /** Protocol 6's nested attributes. Their block has attributes only. */
  readonly nested: { readonly nesting: Nesting; readonly block: BlockSchema } | undefined;
  readonly required: boolean;
  readonly optional: boolean;
  /** The plugin requires it, but may take it from the environment. It is then `optional` here. */
  readonly mayComeFromEnvironment?: boolean;
  readonly computed: boolean;
  readonly sensitive: boolean;
  readonly writeOnly: boolean;
  readonly deprecated: boolean;
  readonly deprecationMessage: string;
}

export interface NestedBlockSchema {
  readonly nesting: Nesting;
  readonly minItems: number;
  /** Zero for no limit. */
  readonly maxItems: number;
  readonly block: BlockSchema;
}

export interface FunctionParameter {
  readonly name: string;
  readonly type: Type;
  readonly allowNull: boolean;
  readonly allowUnknown: boolean;
}

export interface FunctionSignature {
  readonly params: readonly FunctionParameter[];
  readonly variadic: FunctionParameter | undefined;
  readonly returns: Type;
}
