import type { Suggestion } from '../github/index.js';
import { absolutePath, isWithin, type LineMap } from '../host/index.js';
import { printableLine, type Annotation } from '../report/index.js';
import type { Job } from './job.js';

const UNMOVED: LineMap = (line) => line;

/** The files on disk are a merge of the head and the base, while GitHub shows annotations on the head's lines. */
export class HeadLines {
  readonly #job: Job;
  /** What the paths of annotations and suggestions start from. */
  readonly #top: string;
  readonly #maps = new Map<string, LineMap>();
  #head: Promise<string | undefined> | undefined;

  constructor(job: Job, repositoryDirectory: string) {
    this.#job = job;
    this.#top = repositoryDirectory;
  }

  /** A finding on a line that only the base has keeps its message, and loses its place. */
  async annotations(annotations: readonly Annotation[]): Promise<Annotation[]> {
    await this.#load(annotations.flatMap(({ span }) => span?.path ?? []));
    return annotations.map((annotation) => {
      const { span } = annotation;
      if (span === undefined) return annotation;
      const startLine = this.#inHead(span.path, span.startLine);
      if (startLine === undefined) {
        return { ...annotation, span: undefined, label: `${annotation.label}, from the base branch` };
      }
      const endLine = this.#inHead(span.path, span.endLine) ?? startLine;
      const label = `${printableLine(span.path)}:${startLine}`;
      return { ...annotation, label, span: { ...span, startLine, endLine } };
    });
  }

  async suggestions(suggestions: readonly Suggestion[]): Promise<Suggestion[]> {
    await this.#load(suggestions.map(({ path }) => path));
    return suggestions.flatMap((suggestion) => {
      const startLine = this.#inHead(suggestion.path, suggestion.startLine);
      return startLine === undefined ? [] : { ...suggestion, startLine };
    });
  }

  #inHead(name: string, line: number): number | undefined {
    return (this.#maps.get(absolutePath(this.#top, name)) ?? UNMOVED)(line);
  }

  /** Where the head cannot be fetched, the lines are right unless the base changed the same file. */
  async #load(names: readonly string[]): Promise<void> {
    const { git, commit } = this.#job.checkout;
    const { sha } = this.#job.target;
    const paths = new Set(names.map((name) => absolutePath(this.#top, name)));
    const due = [...paths].filter((path) => isWithin(this.#top, path) && !this.#maps.has(path));
    if (due.length === 0 || git === undefined || commit === undefined || sha === undefined || commit === sha) return;
    const head = await (this.#head ??= git.fetchCommit(sha).catch(() => undefined));
    const maps = head === undefined ? undefined : await git.mapLines(due, commit, head).catch(() => undefined);
    for (const path of due) this.#maps.set(path, maps?.get(path) ?? UNMOVED);
  }
}
