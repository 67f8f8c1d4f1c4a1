import { outermostRemote, withoutKeys, type ModuleNode } from '../config/index.js';
import { groupBy, isError, withNote, type Diagnostic, type Range } from '../diagnostics/index.js';
import { isWithin, parentOf, relativePath } from '../host/index.js';
import { deprecatedInDownload } from './messages.js';

interface Origin {
  /** The header of the user's `module` block. */
  readonly header: Range;
  /** The package's source and version. */
  readonly name: string;
  /** The file and line inside it. */
  readonly place: string;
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

  /** Only a module's authors can mend what is deprecated in it, so all of that is one warning on the block. */
  relocate(diagnostics: readonly Diagnostic[]): Diagnostic[] {
    const deprecations = diagnostics.filter(isDeprecation).flatMap((diagnostic) => {
      const origin = this.#originOf(diagnostic.subject, diagnostic.instances);
      return origin ? [{ ...origin, diagnostic }] : [];
    });
    const byBlock = groupBy(deprecations, ({ header }) => `${header.file.path}:${header.start}`);
    const several = [...byBlock.values()].filter(({ length }) => length > 1);
    const summedUp = new Set(several.flat().map(({ diagnostic }) => diagnostic));
    return [
      ...diagnostics.filter((each) => !summedUp.has(each)).map((each) => this.#relocateOne(each)),
      ...several.flatMap((uses) => (uses[0] ? deprecatedInDownload(uses, uses[0].header) : [])),
    ];
  }

  #relocateOne(diagnostic: Diagnostic): Diagnostic {
    const { subject, fix, instances } = diagnostic;
    const origin = this.#originOf(subject, instances);
    const isOurs = ({ range }: { range: Range }): boolean => this.#originOf(range) === undefined;
    return {
      ...(origin ? withNote(diagnostic, 'download', `module ${origin.name}`, origin.place) : diagnostic),
      subject: origin?.header ?? subject,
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
    return header && { header, name, place };
  }
}

function isDeprecation(diagnostic: Diagnostic): boolean {
  return !isError(diagnostic) && (diagnostic.code === 'deprecated' || diagnostic.code === 'deprecated-syntax');
}
