import { compareVersions, parseVersion, type Version } from '../versions.js';
import { OPENTOFU_RELEASES, TERRAFORM_RELEASES } from './releases.js';

/** Chooses between what holds for Terraform and what holds for OpenTofu. */
type Either = <Fact>(terraform: Fact, opentofu: Fact) => Fact;

/** Whether a root runs on a release or a later one. A tool with no such release is given `NEVER`. */
type Since = (terraform: string, opentofu: string) => boolean;

/** What is known of the release that a root runs on. */
export interface ReleaseKnowledge {
  /** It is this one or a later one. */
  readonly oldest: Version;
  /** It is no later one. */
  readonly isPinned: boolean;
}

/** Every way in which Terraform and OpenTofu, and their last releases, differ. No other code asks which one it is. */
export type Dialect = Readonly<ReturnType<typeof differences>>;

/** It is no version, so no release comes after it. */
const NEVER = 'never';

function differences(either: Either, maybeSince: Since, surelySince: Since) {
  return {
    name: either<'terraform' | 'opentofu'>('terraform', 'opentofu'),
    /** As sentences name it. */
    product: either('Terraform', 'OpenTofu'),
    /** The host of a provider or module address that names none. */
    registryHost: either('registry.terraform.io', 'registry.opentofu.org'),
    /** The file that pins the tool's version. `.tool-versions` uses `name`. */
    versionFile: either('.terraform-version', '.opentofu-version'),
    /** The oldest release that reads this language, and the newest minor release that we know. */
    firstRelease: either(release(0, 12), release(1, 6)),
    knownRelease: either(release(1, 16), release(1, 12)),
    releases: either(TERRAFORM_RELEASES, OPENTOFU_RELEASES),
    ...features(either),
    ...loadingChecks(either),
    ...walkChecks(either),
    ...additions(maybeSince),
    ...changesOfBehaviour(surelySince),
    earlyValues: earlyValueRules(either),
    testFiles: testFileRules(either, maybeSince),
    testRuns: testRunRules(either),
    titles: titles(either, surelySince),
  };
}

function release(major: number, minor: number): Version {
  return { numbers: [major, minor, 0], prerelease: '' };
}

/** What only one of the two can express. */
function features(either: Either) {
  return {
    /** `x.tofu` is read, and hides `x.tf`. */
    readsTofuFiles: either(false, true),
    /** `tofu.workspace` means `terraform.workspace`. */
    hasTofuSymbol: either(false, true),
    /** `action` blocks, `action_trigger` and references to actions. */
    hasActions: either(true, false),
    /** `enabled` in a `lifecycle` block. */
    hasEnabled: either(false, true),
    /** A module's objects move when its call gains or loses `count`. */
    movesModulesImplicitly: either(false, true),
    hasEncryption: either(false, true),
    hasProviderForEach: either(false, true),
    hasOutputTypes: either(true, false),
    /** A `connection` block directly in `removed`. */
    hasRemovedConnection: either(true, false),
    /** A module's source may use only variables that are declared `const`. Otherwise it may use all but those that deny it. */
    needsConstVariables: either(true, false),
    allowsImportsInChildModules: either(true, false),
    /** Words that may stand before a resource's type in the address of an `import` or `moved` block. */
    addressPrefixes: either(['data', 'ephemeral', 'resource', 'list'], ['data', 'ephemeral']),
    /** The same for a `removed` block, which then rejects them by name. */
    removedPrefixes: either(['data'], ['data', 'ephemeral']),
  };
}

/**
 * What a later release accepts and an earlier one refuses. It is accepted unless an earlier one is pinned, since the
 * files then prove no mistake. The tables in releases.ts hold it against `required_version`.
 */
function additions(since: Since) {
  return {
    /** `*.tfquery.hcl`, with `list` blocks. */
    readsQueryFiles: since('1.14', NEVER),
    hasLanguageBlock: since(NEVER, '1.12'),
    /** `destroy` in a resource's `lifecycle` block. */
    hasDestroySetting: since('1.16', '1.12'),
    /** `destroy = false` also spares an object that is replaced. */
    forgetsReplacedObjects: since('1.16.3', '1.12'),
    /** `prevent_destroy` may be an expression. */
    computesPreventDestroy: since(NEVER, '1.12'),
    hasImportIdentity: since('0', '1.12'),
    hasConstVariables: since('0', '1.12'),
    /** The events `before_destroy` and `after_destroy`, and `on_failure`. */
    hasDestroyActions: since('1.16', NEVER),
    followsImportsInChildModules: since('1.16', NEVER),
    allowsUnderscoreInNamespace: since('1.16', NEVER),
    /** A provider's `source` and `version` may use variables and local values. */
    computesRequirements: since('1.17', NEVER),
    allowsDeprecatedOutputsUnderTest: since('1.16.6', '0'),
    /** A called module's output hands on the deprecated parts of its value, instead of being warned of them. */
    passesDeprecatedParts: since('1.16', NEVER),
    /** `x == null` is sensitive or ephemeral only if `x` is so as a whole. */
    comparesToNullShallowly: since(NEVER, '1.12'),
    /** YAML's `<<` takes a list of mappings. */
    mergesYamlLists: since(NEVER, '1.12'),
  };
}

/** What a later release refuses, or reads in another way. It holds only where the root cannot run on an earlier one. */
function changesOfBehaviour(since: Since) {
  return {
    /** `terraform_data` has a `store` block, and so another type. */
    hasDataStore: since('1.16', NEVER),
    /** `contains` may look for null. To earlier releases that is a common mistake. */
    searchesForNull: since('1.16', NEVER),
    /** Actions are ordered in another way, in which a cycle of earlier releases may be none. */
    hasReorderedActions: since('1.16', NEVER),
    warnsOfBackendInChildModule: since('1.15.9', '0'),
    /** In a `terraform` block, `language`, `experiments` and a `.tf` file's `required_version` are for another tool. */
    ignoresTerraformSettings: since(NEVER, '1.12'),
    rejectsEphemeralCount: since('0', '1.12'),
    /** `replace_triggered_by` may name only attributes that exist. */
    checksReplacementTriggers: since(NEVER, '1.12'),
    deprecatesWinRm: since(NEVER, '1.12'),
  };
}

/** What only one of the two checks while it loads a configuration, or reports in another place. */
function loadingChecks(either: Either) {
  return {
    checksBackendType: either(true, false),
    /** Entries of variable files are evaluated and held against the declarations, even by `validate`. */
    checksVariableFiles: either(true, false),
    /** An `import` block's `to` must be a managed resource. */
    checksImportAddress: either(true, false),
    /** A `moved` block may not name an ephemeral resource. */
    checksMovedAddress: either(false, true),
    /** An address may not use a word such as `var` as a resource type. */
    reservesAddressWords: either(true, false),
    /** A key in an import's address has to be a literal unless the block has `for_each`. */
    importKeysNeedForEach: either(true, false),
    /** An import with both `id` and `identity` is reported on the block, instead of on those two. */
    reportsImportIdentifiersOnBlock: either(true, false),
    /** A repeated import is reported on `to`, by its resource, instead of on the block, by its instance. */
    reportsDuplicateImportOnTarget: either(true, false),
    /** Both `count` and `for_each` is reported on `for_each`, instead of on whichever comes first. */
    reportsRepetitionOnForEach: either(true, false),
    /** What an ephemeral resource may not hold is named on loading, by its block. */
    checksEphemeralBlocks: either(false, true),
    /** Terraform passes over `ephemeral` and `removed` blocks in override files. */
    readsEveryOverride: either(false, true),
    /** A `removed` block should have one `lifecycle` block, and no provisioner that it keeps from running. */
    checksRemovedLifecycle: either(false, true),
    /** A `removed` block that does not set `destroy` destroys the object. */
    destroysRemovedByDefault: either(true, false),
    /** A provisioner for a removed module is reported on the `removed` block, instead of on itself. */
    reportsProvisionerOnRemoved: either(false, true),
    rejectsEmptyDeprecation: either(false, true),
    rejectsDeprecatedRootOutputs: either(true, false),
    /** `module_variable_optional_attrs` is reported as concluded, and malformed experiments as such. */
    readsExperimentNames: either(false, true),
    /** Attributes of a variable's default or argument that its type has no place for. */
    warnsOfIgnoredAttributes: either(false, true),
  };
}

/** How the two differ once they evaluate a configuration. */
function walkChecks(either: Either) {
  return {
    /** To `validate`, a resource or module with one instance is an object of unknowns, instead of unknown itself. */
    knowsShapesInValidate: either(true, false),
    /** Deprecation travels with a value and is reported where that is used, instead of on the attribute's name. */
    tracksDeprecatedValues: either(true, false),
    /** A module argument of the wrong type is reported on itself, instead of on the variable's declaration. */
    blamesArgumentForItsType: either(true, false),
    /** A provider's problem deep inside an argument is placed there, instead of on the block. */
    placesProblemsInsideArguments: either(true, false),
    /** A provider's problem with `rule[1]` is placed on the second `rule` block. */
    placesProblemsOnOneOfBlocks: either(true, false),
    /** `validate` holds an import against its target, whose keys see only `each`, but takes any `for_each` and a secret `id`. */
    checksImportTargets: either(true, false),
    /** A reference to an output that a module lacks waits for that module as a whole, which can make a cycle. */
    waitsForModuleOfMissingOutput: either(true, false),
    /** An ephemeral value in a nested block or attribute is reported on the outermost one, instead of on itself. */
    blamesOutermostForEphemeral: either(true, false),
    /** A bare `string`, `number`, `bool` or `any` is no reference, so it fails only where it is evaluated. */
    passesOverTypeNames: either(true, false),
    /** The state records `destroy = false`, which so outlasts its block. */
    storesDestroySetting: either(false, true),
    /** A module call may set `ignore_nested_deprecations`. */
    ignoresNestedDeprecations: either(true, false),
    /** A `for_each` set is refused for the type of its members, even while some of them are unknown. */
    checksPartlyUnknownSets: either(false, true),
    /** `validate` takes a resource's `for_each` that fails to evaluate for unknown, and leaves the error to `plan`. */
    overlooksFailedForEach: either(false, true),
    /** A module's argument is searched for ephemeral values only after conversion, which may drop them. */
    convertsBeforeEphemeralCheck: either(true, false),
    refusesSensitiveRuleMessages: either(false, true),
    /** A configured provider may have more functions than its schema lists, a call may name an alias, and uses its block. */
    configuresProvidersForFunctions: either(false, true),
  };
}

/** How the two evaluate what is needed before there is a graph, such as a module's source. */
function earlyValueRules(either: Either) {
  return {
    /** Only variables, locals and paths have values. Anything else is refused in the argument, and unknown in a local. */
    refusesOtherNamesInArgument: either(true, false),
    /** An argument that stays unknown is an error, instead of being left until its value is given. */
    rejectsUnknown: either(true, false),
    /** An undeclared name or a cycle among the locals behind an argument is left to the walk. */
    leavesIndirectMistakesToWalk: either(true, false),
    /** A required variable with no value is reported for the root, instead of for a module call. */
    reportsMissingValueInRoot: either(true, false),
    /** A call of a provider's function is an error of its own, instead of an unknown. */
    rejectsProviderFunctions: either(false, true),
    /** A `version` that cannot be read still calls for a registry source. */
    countsInvalidVersion: either(false, true),
  };
}

function testFileRules(either: Either, since: Since) {
  return {
    /** The `test` and `variable` blocks, `state_key`, `parallel`, `override_during` and a mock's `source`. */
    hasExtensions: either(true, false),
    /** Run blocks have distinct names; provider blocks and mocks share one set of names, and runs use only those. */
    checksNames: either(true, false),
    /** A repeated mock or override is reported on itself, instead of on the block around it and under another title. */
    reportsRepeatOnItself: either(true, false),
    /** The alias of a `mock_provider` must be a valid name. */
    checksMockAliases: either(false, true),
    /** A `provider` block may have a version, and makes its provider a requirement. */
    providersAreRequirements: either(false, true),
    /** Mocked values are constant objects, instead of expressions that are evaluated when the test runs. */
    mockValuesAreConstant: either(false, true),
    /** An override may name an instance, must be of its block's kind, and should exist. */
    checksOverrideTargets: either(true, false),
    /** A run's module may come from git or a URL, besides a registry or a folder. */
    allowsUrlSources: either(false, true),
    /** Below a run's module, a call's source cannot use variables, locals or functions. */
    needsLiteralSources: !since('1.16.1', '0'),
  };
}

/** How `terraform test` and `tofu test` differ once the files are read. */
function testRunRules(either: Either) {
  return {
    /** A mocked resource has its values in a plan, and gets them afresh in each run, instead of once when it is applied. */
    composesMocksInEveryPlan: either(false, true),
    /** A mocked value must fit its attribute exactly, and that must be computed and left unset. Otherwise it is made to fit, or ignored. */
    checksMockValues: either(false, true),
    /** All the objects of a mocked type get the same made-up strings. */
    generatesByType: either(false, true),
    /** A made-up string has eight characters, or else any number from four to fifteen and capitals among them. */
    formOfMadeUpText: either('axxx0xxx', 'aAxxA0xxAx'),
    /** A test's provider reaches a module only if the module's own files use or require it. */
    passesOnlyNeededProviders: either(true, false),
    /** A mock is passed over if its module calls the provider by another name than that of its type. */
    missesRenamedMocks: either(false, true),
    /** An override whose target does not exist is an error. */
    refusesAbsentTargets: either(false, true),
    /** An override names a block in every instance of its module, instead of in the one that has no key. */
    overridesEveryInstance: either(false, true),
    /** An overridden module is still evaluated, with all in it mocked. */
    evaluatesOverriddenModules: either(false, true),
    /** To an assertion, an output that is not known yet is null. */
    readsUnknownOutputsAsNull: either(false, true),
    /** `run.NAME` is any earlier run, anywhere, with its marks. Otherwise it is the last apply of a state, and no assertion sees it. */
    remembersEveryRun: either(true, false),
    /**
     * The file has variables of its own, which its other blocks read, and a mistake in one skips the runs that need it.
     * Otherwise `var.NAME` in a `variables` block is what the module gets from outside the file.
     */
    hasFileScope: either(true, false),
    /** An assertion sees a variable converted to its type, instead of as it was given. */
    convertsVariables: either(true, false),
    /** The variable files in the test folder hold only for the test files there. */
    scopesTestFolderValues: either(true, false),
    /** A failure that an apply was expected to meet, and did not, fails the run. Otherwise it is an error, as in a plan. */
    outlivesMissingFailure: either(true, false),
    /** The module under test may have ephemeral outputs. */
    takesEphemeralOutputs: either(true, false),
    titles: {
      unknownAssertion: either('Unknown condition value', 'Unknown condition run'),
      badMockValue: either('Failed to compute attribute', 'Invalid mock/override field'),
    },
  };
}

/** The same mistake under another title. */
function titles(either: Either, since: Since) {
  return {
    unsupportedVersion: since(NEVER, '1.12')
      ? 'Incompatible module'
      : either('Unsupported Terraform Core version', 'Unsupported OpenTofu Core version'),
    duplicateBackend: either("Duplicate 'backend' configuration block", 'Duplicate backend configuration'),
    duplicateCloud: either('Duplicate HCP Terraform configurations', 'Duplicate cloud configurations'),
    backendAndCloud: either(
      "Conflicting 'cloud' and 'backend' configuration blocks are present",
      'Both a backend and a cloud configuration are present',
    ),
    invalidEphemeralType: either('Invalid ephemeral resource type', 'Invalid ephemeral resource type name'),
    /** As in `Duplicate ephemeral "TYPE" configuration`. */
    ephemeralNoun: either('ephemeral', 'ephemeral resource'),
    invalidImportExpression: either('Invalid expression', 'Invalid import address expression'),
    resourceKeyInAddress: either(
      'Resource instance keys not allowed',
      'Resource instance address with keys is not allowed',
    ),
    moduleKeyInAddress: either('Module instance keys not allowed', 'Module instance address with keys is not allowed'),
    removedDataSource: either('Data source address not allowed', 'Data source address is not allowed'),
    removedProvisioner: either('Invalid provisioner block', 'Invalid "removed.provisioner" block'),
    repeatedLegacyModule: either(
      'Module is incompatible with count, for_each, and depends_on',
      'Module is incompatible with count, for_each, enabled and depends_on',
    ),
    undeclaredEarlyVariable: either('Reference to undeclared input variable', 'Undefined variable'),
    undeclaredEarlyLocal: either('Reference to undeclared local value', 'Undefined local'),
    undeclaredFunctionProvider: either('Unknown provider function', 'Unknown function provider'),
    badForEachSet: either('Invalid for_each set argument', 'Invalid for_each argument'),
    ephemeralInResource: either('Invalid use of ephemeral value', 'Ephemeral value used in non-ephemeral context'),
    ephemeralInOutput: either('Ephemeral value not allowed', 'Output does not allow ephemeral value'),
    ephemeralRootOutput: either('Ephemeral output not allowed', 'Invalid output configuration'),
    ephemeralInVariable: either('Ephemeral value not allowed', 'Variable does not allow ephemeral value'),
    sourceOfWrongType: either('Incorrect value type', 'Unsuitable value type'),
    versionOfWrongType: either('Incorrect value type', 'Invalid version constraint'),
  };
}

/** By their facts. Decoded modules are kept for each dialect, so releases that do not differ share one. */
const dialects = new Map<string, Dialect>();

/** The dialect of a tool, with what is known of its release. */
export function dialectOfRelease(name: Dialect['name'], { oldest, isPinned }: ReleaseKnowledge): Dialect {
  const either: Either = (terraform, opentofu) => (name === 'terraform' ? terraform : opentofu);
  const surelySince: Since = (terraform, opentofu) => {
    const first = parseVersion(either(terraform, opentofu));
    return first !== undefined && compareVersions({ ...oldest, prerelease: '' }, first) >= 0;
  };
  const maybeSince: Since = (...firsts) => (isPinned ? surelySince(...firsts) : either(...firsts) !== NEVER);
  const dialect = differences(either, maybeSince, surelySince);
  const key = JSON.stringify(dialect);
  if (!dialects.has(key)) dialects.set(key, dialect);
  return dialects.get(key) ?? dialect;
}

/** Tells the dialects of this process apart. */
export function dialectId(dialect: Dialect): number {
  return [...dialects.values()].indexOf(dialect);
}

const ANY_RELEASE = { oldest: release(0, 0), isPinned: false };

export const TERRAFORM = dialectOfRelease('terraform', ANY_RELEASE);
export const OPENTOFU = dialectOfRelease('opentofu', ANY_RELEASE);
