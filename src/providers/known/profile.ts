import { compareVersions, parseVersion } from '../../config/index.js';
import type { Path, Value } from '../../values/index.js';
import type { PluginSurroundings } from '../plugin/calls.js';

/** How a provider is made to plan with no service behind it. Names are those of its block's arguments. */
export interface PlanningProfile {
  /** The data sources that only compute, each with the setting that must be known for it, if any. */
  readonly dataSources?: Readonly<Record<string, string | null>>;
  /** Those with schemas so large that one plan takes seconds. They have no checks of their own while planning. */
  readonly slowTypes?: RegExp;
  /** Its functions that look at files. They are never called, since a plugin sees none of the root's. */
  readonly fileFunctions?: readonly string[];
  /** The resource types whose objects are nothing but their values. Only these are ever applied, and only in a test. */
  readonly valuesOnly?: RegExp;
  /** A change to these forces a replacement, which the plugin does not say when their old value is made up. */
  readonly replacingArguments?: RegExp;
  /** Absent for a provider that plans unconfigured. */
  readonly standIn?: StandInProfile;
  /**
   * It may well need a configuration, and gets none. Then it still tells an update from a replacement for most edits,
   * but its errors prove nothing. So only a comparison asks it.
   */
  readonly isBlind?: true;
  /** By name, the types that the plugin cannot plan without its service or a real state, and that are planned in its place. */
  readonly rules?: ReadonlyMap<string, PlanRules>;
}

/** For every provider of which no better way is known. */
export const BLIND: PlanningProfile = { isBlind: true };

export interface StandInProfile {
  /** Set in place of credentials, where the provider's version has the argument. */
  readonly fixed: Readonly<Record<string, Setting>>;
  readonly surroundings: PluginSurroundings;
  /** Region, project and the like, taken from the user's block. One that it lacks is unknown: the environment may set it. */
  readonly locations: readonly string[];
  /** The path of the default tags or labels, which are taken too. The provider has no validator for them. */
  readonly labels?: readonly string[];
  /** Taken as they are. One that is unknown makes the labels unknown. */
  readonly options: readonly string[];
  /** The attributes that the provider fills from these settings, whatever else is unknown. */
  readonly filled: readonly string[];
  /** What else, besides the marker, shows that a value or an error comes from the stand-in. */
  readonly madeUp?: RegExp;
  /** How the id of an existing object starts, for a provider that decides on a replacement by that. */
  readonly idPrefix?: (object: Value) => string;
}

/** All that a provider does when it plans one type. A change that forces no replacement is an update. */
export interface PlanRules {
  readonly replacedBy: readonly Path[];
  /** Absent where all that the plugin lacks is a real state. It then plans whatever needs no made-up one. */
  readonly creation?: {
    readonly defaults?: Readonly<Record<string, Setting>>;
    /** The computed attributes that a plan cannot know before the object is made. */
    readonly comeWithApply?: readonly string[];
  };
  /** The computed attributes that an update of these arguments works out again. */
  renewedBy(changed: readonly string[]): readonly string[];
  /** Whether only the service can tell if an update of these arguments is a replacement after all. */
  isInDoubt?(changed: readonly string[], config: Value): boolean;
}

export type Setting = string | number | boolean;

/** The form that a provider expects of the text in some attributes. A placeholder for one must have it too. */
export interface TextForm {
  readonly attributes: RegExp;
  readonly prefix: string;
}

/** A build with no version is taken to be the newest. */
export function isOlder(version: string | undefined, than: string): boolean {
  const [left, right] = [parseVersion(version ?? ''), parseVersion(than)];
  return left !== undefined && right !== undefined && compareVersions(left, right) < 0;
}
