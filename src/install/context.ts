import type { Lookups } from './lookups.js';
import type { UnknownHosts } from './modules/unknown-hosts.js';
import type { Http } from './network/http.js';
import type { Registries } from './network/registries.js';
import type { InstallerOptions } from './options.js';
import type { RunRecord } from './run-record.js';
import type { CliConfig } from './settings/cli-config.js';
import type { GenericHost } from './settings/generic-host.js';

/** What the parts of one installer share. */
export interface InstallContext extends InstallerOptions {
  readonly cliConfig: CliConfig;
  readonly http: Http;
  readonly genericHost: GenericHost;
  readonly registries: Registries;
  readonly thisRun: RunRecord;
  readonly lookups: Lookups;
  readonly unknownHosts: UnknownHosts;
}
