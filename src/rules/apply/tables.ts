// The shape of what we know of a cloud. README.md in this folder says where the facts come from.
import type { Argument } from './argument.js';
import type { CloudObject } from './cloud-object.js';

export interface Cloud {
  readonly uniqueKeys: readonly UniqueKey[];
  readonly ranges: readonly AddressRanges[];
  readonly closedSets: readonly ClosedSet[];
  readonly growingSets: readonly GrowingSet[];
  readonly names: readonly NameRule[];
  readonly creationChecks: readonly CreationCheck[];
}

/** Names with white space between them, which keeps a long list short. */
export type Names = string;

export function namesIn(names: Names = ''): string[] {
  return names.split(/\s+/).filter((name) => name !== '');
}

export interface NameScope {
  /** Ends the sentence "It must be unique…". */
  readonly wording: string;
  /** The same for two objects that are sure to be in one scope. */
  keyOf(object: CloudObject): string | undefined;
}

/** Something of which the cloud refuses a second. A type whose second creation only updates the first has no row. */
export interface UniqueKey {
  readonly types: Names;
  /** Rows with the same namespace share their keys. Without one, each type has its own. */
  readonly namespace?: string;
  readonly scope: NameScope;
  /** The pattern of nested blocks that each have a key. `key` and `within` then start at such a block. */
  readonly blocks?: string;
  /** Patterns of arguments. Each that is set claims its value. */
  readonly key: Names;
  /**
   * Arguments that narrow the scope, whether they are set or not. `=text` stands for one that a type implies,
   * and `@` for the identifier of the object that holds the block.
   */
  readonly within?: Names;
  readonly ignoresCase?: true;
  /** Gives one spelling to a key that has several. */
  readonly normalize?: (key: string, object: CloudObject) => string;
  /** With this argument set, an object takes the place of the other. */
  readonly unless?: string;
  /** The cloud accepts the same request twice, and refuses the second only if one of these differs. */
  readonly ifDiffering?: Names;
  /** It answers the second request with the first object, whose content the two then share. */
  readonly isSharedIfAlike?: true;
  /** The second is refused only if this is true of one of the two. */
  readonly ifEither?: (object: CloudObject) => boolean;
}

/** Address ranges that make up a network, or that a subnet takes from one. */
export interface AddressRanges {
  readonly type: string;
  /** An `extension` adds its ranges to a network that is declared elsewhere. */
  readonly role: 'network' | 'extension' | 'subnet';
  readonly ranges: Names;
  /** The same for all the objects of one network. */
  networkOf(object: CloudObject): string | undefined;
}

/** Arguments, each as its type and a pattern: `aws_instance.root_block_device.*.volume_type`. */
interface ValueSet {
  readonly arguments: Names;
}

export interface ClosedSet extends ValueSet {
  /** Whether the set holds for an object. By default it does. */
  readonly appliesTo?: (object: CloudObject) => boolean;
  /** Whether leaving the argument out is a mistake too. */
  readonly isRequired?: true;
  /** The argument on whose value the set depends. */
  readonly given?: (object: CloudObject) => Argument | undefined;
  /** A sentence on what the cloud takes, when it does not take this value. */
  objection(value: string, given: string): string | undefined;
}

export interface GrowingSet extends ValueSet {
  /** `an instance type`. */
  readonly noun: string;
  /** What was meant, when a value is so near to a known one that it cannot be a new one. */
  correction(value: string): string | undefined;
}

/** What the names in some arguments must be like. It leaves out what the provider checks in a plan. */
export interface NameRule extends ValueSet {
  readonly demands: readonly NameDemand[];
  /** Whether the rule holds for an object. By default it does. */
  readonly appliesTo?: (object: CloudObject) => boolean;
  /** Matches what the argument also takes in the place of a name, such as a whole identifier. */
  readonly exempts?: RegExp;
  /** Starts the sentence that the demands end. By default, "The name". */
  readonly subject?: string;
  readonly advice?: string;
}

export interface NameDemand {
  /** Ends the sentence "The name…". */
  readonly wording: string;
  readonly isOfLength?: true;
  /** Whether some text in the place of each `HOLE` may meet it. */
  isMetBy(name: string): boolean;
}

/** A combination of arguments that the provider refuses only while it creates an object. */
export interface CreationCheck {
  readonly types: Names;
  /** The constraint for the provider's releases that make the check. */
  readonly versions: string;
  /** The pattern of nested blocks that are each checked. The conditions then start at such a block. */
  readonly blocks: string | undefined;
  /** All must hold. The finding lies on the first argument that they read. */
  readonly refusedIf: readonly ArgumentCondition[];
  /** A sentence on what the provider wants, without its full stop. */
  readonly demand: string;
}

export interface ArgumentCondition {
  /** Patterns of arguments. */
  readonly reads: readonly string[];
  /** False unless it surely does. */
  holds(block: Argument, object: CloudObject): boolean;
}
