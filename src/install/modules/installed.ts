import {
  allowsVersionText,
  parseConstraints,
  parseModuleSource,
  TERRAFORM,
  type RemoteSource,
  type FetchedModule,
  type ModuleRequest,
} from '../../config/index.js';
import { absolutePath, isWithin, readText, statOf, staysWithin } from '../../host/index.js';
import type { InstallContext } from '../context.js';
import { listAt, parseJson, textAt } from '../json.js';
import { OnceForAllRoots } from '../memo.js';
import { dataDirectory } from '../settings/locations.js';

/** The copies that `init` left in `.terraform/modules`. */
export class InstalledModules {
  readonly #context: InstallContext;
  readonly #manifests = new OnceForAllRoots<ReadonlyMap<string | undefined, unknown>>();

  constructor(context: InstallContext) {
    this.#context = context;
  }

  /** Undefined unless the copy is of this source, in a version that the call still allows. */
  find({ source, constraint, key, rootDirectory }: ModuleRequest): FetchedModule | undefined {
    const data = dataDirectory(this.#context.environment, rootDirectory);
    const record = this.#manifest(`${data}/modules/modules.json`).get(key);
    const version = textAt(record, 'Version');
    if (!isSameSource(textAt(record, 'Source') ?? '', source) || !allows(constraint, version)) return undefined;
    const packageDirectory = `${data}/modules/${key}`;
    const directory = absolutePath(rootDirectory, textAt(record, 'Dir') ?? '');
    // A pull request can commit this folder, with a manifest or links that point anywhere.
    const top = [this.#context.repositoryDirectory, rootDirectory].find((folder) => isWithin(folder, data)) ?? data;
    const isSound = staysWithin(top, packageDirectory) && staysWithin(packageDirectory, directory);
    return isSound && statOf(directory)?.isDirectory() ? { directory, packageDirectory, version } : undefined;
  }

  #manifest(file: string): ReadonlyMap<string | undefined, unknown> {
    return this.#manifests.get(file, () => {
      const text = statOf(file)?.isFile() ? readText(file) : undefined;
      return new Map(listAt(parseJson(text ?? '{}'), 'Modules').map((record) => [textAt(record, 'Key'), record]));
    });
  }
}

function isSameSource(recorded: string, source: RemoteSource): boolean {
  const other = parseModuleSource(recorded, TERRAFORM.registryHost);
  return 'address' in other && canonical(other) === canonical(source);
}

/** `init` records a query with its parameters sorted and escaped. */
function canonical({ address, subdirectory }: RemoteSource): string {
  const [location, query] = address.split('?');
  const parameters = new URLSearchParams(query);
  parameters.sort();
  return JSON.stringify([location, parameters.toString(), subdirectory]);
}

function allows(constraint: string | undefined, installed: string | undefined): boolean {
  if (constraint === undefined || installed === undefined) return true;
  const constraints = parseConstraints(constraint, 'module');
  return constraints !== undefined && allowsVersionText(constraints, installed);
}
