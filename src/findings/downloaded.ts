import { outermostRemote, withoutKeys, type ModuleNode } from '../config/index.js';
import type { Diagnostic, Range } from '../diagnostics/index.js';
import { isWithin, parentOf, relativePath } from '../host/index.js';

interface Origin {
  /** The header of the user's `module` block. */
  readonly header: Range;
  /** Names the place inside the package. */
  readonly sentence: string;
}

/** Nobody can open or annotate a file in the cache, so what is found there goes to the block that brought it in. */
export class DownloadedModules {
  readonly #nodes: readonly ModuleNode[];

  constructor(modules: readonly ModuleNode[]) {
    this.#nodes = modules.filter((node) => outermostRemote(node) !== undefined);
  }

  placeOf(range: Range): Range {
    return this.#originOf(range)?.header ?? range;
  }

  relocate(diagnostic: Diagnostic): Diagnostic {
    const { subject, detail, fix, instances } = diagnostic;
    const origin = this.#originOf(subject, instances);
    const isOurs = ({ range }: { range: Range }): boolean => this.#originOf(range) === undefined;
    return {
      ...diagnostic,
      subject: origin?.header ?? subject,
      detail: origin === undefined ? detail : `${detail}\n\n${origin.sentence}`.trimStart(),
      fix: fix?.edits.every(isOurs) ? fix : undefined,
      related: diagnostic.related?.filter(isOurs),
    };
  }

  #originOf({ file, start }: Range, instances: readonly string[] = []): Origin | undefined {
    const holders = this.#nodes.filter(({ remote }) => remote && isWithin(remote.packageDirectory, file.path));
    const [holder] = holders;
    if (holder?.remote === undefined) return undefined;
    // Several calls may share one package. The instance, else the file's folder, tells which is meant.
    const users = this.#nodes.filter(({ module }) => module.directory === parentOf(file.path));
    const instance = `${withoutKeys(instances[0] ?? '')}.`;
    const node = users.find(({ address }) => instance.startsWith(`${address}.`)) ?? users[0] ?? holder;
    const header = outermostRemote(node)?.call?.header;
    const { source, version, packageDirectory } = holder.remote;
    const place = `${relativePath(packageDirectory, file.path)}:${file.lineAt(start)}`;
    const name = version === undefined ? source : `${source} ${version}`;
    return header && { header, sentence: `This is inside the downloaded module ${name}, at ${place}.` };
  }
}
