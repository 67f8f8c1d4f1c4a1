import { addProblems, limitExceeded, LIMITS, noProblems, type Problems, type Range } from '../../diagnostics/index.js';
import { prepareFunctions } from '../../functions/index.js';
import { traversalsOf } from '../../hcl/index.js';
import { absolutePath, entriesOf, isRefusal, isWithin, nameOf, parentOf } from '../../host/index.js';
import {
  escapesPackage,
  missingModule,
  moduleNotMade,
  recursiveModule,
  refusedPath,
  unreadableDirectory,
} from '../messages/modules.js';
import type { Module, ModuleCall, ModuleNode } from '../model.js';
import type { RemoteSource } from '../module-source.js';
import { resolveFromCopy, type CopiedFolder } from './copied-folder.js';
import {
  checkConstVariables,
  checkProviderInstances,
  hasPrivateOrigin,
  isSourceUsableInTests,
  originOfCall,
  type Origin,
} from './early-checks.js';
import { EarlyScope, type EarlySetting } from './early-scope.js';
import type { LoadedModule, ModuleLoader } from './module-loader.js';

export interface ModuleRequest {
  readonly source: RemoteSource;
  readonly constraint: string | undefined;
  /** `a.b`, as in modules.json. */
  readonly key: string;
  readonly range: Range;
  readonly rootDirectory: string;
}

export interface FetchedModule {
  readonly directory: string;
  readonly packageDirectory: string;
  readonly version: string | undefined;
}

/** A call of a remote module, and what it was given. */
export type Download = ModuleRequest & FetchedModule;

/** Gives undefined for a module that cannot be had, and says why among the problems. */
export type ModuleFetcher = (request: ModuleRequest, problems: Problems) => Promise<FetchedModule | undefined>;

interface TreeSetting extends EarlySetting {
  readonly copy?: CopiedFolder | undefined;
  readonly fetchModule: ModuleFetcher;
}

/** A module that is wanted, before it is loaded. */
interface Wanted {
  readonly origin: Origin;
  readonly key: string;
  readonly address: string;
}

/** A loaded module on its way into the tree. */
interface Placement extends Omit<ModuleNode, 'children' | 'module'> {
  readonly loaded: LoadedModule;
  readonly key: string;
  readonly depth: number;
  readonly isUnderTest: boolean;
  /** The downloaded package that it is in, if any. */
  readonly packageDirectory: string | undefined;
}

/** A module in the tree, as its calls see it. */
interface Caller {
  readonly node: ModuleNode;
  readonly placement: Placement;
  readonly scope: EarlyScope;
}

/** Loads the modules that a root calls, and those that its tests run. Problems come in the order of the calls. */
export class TreeLoader {
  /** Each directory once, callers first. */
  readonly modules = new Map<string, LoadedModule>();
  readonly #loader: ModuleLoader;
  readonly #setting: TreeSetting;
  /** By directory: settled once the functions that the module calls are ready for use. */
  readonly #prepared = new Map<string, Promise<void>>();
  #calls = 0;
  #declarations = 0;

  constructor(loader: ModuleLoader, setting: TreeSetting) {
    this.#loader = loader;
    this.#setting = setting;
  }

  loadRoot(loaded: LoadedModule, problems: Problems): Promise<ModuleNode> {
    const placement = {
      loaded,
      key: '',
      depth: 0,
      isUnderTest: false,
      address: '',
      parent: undefined,
      call: undefined,
      remote: undefined,
      packageDirectory: undefined,
    };
    this.#declarations += declarationsIn(loaded.module);
    return this.#loadSubtree(placement, new EarlyScope(loaded.module, this.#setting), problems);
  }

  /** The module of a test's run block is a root of its own, whose variables only the test sets. */
  async loadTestRoot(origin: Origin, key: string, problems: Problems): Promise<ModuleNode | undefined> {
    const found = await this.#locate({ origin, key, address: key }, this.#setting.directory, undefined, problems);
    if (!found) return undefined;
    const scope = new EarlyScope(found.loaded.module, { ...this.#setting, constants: undefined });
    return this.#loadSubtree(
      { ...found, key, depth: 0, isUnderTest: true, address: '', parent: undefined, call: undefined },
      scope,
      problems,
    );
  }

  async #loadSubtree(placement: Placement, scope: EarlyScope, problems: Problems): Promise<ModuleNode> {
    const { loaded, address, parent, call, remote } = placement;
    const { module } = loaded;
    await this.#prepare(loaded);
    // In Terraform, the walk checks the arguments for a called module's.
    if (!call || !this.#setting.dialect.needsConstVariables) checkConstVariables(module, scope, problems.diagnostics);
    checkProviderInstances(module, scope, problems.diagnostics);
    const children = new Map<string, ModuleNode>();
    const node = { module, address, parent, call, remote, children };
    const outcomes = await Promise.all(
      Array.from(module.calls.values(), async (childCall) => {
        const own = noProblems();
        return { name: childCall.name, own, child: await this.#loadCall(childCall, { node, placement, scope }, own) };
      }),
    );
    for (const { name, own, child } of outcomes) {
      addProblems(problems, own);
      if (child) children.set(name, child);
    }
    return node;
  }

  #prepare(loaded: LoadedModule): Promise<void> {
    const { directory } = loaded.module;
    const prepared = this.#prepared.get(directory) ?? prepareFunctions(loaded.functionNames);
    this.#prepared.set(directory, prepared);
    this.modules.set(directory, loaded);
    return prepared;
  }

  async #loadCall(
    call: ModuleCall,
    { node, placement, scope }: Caller,
    problems: Problems,
  ): Promise<ModuleNode | undefined> {
    if (call.broken || !this.#isWithinLimits(call, placement.depth + 1, problems)) return undefined;
    if (placement.isUnderTest && !isSourceUsableInTests(call, this.#setting.dialect, problems.diagnostics)) {
      return undefined;
    }
    const address = `${node.address && `${node.address}.`}module.${call.name}`;
    const key = `${placement.key && `${placement.key}.`}${call.name}`;
    const own = noProblems();
    const origin = originOfCall(call, address, scope, this.#setting.dialect, own);
    const found =
      origin && (await this.#locate({ origin, key, address }, node.module.directory, placement.packageDirectory, own));
    const isPrivate = hasPrivateOrigin(call, scope);
    addProblems(problems, isPrivate ? withoutPrivateSource(own) : own);
    if (!found) return undefined;
    const remote =
      found.remote && isPrivate ? { ...found.remote, source: '(private)', version: undefined } : found.remote;
    const { module } = found.loaded;
    if (callsItself(module.directory, call, node)) {
      problems.diagnostics.push(recursiveModule(address, origin.range));
      return undefined;
    }
    if (!this.#hasRoomFor(module, call, problems)) return undefined;
    const childScope = new EarlyScope(module, this.#setting, { scope, call });
    return this.#loadSubtree(
      { ...placement, ...found, remote, key, depth: placement.depth + 1, address, parent: node, call },
      childScope,
      problems,
    );
  }

  #isWithinLimits({ header }: ModuleCall, depth: number, { diagnostics }: Problems): boolean {
    const excess = ++this.#calls - LIMITS.moduleCalls.most;
    if (excess === 1) diagnostics.push(limitExceeded('moduleCalls', header));
    if (excess > 0) return false;
    if (depth > LIMITS.moduleDepth.most) diagnostics.push(limitExceeded('moduleDepth', header));
    return depth <= LIMITS.moduleDepth.most;
  }

  /** Each call adds a whole copy of its module to the graph, so small files can make a huge one. */
  #hasRoomFor(module: Module, { header }: ModuleCall, problems: Problems): boolean {
    const { most } = LIMITS.declarations;
    if (this.#declarations > most) return false;
    this.#declarations += declarationsIn(module);
    if (this.#declarations > most) problems.diagnostics.push(limitExceeded('declarations', header));
    return this.#declarations <= most;
  }

  async #locate(
    wanted: Wanted,
    from: string,
    packageDirectory: string | undefined,
    problems: Problems,
  ): Promise<Pick<Placement, 'loaded' | 'remote' | 'packageDirectory'> | undefined> {
    const { source, constraint, range } = wanted.origin;
    if (source.kind === 'local') {
      const directory = absolutePath(from, source.path);
      if (packageDirectory !== undefined && !isWithin(packageDirectory, directory)) {
        problems.diagnostics.push(escapesPackage(source.path, range));
        return undefined;
      }
      const { copy, files } = this.#setting;
      const found = resolveFromCopy({ from, to: directory, range }, copy, files, problems.diagnostics);
      const loaded = this.#read(found, source.path, wanted, problems);
      return loaded && { loaded, remote: undefined, packageDirectory };
    }
    const request = { source, constraint, key: wanted.key, range, rootDirectory: this.#setting.directory };
    const fetched = await this.#setting.fetchModule(request, problems);
    const loaded = fetched && this.#read(fetched.directory, source.display, wanted, problems);
    if (!loaded) return undefined;
    const remote = { source: source.display, version: fetched.version, packageDirectory: fetched.packageDirectory };
    return { loaded, remote, packageDirectory: fetched.packageDirectory };
  }

  #read(directory: string, shownAs: string, { origin, address }: Wanted, problems: Problems): LoadedModule | undefined {
    const loaded = this.modules.get(directory) ?? this.#loader.load(directory, this.#setting.dialect);
    if (typeof loaded !== 'string') return loaded;
    if (isRefusal(loaded)) {
      problems.unchecked.push(refusedPath(address, loaded, origin.range));
    } else if (loaded === 'missing' && this.#loader.mayBeMade(directory)) {
      problems.unchecked.push(moduleNotMade(address, origin.range));
    } else if (loaded === 'missing') {
      const siblings = entriesOf(this.#loader.files, parentOf(directory));
      const names = siblings.filter(({ kind }) => kind === 'directory').map(({ name }) => name);
      problems.diagnostics.push(missingModule(shownAs, nameOf(directory), names, origin.range));
    } else {
      problems.diagnostics.push(unreadableDirectory('Unreadable module directory', shownAs, loaded, origin.range));
    }
    return undefined;
  }
}

function withoutPrivateSource({ diagnostics, unchecked }: Problems): Problems {
  const reason = 'Its source is computed from a private value, so the reason is not shown.';
  return {
    diagnostics: diagnostics.map((diagnostic) => ({ ...diagnostic, mayQuotePrivate: true })),
    unchecked: unchecked.map((item) => ({ ...item, reason })),
  };
}

export function declarationsIn(module: Module): number {
  const { variables, locals, outputs, resources, providerConfigs, checks, imports } = module;
  return (
    variables.size + locals.size + outputs.size + resources.size + providerConfigs.size + checks.size + imports.length
  );
}

/** A circle of computed sources may end by itself, so it is left to the limit on depth. */
function callsItself(directory: string, call: ModuleCall, parent: ModuleNode): boolean {
  let link: ModuleCall | undefined = call;
  for (let node: ModuleNode | undefined = parent; node; node = node.parent) {
    if (!link?.source || traversalsOf(link.source).length > 0) return false;
    if (node.module.directory === directory) return true;
    link = node.call;
  }
  return false;
}
