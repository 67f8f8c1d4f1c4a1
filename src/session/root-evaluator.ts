import type { Module } from '../config/index.js';
import type { Evaluator, Inputs } from '../evaluate/index.js';
import type { Settings } from '../options/index.js';
import type { Provider } from '../providers/index.js';
import type { DeploymentInputs } from './inputs.js';
import type { LoadedConfiguration, OpenRoot } from './root-loader.js';
import type { UnitVariation } from './units.js';

/** A loaded configuration with its providers, ready to be walked. */
export interface PreparedConfiguration extends LoadedConfiguration {
  readonly providers: ReadonlyMap<string, Provider>;
  readonly evaluator: Evaluator;
}

interface RootServices {
  readonly settings: Settings;
  readonly open: (variation: UnitVariation) => Promise<OpenRoot>;
  readonly prepare: (open: OpenRoot, inputs: DeploymentInputs) => Promise<PreparedConfiguration>;
}

/** Gives each deployment of a root its configuration, which is loaded again only if the values choose its modules. */
export class LoadedRoot {
  readonly open: OpenRoot;
  /** For a unit, the defaults of `get_env` that it runs on, by the variable's name. */
  readonly environmentDefaults: ReadonlyMap<string, string>;
  readonly #services: RootServices;
  readonly #settings: Settings;
  #shared: PreparedConfiguration | undefined;

  private constructor(open: OpenRoot, environmentDefaults: ReadonlyMap<string, string>, services: RootServices) {
    this.open = open;
    this.environmentDefaults = environmentDefaults;
    this.#services = services;
    this.#settings = services.settings;
  }

  static async open(services: RootServices, variation: UnitVariation = {}): Promise<LoadedRoot> {
    const defaults = new Map<string, string>();
    const takesDefault = (name: string, fallback: string): boolean => {
      defaults.set(name, fallback);
      return variation.takesDefault?.(name, fallback) ?? true;
    };
    return new LoadedRoot(await services.open({ ...variation, takesDefault }), defaults, services);
  }

  /** The same unit in other circumstances. */
  varied(variation: UnitVariation): Promise<LoadedRoot> {
    return LoadedRoot.open(this.#services, variation);
  }

  async prepare(inputs: DeploymentInputs): Promise<PreparedConfiguration> {
    const prepared = this.#shared ?? (await this.#services.prepare(this.open, inputs));
    if (!prepared.configuration.dependsOnInputs) this.#shared = prepared;
    const { variables } = prepared.configuration.root.module;
    const usesPrivateValue = [...inputs.variableSet.values].some(
      ([name, raw]) => raw.origin !== 'file' && variables.has(name),
    );
    if (usesPrivateValue) this.open.host.log?.noteUnrepeatable();
    return prepared;
  }

  /** What `validate` is given. It knows the workspace only where every deployment has the same. */
  validationInputs(inputs: DeploymentInputs): Inputs {
    const common = this.#common(inputs);
    const isOneWorkspace = this.open.inputs.every((each) => this.workspaceOf(each) === common.workspace);
    return { ...common, variableSet: inputs.variableSet, workspace: isOneWorkspace ? common.workspace : undefined };
  }

  /** What `plan` is given. A folder with no deployment and no values may be there to be called, so its defaults prove nothing. */
  planInputs(inputs: DeploymentInputs, { variables }: Module): Inputs {
    const { deployment, variableSet } = inputs;
    const isGiven =
      deployment !== undefined ||
      (this.open.root.role === 'root' &&
        (this.#settings.requireVars ||
          variableSet.files.length > 0 ||
          [...variableSet.values.keys()].some((name) => variables.has(name))));
    return { ...this.#common(inputs), variableSet: isGiven ? variableSet : undefined };
  }

  #common(inputs: DeploymentInputs): Omit<Inputs, 'variableSet'> {
    return {
      workspace: this.workspaceOf(inputs),
      // Elsewhere, a pipeline may start Terraform in another folder and pass -chdir.
      workingDirectory: inputs.deployment?.source === 'atlantis' ? this.open.root.directory : undefined,
      isModule: this.open.root.role === 'module',
      requireVars: this.#settings.requireVars,
    };
  }

  workspaceOf({ deployment }: DeploymentInputs): string | undefined {
    return deployment ? deployment.workspace : this.#settings.workspaces[0];
  }
}
