/**
 * How a provider's schemas are kept, in the cache and in schemas/ alike:
 *
 *     4 bytes: the index's length | the index | group | group | ...
 *
 * The index and each group are deflated separately, so a run inflates only the groups that hold the types it uses.
 * The index is JSON. A group is lines of JSON, of which a run parses only those that it needs: first the position of
 * each type's block among the lines that follow, then the blocks. One that occurs several times is stored once.
 */
import type { ResourceMode } from '../../config/index.js';
import type { TypeJson } from '../../values/index.js';
import type { BlockSchema, Nesting, FunctionSignature } from './schema.js';

/** Part of every cache key. Raise it when the format changes, and make the shipped files again. */
export const FORMAT_VERSION = 5;

export const INDEX_START = 4;

/** The provider's own block is the one entry of its section, under the empty name. */
export type SchemaSection = ResourceMode | 'provider' | 'identity';

/** Everything that a plugin says of itself, before it is stored. */
export interface PluginSchemas {
  readonly sections: ReadonlyMap<SchemaSection, ReadonlyMap<string, BlockSchema>>;
  readonly functions: ReadonlyMap<string, FunctionSignature>;
  /** Older plugins must be asked for their schemas before anything else. */
  readonly needsSchemaCall: boolean;
  readonly protocol: number;
}

export interface StoredIndex {
  readonly protocol: number;
  readonly groups: readonly GroupHeader[];
  readonly functions: readonly StoredFunction[];
  readonly needsSchemaCall: boolean;
}

export type GroupHeader = readonly [section: SchemaSection, byteLength: number, names: readonly string[]];

/** `deprecation` is absent unless the block is deprecated. */
export type StoredBlock = readonly [
  attributes: readonly StoredAttribute[],
  blocks: readonly StoredNestedBlock[],
  version: number,
  deprecation?: string,
];

export type StoredAttribute = readonly [name: string, flags: number, type: StoredType, deprecationMessage?: string];

/** A type in Terraform's JSON notation, or nested attributes. */
type StoredType = TypeJson | { readonly nesting: Nesting; readonly block: number };

export type StoredNestedBlock = readonly [name: string, nesting: Nesting, block: number, min: number, max: number];

export type StoredFunction = readonly [
  name: string,
  returns: TypeJson,
  params: readonly StoredParameter[],
  variadic?: StoredParameter,
];

export type StoredParameter = readonly [name: string, type: TypeJson, allowNull: boolean, allowUnknown: boolean];

export const FLAG = { required: 1, optional: 2, computed: 4, sensitive: 8, writeOnly: 16, deprecated: 32 } as const;
