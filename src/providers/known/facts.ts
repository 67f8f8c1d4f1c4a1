import { childAt, nullValue, type Path, type Value } from '../../values/index.js';
import type { BlockSchema } from '../schema/schema.js';
import type { PlanningProfile, TextForm } from './profile.js';

/**
 * What tfwalk knows of one provider beyond its schema. All of it is model-written from the providers' schemas and
 * manuals. A provider that is not listed still works, with only its schema and its plugin's answers.
 */
export interface KnownProvider {
  /** As `NAMESPACE/NAME` in the public registries. The names of its types start with the first one's name. */
  readonly sources: readonly string[];
  /** How a release of it is made to plan. Without this, it plans blind. */
  readonly planning?: (version: string | undefined) => PlanningProfile;
  readonly textForms?: readonly TextForm[];
  /** Each row holds type names, with white space between them, and what is true of them all. */
  readonly types?: readonly (readonly [types: string, facts: TypeFacts])[];
  /** The attributes, with the value that each must have, by which an object refuses to be deleted. */
  readonly protections?: readonly (readonly [path: Path, value: string | boolean])[];
  /** Where a configuration of the provider looks for an object, by what each place is called. */
  readonly placesOf?: (config: Value, object: TypedObject) => Readonly<Record<string, Whereabouts>>;
  /** The attributes that the provider puts together from an argument and its own configuration, by name. */
  readonly merged?: ReadonlyMap<unknown, MergedAttribute>;
}

export interface MergedAttribute {
  readonly argument: string;
  /** Its value, as far as that can be told without the provider. */
  combine(argument: Value, config: Value): Value;
}

export interface TypedObject {
  readonly type: string;
  readonly schema: BlockSchema | undefined;
}

/** An account, a region or the like. */
export interface Whereabouts {
  readonly value: Value;
  /** The value is not the place's own name, but only leads to it, as a profile does to an account. */
  readonly isIndirect?: boolean;
}

export interface TypeFacts {
  /** What is lost with an object and is not in the configuration, such as `its files`. */
  readonly holds?: string;
  /** The same, for a type whose objects are of many kinds. */
  readonly holdsByKind?: (object: Value) => string | undefined;
  /** Objects are replaced in the usual course of things, and nothing is lost with them. */
  readonly isReplacedByDesign?: true;
  /** By attribute, the other one whose value it has once the object exists. People write either. */
  readonly copies?: Readonly<Record<string, string>>;
  /** The type from which objects can be moved to this one, and the argument that each of that type's becomes. */
  readonly takesOver?: { readonly type: string; readonly arguments: Readonly<Record<string, string>> };
  readonly readsFiles?: FileReading;
  /** Of a data source: it may write files while a plan reads it. */
  readonly writesFiles?: true;
  /** Of a data source: the attributes that hold another root's outputs. */
  readonly outputsIn?: readonly string[];
  /** Of such a data source: it names a workspace of HCP Terraform, and not a backend. */
  readonly namesWorkspace?: true;
}

/** Of a data source whose result is made from files. */
export interface FileReading {
  /** The arguments that name them. */
  readonly namedBy: readonly string[];
  /** The attributes that change with any of them. */
  readonly results: RegExp;
  /** The argument that leaves some of them out. */
  readonly filter?: string;
}

export const DATABASE: TypeFacts = { holds: 'its database' };
export const FILES: TypeFacts = { holds: 'its files' };
export const BACKUPS: TypeFacts = { holds: 'its backups' };
export const PACKAGES: TypeFacts = { holds: 'its images, packages or code' };
export const SECRETS: TypeFacts = { holds: 'its keys or secrets' };
export const MESSAGES: TypeFacts = { holds: 'its messages' };
export const LOGS: TypeFacts = { holds: 'its logs' };
export const USERS: TypeFacts = { holds: 'its users' };
export const RECORDS: TypeFacts = { holds: 'its records and name servers' };
export const EVERYTHING: TypeFacts = { holds: 'everything in it' };
export const BY_DESIGN: TypeFacts = { isReplacedByDesign: true };

/** A setting of a provider block that names a place. Where it is not set, the environment does. */
export function placeAt(config: Value, name: string): Whereabouts {
  const value = childAt(config, name) ?? (config.kind === 'unknown' ? config : nullValue());
  return { value, isIndirect: value.kind === 'null' };
}
