import type { Range } from '../diagnostics/index.js';
import type { Attribute, Body, Expression, ParsedFile, Traversal, TypeConstraint } from '../hcl/index.js';
import type { Value } from '../values/index.js';

/** The decoded files of one directory. It knows nothing of its callers, so roots share it. */
export interface Module {
  readonly directory: string;
  readonly files: readonly ParsedFile[];
  readonly variables: ReadonlyMap<string, Variable>;
  readonly locals: ReadonlyMap<string, Attribute>;
  readonly outputs: ReadonlyMap<string, Output>;
  /** By address: `aws_vpc.main`, `data.aws_region.current`, `ephemeral.x.y`, `action.x.y`. */
  readonly resources: ReadonlyMap<string, Resource>;
  readonly calls: ReadonlyMap<string, ModuleCall>;
  /** By `name` or `name.alias`. */
  readonly providerConfigs: ReadonlyMap<string, ProviderConfig>;
  /** By local name. */
  readonly requiredProviders: ReadonlyMap<string, RequiredProvider>;
  readonly checks: ReadonlyMap<string, Check>;
  readonly imports: readonly Import[];
  readonly moves: readonly Move[];
  readonly removals: readonly Removal[];
  readonly requiredVersions: readonly WrittenConstraint[];
  /** From `compatible_with` in OpenTofu's `language` blocks. */
  readonly compatibleVersions: readonly WrittenConstraint[];
  readonly backend: Backend | undefined;
  /** Whether a declaration of `name` may have been lost to a syntax error, so that its absence proves nothing. */
  mayHaveLost(name: string): boolean;
}

export interface Backend {
  readonly type: string;
  readonly typeRange: Range;
  readonly header: Range;
}

interface Declaration {
  /** The block's type and labels. */
  readonly header: Range;
  /** It has an error that was reported on loading. It counts as declared, is unknown, and is checked no further. */
  readonly broken: boolean;
}

/** A `validation`, `precondition`, `postcondition` or `assert` block. */
export interface ConditionBlock {
  readonly header: Range;
  readonly condition: Expression;
  readonly message: Expression;
}

export interface Variable extends Declaration {
  readonly name: string;
  readonly description: string | undefined;
  /** `any` when no type is declared. */
  readonly constraint: TypeConstraint;
  /** Whether text from `--var` or the environment is the value itself, rather than an expression to parse. */
  readonly takesPlainText: boolean;
  /** Converted to the type, with the defaults of optional attributes filled in. */
  readonly default: { readonly value: Value; readonly expression: Expression } | undefined;
  readonly nullable: boolean;
  readonly sensitive: boolean;
  readonly ephemeral: boolean;
  /** Undefined where the block does not say. */
  readonly const: boolean | undefined;
  readonly deprecated: string | undefined;
  readonly rules: readonly ConditionBlock[];
}

export interface Output extends Declaration {
  readonly name: string;
  readonly description: string | undefined;
  readonly value: Expression | undefined;
  readonly constraint: TypeConstraint | undefined;
  readonly sensitive: boolean;
  readonly ephemeral: boolean;
  readonly deprecated: { readonly message: string; readonly range: Range } | undefined;
  readonly dependsOn: readonly Traversal[];
  readonly preconditions: readonly ConditionBlock[];
}

/** `enabled` is OpenTofu's. When a block has more than one, the loader reports it and keeps the first. */
export interface Repetition {
  readonly kind: 'count' | 'for_each' | 'enabled';
  readonly expression: Expression;
}

/** `aws`, `aws.west`, or in OpenTofu `aws.by_region[each.key]`. */
export interface ProviderReference {
  readonly localName: string;
  readonly alias: string | undefined;
  readonly key: Expression | undefined;
  readonly range: Range;
}

export interface PassedProvider {
  readonly inChild: ProviderReference;
  readonly inParent: ProviderReference;
}

export type ResourceMode = 'managed' | 'data' | 'ephemeral' | 'action' | 'list';

export interface Resource extends Declaration {
  readonly mode: ResourceMode;
  readonly type: string;
  readonly name: string;
  readonly address: string;
  readonly typeRange: Range;
  /** What is left for the provider's schema once the meta-arguments are taken out. For an action or a list, its `config`. */
  readonly body: Body;
  readonly repetition: Repetition | undefined;
  /** As written, or else implied by the type's first word, with the header as its range. */
  readonly provider: ProviderReference;
  readonly providerIsExplicit: boolean;
  readonly dependsOn: readonly Traversal[];
  readonly preconditions: readonly ConditionBlock[];
  readonly postconditions: readonly ConditionBlock[];
  /** Each path starts at an attribute of the resource, which is the traversal's root. */
  readonly ignoreChanges: readonly Traversal[] | 'all';
  readonly replaceTriggeredBy: readonly Expression[];
  readonly createBeforeDestroy: boolean | undefined;
  readonly preventDestroy: boolean | undefined;
  readonly actionTriggers: readonly ActionTrigger[];
  /** A `prevent_destroy` that is no constant. It has one value for all the instances of the block. */
  readonly preventDestroyWhen: Expression | undefined;
  /** The `destroy` of its lifecycle. With false, an object is forgotten where it would have been destroyed. */
  readonly destroys: boolean | undefined;
  readonly connection: Connection | undefined;
  readonly provisioners: readonly Provisioner[];
  /** The name of the `check` block that holds this data source. */
  readonly check: string | undefined;
  /** For a `list` block of a query file. */
  readonly listing?: Listing | undefined;
}

export interface Listing {
  readonly limit: Expression | undefined;
  readonly includeResource: Expression | undefined;
  readonly hasConfig: boolean;
}

export interface ActionTrigger {
  readonly header: Range;
  readonly events: readonly string[];
  readonly condition: Expression | undefined;
  readonly actions: readonly Expression[];
}

export interface Connection {
  readonly header: Range;
  readonly body: Body;
}

export interface Provisioner {
  readonly type: string;
  readonly header: Range;
  readonly typeRange: Range;
  readonly body: Body;
  readonly when: 'create' | 'destroy';
  readonly connection: Connection | undefined;
}

export interface ModuleCall extends Declaration {
  readonly name: string;
  readonly source: Expression | undefined;
  readonly version: Attribute | undefined;
  /** The arguments that are left for the called module's variables. */
  readonly body: Body;
  readonly repetition: Repetition | undefined;
  readonly dependsOn: readonly Traversal[];
  /** Undefined when there is no `providers` argument, so default configurations are inherited. */
  readonly providers: readonly PassedProvider[] | undefined;
}

export interface ProviderConfig extends Declaration {
  readonly localName: string;
  readonly alias: string | undefined;
  readonly body: Body;
  readonly forEach: Expression | undefined;
  /** It stands for a test's `mock_provider` block, and so needs no settings. */
  readonly isMock?: true;
  /** The deprecated `version` argument. */
  readonly constraint: WrittenConstraint | undefined;
}

export interface WrittenConstraint {
  readonly text: string;
  readonly range: Range;
}

export interface RequiredProvider {
  readonly localName: string;
  /** `registry.terraform.io/hashicorp/aws`. */
  readonly address: string;
  readonly constraint: WrittenConstraint | undefined;
  /** Without the local name: `west` for `aws.west`. */
  readonly configurationAliases: readonly string[];
  /** `configuration_aliases` also lists the bare name, so a caller has to pass the default configuration too. */
  readonly needsDefaultPassed: boolean;
  readonly range: Range;
  /** Its source could not be read, so `address` is a guess and nothing should be fetched for it. */
  readonly broken: boolean;
}

export interface Check extends Declaration {
  readonly name: string;
  readonly assertions: readonly ConditionBlock[];
}

/** A module or resource as `import`, `moved` and `removed` name it, relative to the block's module. */
export interface Target {
  readonly modules: readonly { readonly name: string; readonly key: Expression | undefined }[];
  /** Absent when the target is a module. */
  readonly resource:
    | {
        readonly mode: ResourceMode;
        readonly type: string;
        readonly address: string;
        readonly key: Expression | undefined;
      }
    | undefined;
  readonly range: Range;
}

export interface Import {
  readonly header: Range;
  readonly to: Target;
  readonly id: Expression | undefined;
  readonly identity: Expression | undefined;
  readonly forEach: Expression | undefined;
  readonly provider: ProviderReference | undefined;
  /** Of the whole `provider` argument. */
  readonly providerRange: Range | undefined;
}

export interface Move {
  readonly header: Range;
  readonly from: Target;
  readonly to: Target;
}

export interface Removal {
  readonly header: Range;
  readonly from: Target;
  /** False when the object is only taken out of the state. */
  readonly destroys: boolean;
  readonly connection: Connection | undefined;
  readonly provisioners: readonly Provisioner[];
}

/** A module in its place under one root. */
export interface ModuleNode {
  readonly module: Module;
  /** `module.a.module.b`, or empty for the root. */
  readonly address: string;
  readonly parent: ModuleNode | undefined;
  readonly call: ModuleCall | undefined;
  /** By call name. A call whose module could not be had is absent, and the reason is already reported. */
  readonly children: ReadonlyMap<string, ModuleNode>;
  /** Set on the module at which a downloaded package is entered. */
  readonly remote:
    { readonly source: string; readonly version: string | undefined; readonly packageDirectory: string } | undefined;
}
