import {
  codeIs,
  isError,
  noProblems,
  withNote,
  type Diagnostic,
  type Note,
  type Problems,
  type Range,
  type Unchecked,
} from '../../../diagnostics/index.js';
import { isWithin, relativePath } from '../../../host/index.js';
import { leftOut } from '../messages.js';
import type { GeneratedFile } from './generated-file.js';

/** A downloaded source, whose files nobody can annotate. */
export interface DownloadedSource {
  readonly packageDirectory: string;
  /** For messages. */
  readonly name: string;
  /** The `source` argument that brings it in. */
  readonly range: Range;
}

/** Moves what is found in a unit's generated and downloaded files to where it can be mended. */
export class UnitPlaces {
  readonly #generated: ReadonlyMap<string, GeneratedFile>;
  readonly #top: string;
  /** The one that leads to the others comes last. */
  readonly #downloads: readonly DownloadedSource[];

  constructor(generated: ReadonlyMap<string, GeneratedFile>, downloads: readonly DownloadedSource[], top: string) {
    this.#top = top;
    this.#generated = generated;
    this.#downloads = downloads;
  }

  placeOf(range: Range): Range {
    return this.#downloads.reduce(
      (place, { packageDirectory, range: source }) => (isWithin(packageDirectory, place.file.path) ? source : place),
      this.writtenAt(range),
    );
  }

  /** For a place in generated text, the text that it is made from. */
  writtenAt(range: Range): Range {
    return this.#generated.get(range.file.path)?.source.originOf(range.start, range.end).range ?? range;
  }

  relocate(found: readonly Diagnostic[]): Problems {
    const problems = noProblems();
    for (const diagnostic of found) {
      const doubt = this.#inDoubt(diagnostic);
      const moved = doubt ? undefined : this.#move(diagnostic);
      if (doubt && isError(diagnostic)) problems.unchecked.push(doubt);
      if (moved) problems.diagnostics.push(moved);
    }
    return problems;
  }

  /** A problem that may come only from what we do not know of a generated file is something left unchecked. */
  #inDoubt(diagnostic: Diagnostic): Unchecked | undefined {
    const file = this.#generated.get(diagnostic.subject.file.path);
    if (!file?.mayFollowFromHoles(diagnostic)) return undefined;
    const reason = 'It cannot be read without a value that is known only where the unit runs.';
    return leftOut(`This part of the generated file ${file.name}`, reason, diagnostic.subject);
  }

  /** Undefined for a warning in a downloaded module that nothing in the unit causes, which its user cannot mend. */
  #move(diagnostic: Diagnostic): Diagnostic | undefined {
    const { subject, fix } = diagnostic;
    // Terragrunt's functions give absolute paths, which would make a message differ from one machine to the next.
    const detail = diagnostic.detail.replaceAll(`"${this.#top}/`, '"');
    const file = this.#generated.get(subject.file.path);
    const written = this.writtenAt(subject);
    const download = this.#downloadOf(written);
    const related = (diagnostic.related ?? [])
      .map(({ message, range }) => ({ message, range: this.writtenAt(range) }))
      .filter(({ range }) => !this.#downloadOf(range));
    if (download && !isError(diagnostic) && related.length === 0 && !codeIs(diagnostic.code, 'incomplete')) {
      return undefined;
    }
    const inside =
      download && `${relativePath(download.packageDirectory, written.file.path)}:${written.file.lineAt(written.start)}`;
    const note: Note | undefined = download
      ? ['download', `source ${download.name}`, inside ?? '']
      : file && ['generated-file', file.name];
    const isMovable = (range: Range): boolean => this.placeOf(range) === range;
    return {
      ...(note ? withNote(diagnostic, ...note) : diagnostic),
      subject: download ? (related[0]?.range ?? this.placeOf(subject)) : written,
      detail,
      fix: fix?.edits.every(({ range }) => isMovable(range)) ? fix : undefined,
      related:
        file && written.file !== file.header.file
          ? [...related, { message: 'The file is generated here', range: this.placeOf(file.header) }]
          : related.slice(download ? 1 : 0),
    };
  }

  #downloadOf({ file }: Range): DownloadedSource | undefined {
    return this.#downloads.find(({ packageDirectory }) => isWithin(packageDirectory, file.path));
  }
}
