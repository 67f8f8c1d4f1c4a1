import type { FetchedModule, ModuleRequest } from '../../config/index.js';
import type { Problems } from '../../diagnostics/index.js';
import type { InstallContext } from '../context.js';
import { asInstallError, LeftOutError, unsupportedMethod } from '../errors.js';
import { OnceForAllRoots } from '../memo.js';
import * as messages from '../messages.js';
import { DiagnosticError, reportMissing } from '../problems.js';
import { InstalledModules } from './installed.js';
import type { ModulePackage } from './package.js';
import { chooseVersion, fetchRegistryPackage } from './registry-packages.js';
import { findSubdirectory } from './subdirectory.js';

/** Gets remote modules, each package once for all roots. */
export class RemoteModules {
  readonly #context: InstallContext;
  readonly #installed: InstalledModules;
  readonly #packages = new OnceForAllRoots<Promise<ModulePackage>>();

  constructor(context: InstallContext) {
    this.#context = context;
    this.#installed = new InstalledModules(context);
  }

  async fetch(request: ModuleRequest, problems: Problems): Promise<FetchedModule | undefined> {
    const { source, range } = request;
    try {
      return this.#reuse(request) ?? (await this.#download(request, problems));
    } catch (failure) {
      const describe = failure instanceof LeftOutError ? messages.moduleLeftOut : messages.moduleUnavailable;
      const diagnostic =
        failure instanceof DiagnosticError
          ? failure.diagnostic
          : describe(source, asInstallError(failure).message, range);
      reportMissing(addressOf(request), diagnostic, problems);
      return undefined;
    }
  }

  #reuse(request: ModuleRequest): FetchedModule | undefined {
    const { resolution } = this.#context;
    const wantsOwnCopy = resolution?.fresh === true || resolution?.overrides?.has(request.source.address) === true;
    return wantsOwnCopy && request.source.kind !== 'other' ? undefined : this.#installed.find(request);
  }

  async #download(request: ModuleRequest, problems: Problems): Promise<FetchedModule> {
    const { directory, subdirectory, version, outdated } = await this.#packageOf(request);
    if (outdated) problems.unchecked.push(messages.oldCopyUsed(addressOf(request), request, outdated));
    const inside = await findSubdirectory(directory, `${subdirectory}/${request.source.subdirectory}`, request.range);
    return { directory: inside, packageDirectory: directory, version };
  }

  async #packageOf(request: ModuleRequest): Promise<ModulePackage> {
    const context = this.#context;
    const { source } = request;
    if (source.kind === 'registry') {
      const served = { ...source, host: context.genericHost.resolve(source.host, request.rootDirectory) };
      const version =
        context.resolution?.overrides?.get(source.address) ?? (await chooseVersion(context, served, request));
      const key = `${served.host} ${served.path} ${version}`;
      return this.#packages.get(key, () => fetchRegistryPackage(context, served, version));
    }
    if (source.kind === 'other') throw unsupportedMethod(source.method);
    const { fetchUrlPackage } = await import('./url-packages.js');
    return this.#packages.get(source.address, () => fetchUrlPackage(context, source));
  }
}

function addressOf({ key }: ModuleRequest): string {
  return `module.${key.replaceAll('.', '.module.')}`;
}
