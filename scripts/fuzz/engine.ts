import { join } from 'node:path';
import {
  loadConfiguration,
  VariableReader,
  ModuleLoader,
  type Configuration,
  type Dialect,
} from '../../src/config/index.js';
import { SourceFile, type Diagnostic, type Diagnostics } from '../../src/diagnostics/index.js';
import { Evaluator } from '../../src/evaluate/index.js';
import { createFunctions, findBuiltIn, prepareFunctions } from '../../src/functions/index.js';
import { applySteps, evaluate, parseExpression, type Scope } from '../../src/hcl/index.js';
import { Cache, Host } from '../../src/host/index.js';
import { Installer } from '../../src/install/index.js';
import { ProviderPool, type Provider } from '../../src/providers/index.js';
import { objectValue, types, unknownValue } from '../../src/values/index.js';
import { DIRECTORY, MemoryFiles } from './memory-files.js';
import type { Sample } from './samples.js';

const OBJECT = types.object(new Map([['a', types.string]]));
/** What every reference leads into: unknowns, by the names that the recorded expressions use. */
const VARIABLES = objectValue(
  new Map(
    Object.entries({
      any: types.dynamic,
      string: types.string,
      s: types.string,
      number: types.number,
      n: types.number,
      bool: types.bool,
      b: types.bool,
      list: types.list(types.string),
      la: types.list(types.dynamic),
      set: types.set(types.string),
      map: types.map(types.string),
      object: OBJECT,
      o: OBJECT,
      objects: types.list(OBJECT),
      tuple: types.tuple([types.string, types.number]),
    }).map(([name, type]) => [name, unknownValue(type)]),
  ),
);

/** Parses and evaluates expressions with no root around them, which is many times as fast. */
export async function createEvaluator({ name }: Dialect): Promise<(source: string) => Diagnostic[]> {
  const files = new MemoryFiles(new Map([['files/a.txt', '${a}']]));
  const functions = createFunctions({
    dialect: name,
    files,
    baseDirectory: DIRECTORY,
    homeDirectory: '/home',
    onUnreadable: () => undefined,
  });
  await prepareFunctions(functions.keys());
  const scope: Scope = {
    resolve: ({ steps }, diagnostics) => applySteps(VARIABLES, steps, diagnostics),
    findFunction: (call) => findBuiltIn(functions, call.name),
  };
  return (source) => {
    const diagnostics: Diagnostics = [];
    evaluate(parseExpression(new SourceFile('<expression>', source), diagnostics), scope, diagnostics);
    return diagnostics;
  };
}

/** Parses, loads and walks roots that are in memory, with the shipped schemas and no plugin. */
export class Engine {
  readonly #pool: ProviderPool;
  readonly #providers = new Map<string, ReadonlyMap<string, Provider>>();

  /** `scratch` is an empty folder, which stands for the cache and the user's home. */
  constructor(scratch: string) {
    const common = { cache: new Cache(join(scratch, 'cache')), offline: true };
    const machine = { environment: { HOME: scratch }, repositoryDirectory: scratch };
    const installer = new Installer({ ...common, ...machine, host: new Host(machine) });
    this.#pool = new ProviderPool({ ...common, installer, allowCheckoutPlugins: false, useShippedSchemas: true });
  }

  async check(sample: Sample, dialect: Dialect): Promise<Diagnostic[]> {
    const files = new MemoryFiles(sample);
    const ofInputs: Diagnostics = [];
    const sources = { directory: DIRECTORY, variables: [], environment: {} };
    const variableSet = new VariableReader(files, sources, { diagnostics: ofInputs, unchecked: [] }).read();
    const configuration = await loadConfiguration(new ModuleLoader(files), {
      directory: DIRECTORY,
      repositoryDirectory: DIRECTORY,
      dialect,
      fetchModule: () => Promise.resolve(undefined),
      testDirectory: 'tests',
      constants: variableSet,
    });
    const evaluator = new Evaluator({
      configuration,
      providers: await this.#providersOf(configuration),
      files,
      isIgnored: (path) => path.length % 2 === 0,
      homeDirectory: '/home',
    });
    const inputs = { variableSet, workspace: undefined, isModule: false, requireVars: false };
    const walks = [await evaluator.validate(inputs), await evaluator.plan(inputs, 'unknown')];
    return [...ofInputs, ...configuration.diagnostics, ...walks.flatMap(({ diagnostics }) => diagnostics)];
  }

  /** Choosing a provider looks at the disk, so it is done once for each set of addresses. */
  async #providersOf({ providerNeeds, dialect }: Configuration): Promise<ReadonlyMap<string, Provider>> {
    const key = providerNeeds.map(({ address }) => address).join();
    const needs = providerNeeds.map((need) => ({ ...need, constraints: [] }));
    const providers =
      this.#providers.get(key) ??
      (await this.#pool.resolve(needs, { rootDirectory: DIRECTORY, dialect }, { diagnostics: [], unchecked: [] }));
    this.#providers.set(key, providers);
    return providers;
  }
}
