import { compareVersions, OPENTOFU, parseVersion, TERRAFORM } from '../../config/index.js';
import { childAt, isAbsent, type Value } from '../../values/index.js';
import { STAND_IN, STAND_IN_UUID, type Surroundings } from '../plugin/calls.js';
import { AZURE_CLI } from './azure-cli.js';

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
  /** Absent for a provider that plans unconfigured. */
  readonly standIn?: StandInProfile;
}

export interface StandInProfile {
  /** Set in place of credentials, where the provider's version has the argument. */
  readonly fixed: Readonly<Record<string, string | number | boolean>>;
  readonly surroundings: Surroundings;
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

const GOOGLE: PlanningProfile = {
  dataSources: { google_iam_policy: null },
  standIn: {
    fixed: { access_token: STAND_IN },
    surroundings: { sharesProcess: true },
    locations: ['project', 'region', 'zone'],
    labels: ['default_labels'],
    options: ['add_terraform_attribution_label', 'terraform_attribution_label_addition_strategy', 'deletion_policy'],
    filled: ['project', 'region', 'zone', 'effective_labels', 'terraform_labels', 'effective_annotations'],
  },
};

/**
 * `environment` switches off the "enhanced" validation, which fetches lists from Azure. Nothing of the user's block is
 * taken: no setting of `features` changes a plan, and some switch that validation on again.
 */
function azurerm(environment: Readonly<Record<string, string>>): PlanningProfile | undefined {
  // Its login is a shell script.
  if (process.platform === 'win32') return undefined;
  return {
    standIn: {
      fixed: {
        subscription_id: STAND_IN_UUID,
        skip_credentials_validation: true,
        skip_provider_registration: true,
        use_cli: true,
        use_msi: false,
        use_oidc: false,
      },
      // Once configured, its validators refuse the storage URLs of any cloud but the stand-in's. So it shares no process.
      surroundings: { environment, programs: { az: AZURE_CLI } },
      locations: [],
      options: [],
      filled: [],
      // What lies in a storage account has a URL for its id if it names the account, and can then switch to the id.
      idPrefix: (object) => (isAbsent(childAt(object, 'storage_account_name')) ? '/subscriptions/' : 'https://'),
    },
  };
}

/** For the newest releases, and for a build with no version. */
const PROFILES: Readonly<Record<string, PlanningProfile | undefined>> = {
  aws: {
    slowTypes: /^aws_(?:wafv2_(?:web_acl|web_acl_rule|rule_group)|quicksight_(?:analysis|dashboard|template))$/,
    dataSources: { aws_iam_policy_document: null, aws_arn: null, aws_partition: 'region', aws_region: 'region' },
    standIn: {
      fixed: {
        access_key: STAND_IN,
        secret_key: STAND_IN,
        max_retries: 1,
        skip_credentials_validation: true,
        skip_get_ec2_platforms: true,
        skip_metadata_api_check: true,
        skip_region_validation: true,
        skip_requesting_account_id: true,
      },
      surroundings: { endpoints: ['AWS_ENDPOINT_URL_DYNAMODB'], sharesProcess: true },
      locations: ['region'],
      labels: ['default_tags', 'tags'],
      options: ['ignore_tags'],
      filled: ['region', 'tags_all'],
      // The stand-in has no account, and its partition is a guess when the region is unknown.
      madeUp: /\barn:[^:\s]+:(?!s3:|route53:|apigateway:)[^:\s]+:[^:\s]*::|configured partition/,
    },
  },
  azurerm: azurerm({
    ARM_PROVIDER_ENHANCED_VALIDATION_LOCATIONS: 'false',
    ARM_PROVIDER_ENHANCED_VALIDATION_RESOURCE_PROVIDERS: 'false',
  }),
  google: GOOGLE,
  'google-beta': GOOGLE,
  // These run programs, write files or call out only when they apply or read other types than those named here.
  archive: {},
  cloudinit: { dataSources: { cloudinit_config: null } },
  local: { fileFunctions: ['direxists'] },
  null: { valuesOnly: /^null_resource$/ },
  random: { valuesOnly: /^random_/ },
  time: { valuesOnly: /^time_(?:offset|rotating|static)$/ },
  tls: { valuesOnly: /^tls_/ },
};

const PUBLISHERS = [
  `${TERRAFORM.registryHost}/hashicorp`,
  `${OPENTOFU.registryHost}/hashicorp`,
  `${OPENTOFU.registryHost}/opentofu`,
];

/** For releases that need another profile, the oldest first. */
const OLDER_PROFILES = [
  // These look for a login in the files of the Azure CLI, and so do not plan.
  { type: 'azurerm', before: '2.31.0', profile: undefined },
  // azurerm 5 refuses to be configured while this variable has any value.
  { type: 'azurerm', before: '5.0.0-0', profile: azurerm({ ARM_PROVIDER_ENHANCED_VALIDATION: 'false' }) },
];

const TYPES_BY_ADDRESS = new Map(
  PUBLISHERS.flatMap((publisher) => Object.keys(PROFILES).map((type) => [`${publisher}/${type}`, type])),
);

export function planningProfileOf(address: string, version: string | undefined): PlanningProfile | undefined {
  const type = TYPES_BY_ADDRESS.get(address);
  if (type === undefined) return undefined;
  const older = OLDER_PROFILES.find((row) => row.type === type && isOlder(version, row.before));
  return older ? older.profile : PROFILES[type];
}

function isOlder(version: string | undefined, than: string): boolean {
  const [left, right] = [parseVersion(version ?? ''), parseVersion(than)];
  return left !== undefined && right !== undefined && compareVersions(left, right) < 0;
}
