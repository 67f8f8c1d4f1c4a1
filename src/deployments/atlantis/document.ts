import type { Alias, Node } from 'yaml';
import {
  error,
  hasTooMuchPunctuation,
  limitExceeded,
  SourceFile,
  type Diagnostic,
  type Diagnostics,
  type Range,
} from '../../diagnostics/index.js';
import type { WrittenText } from '../declared-files.js';
import type { Repository } from '../scan/repository.js';

type Yaml = typeof import('yaml');

/** Aliases can repeat a node without end, so this many look-ups is all that a document gets. */
const MOST_LOOKUPS = 1_000_000;
const DEEPEST_MERGE = 50;
const NULL = /^(?:~|null|Null|NULL)$/;

export function invalidAtlantisFile(detail: string, subject: Range): Diagnostic {
  return error('invalid-atlantis-file', 'Invalid Atlantis configuration', detail, subject);
}

/** Undefined when it is absent, or may not be read. */
export function yamlFileAt(path: string, { files }: Repository): SourceFile | undefined {
  const bytes = files.read(path);
  if (typeof bytes === 'string' || files.isPrivate(path)) return undefined;
  return new SourceFile(path, new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes));
}

/** A YAML text whose values keep their places, with aliases and merge keys followed. */
export class PlacedYaml {
  readonly top: unknown;
  readonly #yaml: Yaml;
  readonly #file: SourceFile;
  readonly #targets = new Map<Alias, Node | undefined>();
  #lookups = 0;

  private constructor(yaml: Yaml, file: SourceFile, top: Node | null) {
    this.top = top;
    this.#yaml = yaml;
    this.#file = file;
    const anchors = new Map<string, Node>();
    yaml.visit(top, {
      Node: (_, node) => {
        if (yaml.isAlias(node)) this.#targets.set(node, anchors.get(node.source));
        else if (node.anchor !== undefined) anchors.set(node.anchor, node);
      },
    });
  }

  static async parse(file: SourceFile, diagnostics: Diagnostics): Promise<PlacedYaml | undefined> {
    if (hasTooMuchPunctuation('yamlPunctuation', file.text)) {
      diagnostics.push(limitExceeded('yamlPunctuation', { file, start: 0, end: 0 }));
      return undefined;
    }
    const { default: yaml } = await import('yaml');
    // In YAML a lone carriage return ends a line too, which the library does not know.
    const { errors, contents } = yaml.parseDocument(file.text.replace(/\r(?!\n)/g, '\n'), {
      schema: 'failsafe',
      prettyErrors: false,
      uniqueKeys: false,
    });
    // What follows the first document is never read.
    const first = errors.find(({ code }) => code !== 'MULTIPLE_DOCS');
    if (first === undefined) return new PlacedYaml(yaml, file, contents);
    const [start = 0, end = 0] = first.pos.map((offset) => Math.min(offset, file.text.length));
    diagnostics.push(invalidAtlantisFile(`This is not valid YAML: ${first.message}.`, { file, start, end }));
    return undefined;
  }

  /** The value under a key, if the node is a mapping that has it. */
  get(node: unknown, key: string, depth = 0): unknown {
    const mapping = this.#resolve(node);
    if (!this.#yaml.isMap(mapping) || depth > DEEPEST_MERGE) return undefined;
    const under = (name: string): unknown => mapping.items.find((pair) => this.text(pair.key)?.text === name)?.value;
    const merged = under('<<');
    let found = under(key);
    for (const other of this.items(merged) ?? [merged]) found ??= this.get(other, key, depth + 1);
    return found;
  }

  /** The entries of a mapping, so that many look-ups in a large one stay cheap. */
  entries(node: unknown): Map<string | undefined, unknown> {
    const mapping = this.#resolve(node);
    return new Map(
      this.#yaml.isMap(mapping) ? mapping.items.map(({ key, value }) => [this.text(key)?.text, value]) : [],
    );
  }

  items(node: unknown): readonly unknown[] | undefined {
    const sequence = this.#resolve(node);
    return this.#yaml.isSeq(sequence) ? sequence.items : undefined;
  }

  text(node: unknown): WrittenText | undefined {
    const scalar = this.#resolve(node);
    if (!this.#yaml.isScalar(scalar) || typeof scalar.value !== 'string' || scalar.value === '') return undefined;
    if (scalar.type === 'PLAIN' && NULL.test(scalar.value)) return undefined;
    return { text: scalar.value, range: this.rangeOf(scalar) };
  }

  rangeOf(node: unknown): Range {
    const [start = 0, end = 0] = (this.#yaml.isNode(node) ? node.range : undefined) ?? [];
    return { file: this.#file, start, end };
  }

  get isExhausted(): boolean {
    return this.#lookups > MOST_LOOKUPS;
  }

  #resolve(node: unknown): unknown {
    if (++this.#lookups > MOST_LOOKUPS) return undefined;
    return this.#yaml.isAlias(node) ? this.#targets.get(node) : node;
  }
}
