import { isConfigurationFile, isOverrideFile, normaliseHost } from '../../config/index.js';
import { bodySchema, evaluateConstant, parseFile, readPartialBody, type Block, type Body } from '../../hcl/index.js';
import { entriesOf, setting } from '../../host/index.js';
import { LeftOutError } from '../errors.js';
import { OnceForAllRoots } from '../memo.js';
import type { InstallerOptions } from '../options.js';
import type { CliConfig } from './cli-config.js';

const GENERIC_HOST = 'localterraform.com';
const HCP_TERRAFORM = 'app.terraform.io';

const FILE_SCHEMA = bodySchema({ blocks: { terraform: [] } });
const SETTINGS_SCHEMA = bodySchema({ blocks: { cloud: [], backend: ['type'] } });
const BACKEND_SCHEMA = bodySchema({ optional: ['hostname'] });

/**
 * In a source address, `localterraform.com` stands for the server that runs the root: the host of its `cloud` block or
 * `remote` backend. That server's registry is asked, with that server's token.
 */
export class GenericHost {
  readonly #options: InstallerOptions;
  readonly #cliConfig: CliConfig;
  readonly #byRoot = new OnceForAllRoots<string | undefined>();

  constructor(options: InstallerOptions, cliConfig: CliConfig) {
    this.#options = options;
    this.#cliConfig = cliConfig;
  }

  /** The host to ask for an address that names `host`. */
  resolve(host: string, rootDirectory: string): string {
    if (host !== GENERIC_HOST) return host;
    const server = this.#byRoot.get(rootDirectory, () => this.#serverOf(rootDirectory));
    if (server !== undefined) return normaliseHost(server) ?? server;
    if (this.#cliConfig.servicesOf(host)) return host;
    throw new LeftOutError(
      `${GENERIC_HOST} stands for the server that runs this root, which has no cloud block or remote backend to name it. Set TF_CLOUD_HOSTNAME to that server.`,
    );
  }

  #serverOf(rootDirectory: string): string | undefined {
    const fromEnvironment = setting(this.#options.environment, 'TF_CLOUD_HOSTNAME');
    const backend = this.#backendsIn(rootDirectory).at(-1);
    if (backend?.type !== 'cloud' && backend?.labels[0] !== 'remote') return fromEnvironment;
    const written = readPartialBody(backend.body, BACKEND_SCHEMA, []).attributes.get('hostname');
    const hostname = written && evaluateConstant(written.expression, []);
    return hostname?.kind === 'string' ? hostname.value : (fromEnvironment ?? HCP_TERRAFORM);
  }

  /** Those of override files come last. What is wrong in a file is reported when the root is loaded. */
  #backendsIn(rootDirectory: string): Block[] {
    const { host, repositoryDirectory } = this.#options;
    const files = host.filesIn(repositoryDirectory, rootDirectory);
    const names = entriesOf(files, rootDirectory)
      .map(({ name }) => name)
      .filter(isConfigurationFile)
      .sort((a, b) => Number(isOverrideFile(a)) - Number(isOverrideFile(b)));
    const bodies = names.flatMap((name): Body[] => {
      const bytes = files.read(`${rootDirectory}/${name}`);
      return typeof bytes === 'string' ? [] : [parseFile(`${rootDirectory}/${name}`, bytes, []).body];
    });
    return bodies
      .flatMap((body) => readPartialBody(body, FILE_SCHEMA, []).blocks)
      .flatMap(({ body }) => readPartialBody(body, SETTINGS_SCHEMA, []).blocks);
  }
}
