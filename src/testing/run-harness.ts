import type { ProviderConfig } from '../config/index.js';
import type { Harness, InstanceHandling, OuterNames } from '../evaluate/index.js';
import type { Callable } from '../hcl/index.js';
import {
  addressOfTarget,
  describeAddress,
  type Address,
  type Plan,
  type PlannedInstance,
  type PlannedModule,
} from '../plan/index.js';
import { deepMarks, isWhollyKnown, MARK, type Value } from '../values/index.js';
import { FUNCTIONS_OF_APPLY } from './functions.js';
import { namesProvider } from './modules-under-test.js';
import { namesOfProviders } from './names.js';
import { RunNotes } from './notes.js';
import { NO_VALUES, overrideAt, type Replacement } from './overrides.js';
import { mocked } from './providers/mocked.js';
import { real } from './providers/real.js';
import type { Occasion, Remark } from './providers/wrapper.js';
import * as reasons from './reasons.js';
import type { RunSetup } from './setup.js';

type Described = Parameters<Harness['handlingOf']>[0];

/** The harness for one walk of a run: the plan, or the apply that follows it. */
export class RunHarness implements Harness {
  readonly functions: ReadonlyMap<string, Callable>;
  readonly targets: readonly Address[];
  /** By the address of the instance. */
  readonly remarks = new Map<string, Remark & { readonly check: string | undefined }>();
  /** What the settings of the test's providers met. */
  readonly notes = new RunNotes();
  readonly #setup: RunSetup;
  readonly #applies: boolean;
  readonly #replaced: ReadonlySet<string>;
  readonly #plannedModules: ReadonlyMap<string, PlannedModule>;
  readonly #mocked = new Set<string>();

  /** An apply replaces what its plan said it would, even if the values turn out the same. */
  constructor(setup: RunSetup, carriesOut?: Plan) {
    const { replace, target } = setup.run.options;
    const replacements = carriesOut?.changes.filter(({ action }) => action === 'replace').map(({ address }) => address);
    this.#setup = setup;
    this.#applies = carriesOut !== undefined;
    this.#replaced = new Set((replacements ?? replace.map(addressOfTarget)).map(describeAddress));
    this.#plannedModules = new Map(carriesOut?.modules.map((module) => [describeAddress(module.address), module]));
    this.functions = carriesOut ? FUNCTIONS_OF_APPLY : new Map();
    this.targets = target.map(addressOfTarget);
  }

  namesIn({ header }: ProviderConfig): OuterNames | undefined {
    return header.file.path === this.#setup.file.path ? namesOfProviders(this.#setup, this.notes) : undefined;
  }

  outputsOf(module: Address): Value | undefined {
    return overrideAt(module, this.#setup.overrides, this.#setup.scope.dialect)?.values;
  }

  /** An apply does not work an output out again that its plan knew, although it might come to another value now. */
  keptOutput(module: Address, name: string): Value | undefined {
    const value = this.#plannedModules.get(describeAddress(module))?.outputs.get(name);
    return value && isWhollyKnown(value) && !(deepMarks(value) & MARK.ephemeral) ? value : undefined;
  }

  handlingOf(instance: Described): InstanceHandling {
    const { dialect, machine } = this.#setup.scope;
    const address = describeAddress(instance.address);
    const mustBeReplaced = this.#replaced.has(address);
    if (!instance.provider) return { provider: undefined, mustBeReplaced };
    const occasion: Occasion = {
      ...{ instance, dialect, machine },
      applies: this.#applies,
      remark: (remark) => this.remarks.set(address, { ...remark, check: instance.resource.check }),
    };
    const replacement = this.#replacementOf(instance);
    const seed = dialect.testRuns.generatesByType ? instance.resource.type : `${this.#setup.seed} ${address}`;
    const provider = replacement
      ? mocked(instance.provider.provider, replacement, seed, occasion)
      : real(instance.provider.provider, this.adviceFor(instance), occasion);
    if (replacement) this.#mocked.add(address);
    const isPlannedAfresh = replacement !== undefined && dialect.testRuns.composesMocksInEveryPlan;
    return { provider: { ...instance.provider, provider }, mustBeReplaced, isPlannedAfresh };
  }

  isMocked(address: Address): boolean {
    return this.#mocked.has(describeAddress(address));
  }

  /** What would let a run do without the real provider of an instance. */
  adviceFor({ resource, provider }: Pick<PlannedInstance, 'resource' | 'provider'>): string {
    const { file, module } = this.#setup;
    const { localName, alias } = provider?.block ?? { ...resource.provider, alias: undefined };
    // The built-in provider takes no mock, and a called module's own block cannot be replaced.
    const canMock = provider?.provider.origin !== 'built-in' && !provider?.module.length;
    const hasMock = file.mocks.some((mock) => mock.localName === localName && mock.alias === alias);
    if (!hasMock || !canMock) {
      return reasons.addMock(resource, localName, alias, canMock);
    }
    return reasons.mockDoesNotReach(localName, namesProvider(module.root.module, localName));
  }

  /** Undefined for an instance that its real provider deals with. */
  #replacementOf({ address, resource, provider }: Described): Replacement | undefined {
    const { overrides, mocks, module, scope } = this.#setup;
    const own = overrideAt(address, overrides, scope.dialect);
    if (own) return own;
    const block = provider?.block;
    const isMissed =
      scope.dialect.testRuns.missesRenamedMocks && !provider?.provider.address.endsWith(`/${block?.localName}`);
    const mock = block && !isMissed ? mocks[module.mocks.get(block) ?? -1] : undefined;
    const isInOverridden = address.slice(0, -1).some((_, at) => this.outputsOf(address.slice(0, at + 1)));
    const noValues = { ...NO_VALUES, isKnownInPlan: scope.dialect.testRuns.composesMocksInEveryPlan };
    if (!mock) return isInOverridden ? noValues : undefined;
    return (
      overrideAt(address, mock.overrides, scope.dialect) ??
      mock.defaults.get(`${resource.mode} ${resource.type}`) ??
      noValues
    );
  }
}
