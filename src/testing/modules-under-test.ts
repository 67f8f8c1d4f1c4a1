import {
  providerKey,
  withRootModule,
  type Dialect,
  type LoadedTestFile,
  type MockProvider,
  type Module,
  type ModuleNode,
  type ProviderConfig,
  type RunBlock,
  type VariableSet,
} from '../config/index.js';
import { placeKey, type Range } from '../diagnostics/index.js';
import type { Evaluator, Inputs, WalkResult } from '../evaluate/index.js';
import { emptyBody } from '../hcl/index.js';

/** A module with a test's providers in place of its own. */
export interface ModuleUnderTest {
  readonly root: ModuleNode;
  readonly evaluator: Evaluator;
  /** The mock that each block stands for, by its place in the file's list. */
  readonly mocks: ReadonlyMap<ProviderConfig, number>;
}

/** A `provider` or `mock_provider` block of a test file, under the name that the module has for it. */
interface Supplied {
  readonly config: ProviderConfig;
  readonly mock?: number;
}

/** Lays the providers of a test over the modules that it runs. Runs that get the same ones share a graph. */
export class ModulesUnderTest {
  readonly #evaluator: Evaluator;
  readonly #dialect: Dialect;
  readonly #made = new Map<ModuleNode, Map<string, ModuleUnderTest>>();
  readonly #validations = new Map<ModuleUnderTest, Promise<WalkResult>>();

  constructor(evaluator: Evaluator, dialect: Dialect) {
    this.#evaluator = evaluator;
    this.#dialect = dialect;
  }

  forRun(node: ModuleNode, file: LoadedTestFile, run: RunBlock): ModuleUnderTest {
    return this.#with(node, this.#suppliedTo(node.module, file, run));
  }

  /** Each run validates its module first. The settings of the test's providers are left to the plan, which has their values. */
  validate(node: ModuleNode, file: LoadedTestFile, run: RunBlock): Promise<WalkResult> {
    const bare = this.#suppliedTo(node.module, file, run).map((each) =>
      each.mock === undefined ? { config: mockConfig(each.config), mock: -1 } : each,
    );
    const module = this.#with(node, bare);
    const validation = this.#validations.get(module) ?? module.evaluator.validate(commonInputs(this.#dialect));
    this.#validations.set(module, validation);
    return validation;
  }

  secretRanges(variableSets: readonly VariableSet[]): Range[] {
    const all = [...this.#made.values()].flatMap((variants) => [...variants.values()]);
    return all.flatMap(({ evaluator }) => evaluator.secretRanges(variableSets));
  }

  #with(node: ModuleNode, supplied: readonly Supplied[]): ModuleUnderTest {
    const key = supplied.map(({ config, mock }) => `${providerKey(config)} ${mock ?? placeKey(config.header)}`).join();
    const variants = this.#made.get(node) ?? new Map<string, ModuleUnderTest>();
    const made = variants.get(key) ?? this.#make(node, supplied);
    this.#made.set(node, variants.set(key, made));
    return made;
  }

  #make(node: ModuleNode, supplied: readonly Supplied[]): ModuleUnderTest {
    const providerConfigs = new Map(node.module.providerConfigs);
    for (const { config } of supplied) providerConfigs.set(providerKey(config), config);
    const root = supplied.length > 0 ? withRootModule(node, { ...node.module, providerConfigs }) : node;
    const mocks = new Map(
      supplied.flatMap(({ config, mock }) => (mock === undefined ? [] : [[config, mock] as const])),
    );
    return { root, mocks, evaluator: this.#evaluator.withRoot(root) };
  }

  #suppliedTo(module: Module, { providers, mocks }: LoadedTestFile, run: RunBlock): Supplied[] {
    const all: Supplied[] = [
      ...providers.map((config) => ({ config })),
      ...mocks.map((mock, at) => ({ config: mockConfig(mock), mock: at })),
    ];
    if (run.providers.length === 0) {
      const { passesOnlyNeededProviders } = this.#dialect.testRuns;
      return all.filter(({ config }) => !passesOnlyNeededProviders || namesProvider(module, config.localName));
    }
    return run.providers.flatMap(({ inChild: { localName, alias }, inParent }) => {
      const found = all.findLast(({ config }) => providerKey(config) === providerKey(inParent));
      return found ? [{ ...found, config: { ...found.config, localName, alias } }] : [];
    });
  }
}

/** What every walk of a test is given. */
export function commonInputs({ testRuns }: Dialect): Inputs {
  const { takesEphemeralOutputs } = testRuns;
  return { variableSet: undefined, workspace: 'default', isModule: false, requireVars: true, takesEphemeralOutputs };
}

function mockConfig({ localName, alias, header }: ProviderConfig | MockProvider): ProviderConfig {
  const rest = { body: emptyBody(header), forEach: undefined, constraint: undefined, broken: false };
  return { localName, alias, header, isMock: true, ...rest };
}

export function namesProvider({ requiredProviders, providerConfigs, resources }: Module, localName: string): boolean {
  const uses = [...providerConfigs.values(), ...Array.from(resources.values(), ({ provider }) => provider)];
  return requiredProviders.has(localName) || uses.some((use) => use.localName === localName);
}
