import type { Suggestion } from '../github/index.js';
import type { LineMap } from '../host/index.js';
import { printableLine, type Annotation } from '../report/index.js';
import type { Job } from './job.js';

const UNMOVED: LineMap = (line) => line;

/** The files on disk are a merge of the head and the base, while GitHub shows annotations on the head's lines. */
export class HeadLines {
  readonly #job: Job;
  readonly #maps = new Map<string, LineMap>();
  #head: Promise<string | undefined> | undefined;

  constructor(job: Job) {
    this.#job = job;
  }

  /** A finding on a line that only the base has keeps its message, and loses its place. */
  async annotation(annotation: Annotation): Promise<Annotation> {
    const { span } = annotation;
    if (span === undefined) return annotation;
    const toHead = await this.#mapOf(span.path);
    const startLine = toHead(span.startLine);
    if (startLine === undefined) {
      return { ...annotation, span: undefined, label: `${annotation.label}, from the base branch` };
    }
    const endLine = toHead(span.endLine) ?? startLine;
    const label = `${printableLine(span.path)}:${startLine}`;
    return { ...annotation, label, span: { ...span, startLine, endLine } };
  }

  async suggestion(suggestion: Suggestion): Promise<Suggestion | undefined> {
    const startLine = (await this.#mapOf(suggestion.path))(suggestion.startLine);
    return startLine === undefined ? undefined : { ...suggestion, startLine };
  }

  async #mapOf(path: string): Promise<LineMap> {
    const map = this.#maps.get(path) ?? (await this.#diff(path));
    this.#maps.set(path, map);
    return map;
  }

  /** Where the head cannot be fetched, the lines are right unless the base changed the same file. */
  async #diff(path: string): Promise<LineMap> {
    const { git, commit } = this.#job.checkout;
    const { sha } = this.#job.target;
    if (git === undefined || commit === undefined || commit === sha) return UNMOVED;
    const head = await (this.#head ??= git.fetchCommit(sha).catch(() => undefined));
    return head === undefined ? UNMOVED : git.mapLines(path, commit, head).catch(() => UNMOVED);
  }
}
