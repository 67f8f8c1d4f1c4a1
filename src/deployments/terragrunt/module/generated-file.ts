import type { MadeFile } from '../../../config/index.js';
import { codeIs, textOf, type Diagnostic, type Diagnostics, type Range } from '../../../diagnostics/index.js';
import {
  emptyBody,
  parseFile,
  traversalsOf,
  type Attribute,
  type Block,
  type Body,
  type NativeBody,
} from '../../../hcl/index.js';
import { nameOf } from '../../../host/index.js';
import { resultOfForm, stringValue, UNKNOWN } from '../../../values/index.js';
import { HOLE, type GeneratedText } from './generated-text.js';

/** A hole with a line to itself may stand for any number of arguments or blocks. */
const LONE_HOLE = new RegExp(`^[ \\t]*${HOLE}[ \\t]*(?=\\r?$)`, 'gm');

/** A file that Terragrunt writes into a unit's module. What we do not know of its text is unknown to the module. */
export class GeneratedFile {
  readonly path: string;
  readonly source: GeneratedText;
  /** The `generate` or `remote_state` block. */
  readonly header: Range;
  readonly bytes: Uint8Array;
  readonly hasHoles: boolean;
  /** More than values is unknown of it. */
  readonly lacksText: boolean;
  readonly #hasLoneHole: boolean;

  constructor(path: string, source: GeneratedText, header: Range) {
    const text = source.text.replace(LONE_HOLE, (line) => ' '.repeat(line.length));
    this.path = path;
    this.source = source;
    this.header = header;
    this.bytes = Buffer.from(text);
    this.hasHoles = source.text.includes(HOLE) || source.omitted.length > 0;
    this.#hasLoneHole = text !== source.text;
    this.lacksText = this.#hasLoneHole || source.omitted.length > 0;
  }

  get name(): string {
    return nameOf(this.path);
  }

  parse(diagnostics: Diagnostics): MadeFile {
    const parsed = parseFile(this.path, this.bytes, diagnostics);
    if (!this.hasHoles) return parsed;
    const { body } = parsed;
    const isVague =
      this.#hasLoneHole ||
      parsed.hasSyntaxErrors ||
      (body.kind === 'native' ? namesOf(body).some((name) => name.includes(HOLE)) : true);
    const omitted = isVague ? 'anything' : this.source.omitted;
    return {
      ...parsed,
      omitted,
      body: body.kind === 'native' ? withUnknowns(body, this.source) : emptyBody(body.range),
    };
  }

  /** Whether a problem in this file may come only from what we do not know of it. */
  mayFollowFromHoles({ code, subject }: Diagnostic): boolean {
    if (!this.hasHoles) return false;
    const { file } = subject;
    const isOnHole = textOf(subject).includes(HOLE) || file.lineText(file.lineAt(subject.start)).includes(HOLE);
    const isAbsence = code === 'missing-argument' || code === 'missing-block' || codeIs(code, 'titledByProvider');
    return isOnHole || code === 'syntax-error' || (this.lacksText && isAbsence);
  }
}

function namesOf({ attributes, blocks }: NativeBody): string[] {
  const inLocals = blocks.flatMap(({ type, body }) =>
    type === 'locals' && body.kind === 'native' ? namesOf(body) : [],
  );
  return [...attributes.keys(), ...blocks.flatMap(({ type, labels }) => [type, ...labels]), ...inLocals];
}

/** An argument with a hole is unknown. It stands for its text and for what is in its holes, unless it reads more. */
function withUnknowns(body: Body, source: GeneratedText): Body {
  if (body.kind !== 'native') return body;
  const attributes = Array.from(body.attributes.values(), (attribute): Attribute => {
    const { range } = attribute.expression;
    if (!textOf(range).includes(HOLE)) return attribute;
    const readsMore = traversalsOf(attribute.expression).some(({ root }) => !root.includes(HOLE));
    const parts = [stringValue(textOf(range)), ...source.holesIn(range.start, range.end)];
    const value = readsMore ? UNKNOWN : resultOfForm('error', parts, UNKNOWN);
    return { ...attribute, expression: { kind: 'literal', value, range } };
  });
  const blocks = body.blocks.filter(({ header }) => !textOf(header).includes(HOLE));
  return {
    ...body,
    attributes: new Map(attributes.map((attribute) => [attribute.name, attribute])),
    blocks: blocks.map((block): Block => ({ ...block, body: withUnknowns(block.body, source) })),
  };
}
