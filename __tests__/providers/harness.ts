import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { TERRAFORM, type Dialect } from '../../src/config/index.js';
import { SourceFile, type Problems } from '../../src/diagnostics/index.js';
import { evaluateConstant, parseExpression } from '../../src/hcl/index.js';
import { Cache, Host, PLATFORM } from '../../src/host/index.js';
import { Installer } from '../../src/install/index.js';
import {
  impliedType,
  ProviderPool,
  type BlockSchema,
  type Provider,
  type ProviderPoolOptions,
  type SandboxRoute,
  type ValidationRequest,
} from '../../src/providers/index.js';
import {
  childValues,
  convert,
  isMapping,
  listValue,
  nullValue,
  objectValue,
  setValue,
  type Value,
} from '../../src/values/index.js';

export const FAKE = 'registry.terraform.io/acme/fake';
export const hashicorp = (type: string): string => `registry.terraform.io/hashicorp/${type}`;

const FAKE_PLUGIN = fileURLToPath(new URL('fake-plugin.mjs', import.meta.url));
const RANGE = { file: new SourceFile('/main.tf', ''), start: 0, end: 0 };

interface FakeEvent {
  readonly pid?: number;
  readonly folder?: string;
  readonly environment?: Record<string, string>;
  readonly method?: string;
  readonly asked?: string;
  readonly read?: string;
  readonly planned?: string;
  readonly moved?: Record<string, unknown>;
  readonly configured?: Record<string, unknown>;
}

export interface RunOptions extends Partial<ProviderPoolOptions> {
  readonly constraint?: string;
  readonly dialect?: Dialect;
}

export interface Run extends Problems {
  readonly pool: ProviderPool;
  /** Throws when the provider is absent. */
  readonly provider: Provider;
  readonly isAbsent: boolean;
  validate(type: string, given: Arguments, mode?: ValidationRequest['mode']): ReturnType<Provider['validate']>;
}

/** A checkout, a cache and a filesystem mirror in a temporary folder, which is removed when the test ends. */
export class Bench {
  readonly directory = mkdtempSync(join(tmpdir(), 'providers-'));
  readonly root = `${this.directory}/checkout`;
  readonly cacheDirectory = `${this.directory}/cache`;
  readonly cliConfig: string;
  readonly environment: Record<string, string | undefined>;
  /** The fake plugin gets none, since it keeps a log beside the checkout. */
  private readonly sandboxRoutes: readonly SandboxRoute[] | undefined;
  private readonly log = `${this.directory}/plugin.log`;

  /** With no CLI configuration, providers come from a mirror of the bench's own. */
  constructor(cliConfig?: string) {
    mkdirSync(this.root);
    this.sandboxRoutes = cliConfig === undefined ? [] : undefined;
    const mirror = `provider_installation {\n  filesystem_mirror { path = "${this.directory}/mirror" }\n}\n`;
    this.cliConfig = cliConfig ?? this.write('cli.tfrc', mirror);
    this.environment = { TF_CLI_CONFIG_FILE: this.cliConfig, HOME: this.directory };
    onTestFinished(() => rmSync(this.directory, { recursive: true, force: true }));
  }

  write(name: string, text: string): string {
    const file = `${this.directory}/${name}`;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { mode: 0o755 });
    return file;
  }

  fakeLauncher(behaviour = ''): string {
    return `#!/bin/sh\nexec "${process.execPath}" "${FAKE_PLUGIN}" "${this.log}" "${behaviour}"\n`;
  }

  installFake(behaviour = '', folder = 'mirror'): this {
    this.write(`${folder}/${FAKE}/1.0.0/${PLATFORM}/terraform-provider-fake`, this.fakeLauncher(behaviour));
    return this;
  }

  /** What the fake plugin has noted, over all its starts. */
  events<Key extends keyof FakeEvent>(key: Key): NonNullable<FakeEvent[Key]>[] {
    const lines = existsSync(this.log) ? readFileSync(this.log, 'utf8').split('\n').slice(0, -1) : [];
    return lines.flatMap((line) => (JSON.parse(line) as FakeEvent)[key] ?? []);
  }

  cacheFiles(area: string): string[] {
    return readdirSync(`${this.cacheDirectory}/${area}`).map((name) => `${this.cacheDirectory}/${area}/${name}`);
  }

  /** Resolves one provider with a new pool, as a run does. */
  async run(address: string, { constraint, dialect = TERRAFORM, ...options }: RunOptions = {}): Promise<Run> {
    const cache = new Cache(this.cacheDirectory);
    const offline = options.offline ?? false;
    const { environment } = this;
    const host = new Host({ environment, repositoryDirectory: this.root });
    const installer = new Installer({ cache, host, environment, offline, repositoryDirectory: this.root });
    const defaults = {
      installer,
      cache,
      offline,
      allowCheckoutPlugins: true,
      useShippedSchemas: true,
      sandboxRoutes: this.sandboxRoutes,
    };
    const pool = new ProviderPool({ ...defaults, ...options });
    onTestFinished(() => pool.close());
    const problems: Problems = { diagnostics: [], unchecked: [] };
    const need = { address, constraints: constraint ? [{ text: constraint, range: RANGE }] : [], range: RANGE };
    const rootDirectory = this.root;
    const files = new Host({ environment, repositoryDirectory: rootDirectory }).filesIn(rootDirectory);
    const found = (await pool.resolve([need], { rootDirectory, dialect }, problems)).get(address);
    return {
      ...problems,
      pool,
      isAbsent: found === undefined,
      get provider() {
        return found ?? fail(`${address} is absent: ${problems.diagnostics[0]?.detail}`);
      },
      validate(type, given, mode = 'managed') {
        const schema = mode === 'provider' ? this.provider.configSchema() : this.provider.schema(mode, type);
        return this.provider.validate({
          mode,
          type,
          config: configOf(schema ?? fail(type), given),
          rootDirectory,
          files,
        });
      },
    };
  }
}

/** Each is a value, or HCL source for one. */
export type Arguments = Readonly<Record<string, string | Value>>;

export function valueOf(source: string): Value {
  return evaluateConstant(parseExpression(new SourceFile('<test>', source), []), []);
}

/** What a body with these arguments decodes to. Its blocks are given as lists of objects. */
export function configOf(schema: BlockSchema, given: Arguments): Value {
  const entries = new Map<string, Value>();
  for (const [name, type] of impliedType(schema).attributes) {
    const argument = given[name] ?? nullValue();
    const written = typeof argument === 'string' ? valueOf(argument) : argument;
    const block = schema.blocks.get(name)?.block;
    if (block && (type.kind === 'list' || type.kind === 'set')) {
      const bodies = childValues(written).map((body) =>
        configOf(block, isMapping(body) ? Object.fromEntries(body.entries) : {}),
      );
      entries.set(name, (type.kind === 'list' ? listValue : setValue)(bodies, type.element));
    } else {
      const value = convert(written, schema.attributes.get(name)?.type ?? type);
      entries.set(name, value.kind === 'failure' ? fail(value.message) : value);
    }
  }
  return objectValue(entries);
}

/** Each problem as `severity summary @path`. */
export function summariesOf(answer: Awaited<ReturnType<Provider['validate']>>): string[] {
  if ('kind' in answer) return [`${answer.failed ? 'failed' : 'unanswered'}: ${answer.reason}`];
  return answer.map(({ severity, summary, path }) => `${severity} ${summary} @${path.join('.')}`);
}

/** A process that has ended but is not yet reaped does not count. */
export function isRunning(pid: number): boolean {
  return /^[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim());
}

function fail(message: string): never {
  throw new Error(message);
}
