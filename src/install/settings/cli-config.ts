import { normaliseEncodedHost, OPENTOFU, TERRAFORM, type Dialect } from '../../config/index.js';
import { setting, readText, type Environment } from '../../host/index.js';
import { OnceForAllRoots } from '../memo.js';
import { parseHcl1, type Entry } from './hcl1.js';
import { configurationFiles } from './locations.js';

const TOKEN_PREFIX = 'TF_TOKEN_';

export interface InstallationMethod {
  /** The block's type, such as `filesystem_mirror`. */
  readonly kind: string;
  /** Its `path` or `url`. */
  readonly location: string;
  readonly include: readonly string[];
  readonly exclude: readonly string[];
}

interface Installation {
  /** Undefined when there is no `provider_installation` block. */
  readonly methods: readonly InstallationMethod[] | undefined;
  /** Folders by provider address, as written. */
  readonly devOverrides: ReadonlyMap<string, string>;
  readonly pluginCache: string | undefined;
  /** Whether the plugin cache is used even when no lock file vouches for its entry. */
  readonly trustsPluginCache: boolean;
}

/** The user's `.terraformrc` or its like, read when first needed. Every method may throw an `InstallError`. */
export class CliConfig {
  readonly #environment: Environment;
  readonly #entries = new OnceForAllRoots<readonly Entry[]>();
  readonly #installations = new OnceForAllRoots<Installation>();
  readonly #tokens = new OnceForAllRoots<string | undefined>();

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  installation(dialect: Dialect): Installation {
    return this.#installations.get(dialect.name, () => readInstallation(this.#read(dialect), this.#environment));
  }

  tokenFor(host: string): string | undefined {
    return this.#tokens.get(host, () => {
      const variables = Object.keys(this.#environment).filter((name) => hostOfVariable(name) === host);
      return setting(this.#environment, ...variables) ?? textsIn(this.#blockFor('credentials', host), 'token')[0];
    });
  }

  /** Every token in the files that can be read. */
  tokens(): string[] {
    return [TERRAFORM, OPENTOFU].flatMap((dialect) => {
      try {
        return entriesIn(this.#read(dialect), 'credentials').flatMap(({ entries }) => textsIn(entries, 'token'));
      } catch {
        // Whoever needs that file reports it.
        return [];
      }
    });
  }

  /** What a `host` block puts in the place of service discovery. */
  servicesOf(host: string): ReadonlyMap<string, string> | undefined {
    const services = entriesIn(this.#blockFor('host', host), 'services');
    return services.length > 0 ? textsByName(services) : undefined;
  }

  /** A host is the same host in either dialect, so both tools' files are searched. */
  #blockFor(type: string, host: string): readonly Entry[] {
    const blocks = [TERRAFORM, OPENTOFU].flatMap((dialect) => entriesIn(this.#read(dialect), type).reverse());
    return blocks.find(({ name }) => normaliseEncodedHost(name) === host)?.entries ?? [];
  }

  #read(dialect: Dialect): readonly Entry[] {
    return this.#entries.get(dialect.name, () =>
      configurationFiles(this.#environment, dialect).flatMap((file) => parseHcl1(readText(file) ?? '', file)),
    );
  }
}

function hostOfVariable(name: string): string | undefined {
  if (!name.startsWith(TOKEN_PREFIX)) return undefined;
  return normaliseEncodedHost(name.slice(TOKEN_PREFIX.length).replaceAll('__', '-').replaceAll('_', '.'));
}

/** The variable that holds a host's token. */
export function tokenVariable(host: string): string {
  return TOKEN_PREFIX + host.replaceAll('-', '__').replaceAll('.', '_');
}

function readInstallation(file: readonly Entry[], environment: Environment): Installation {
  const blocks = file.find(({ name }) => name === 'provider_installation')?.entries;
  const methods = blocks
    ?.filter(({ name }) => name !== 'dev_overrides')
    .map(({ name, entries }) => ({
      kind: name,
      location: textsIn(entries, 'path')[0] ?? textsIn(entries, 'url')[0] ?? '',
      include: textsIn(entries, 'include'),
      exclude: textsIn(entries, 'exclude'),
    }));
  const expand = (_: string, braced?: string, bare?: string): string => environment[braced ?? bare ?? ''] ?? '';
  const mayBreak = 'plugin_cache_may_break_dependency_lock_file';
  return {
    methods,
    devOverrides: textsByName(entriesIn(blocks ?? [], 'dev_overrides')),
    pluginCache:
      setting(environment, 'TF_PLUGIN_CACHE_DIR') ??
      textsIn(file, 'plugin_cache_dir')[0]?.replace(/\$\{(\w+)\}|\$(\w+)/g, expand),
    trustsPluginCache:
      (setting(environment, `TF_${mayBreak.toUpperCase()}`) ?? '0') !== '0' || textsIn(file, mayBreak)[0] === 'true',
  };
}

function entriesIn(entries: readonly Entry[], name: string): Entry[] {
  return entries.flatMap((entry) => (entry.name === name ? entry.entries : []));
}

function textsIn(entries: readonly Entry[], name: string): string[] {
  return entries.flatMap((entry) => (entry.name === name ? entry.texts : []));
}

function textsByName(entries: readonly Entry[]): Map<string, string> {
  return new Map(entries.map(({ name, texts: [text = ''] }) => [name, text]));
}
