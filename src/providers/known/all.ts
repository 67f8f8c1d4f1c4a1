import { ARCHIVE } from './archive.js';
import { AWS } from './aws.js';
import { AZUREAD } from './azuread.js';
import { AZURERM } from './azurerm.js';
import { BUILT_IN } from './built-in.js';
import { CLOUDFLARE } from './cloudflare.js';
import { CLOUDINIT } from './cloudinit.js';
import { DATADOG } from './datadog.js';
import { DIGITALOCEAN } from './digitalocean.js';
import { DOCKER } from './docker.js';
import { EXTERNAL } from './external.js';
import type { KnownProvider } from './facts.js';
import { GITHUB } from './github.js';
import { GITLAB } from './gitlab.js';
import { GOOGLE } from './google.js';
import { GRAFANA } from './grafana.js';
import { HCLOUD } from './hcloud.js';
import { HELM } from './helm.js';
import { KUBERNETES } from './kubernetes.js';
import { LINODE } from './linode.js';
import { LOCAL } from './local.js';
import { MONGODBATLAS } from './mongodbatlas.js';
import { MYSQL } from './mysql.js';
import { NULL } from './null.js';
import { OCI } from './oci.js';
import { OPENSTACK } from './openstack.js';
import { POSTGRESQL } from './postgresql.js';
import { RANDOM } from './random.js';
import { SNOWFLAKE } from './snowflake.js';
import { TFE } from './tfe.js';
import { TIME } from './time.js';
import { TLS } from './tls.js';
import { VAULT } from './vault.js';

export const KNOWN: readonly KnownProvider[] = [
  ARCHIVE,
  AWS,
  AZUREAD,
  AZURERM,
  BUILT_IN,
  CLOUDFLARE,
  CLOUDINIT,
  DATADOG,
  DIGITALOCEAN,
  DOCKER,
  EXTERNAL,
  GITHUB,
  GITLAB,
  GOOGLE,
  GRAFANA,
  HCLOUD,
  HELM,
  KUBERNETES,
  LINODE,
  LOCAL,
  MONGODBATLAS,
  MYSQL,
  NULL,
  OCI,
  OPENSTACK,
  POSTGRESQL,
  RANDOM,
  SNOWFLAKE,
  TFE,
  TIME,
  TLS,
  VAULT,
];
