import { LRUCache } from 'lru-cache';
import { parseSource, type SourceFiles } from '../../../config/index.js';
import {
  noProblems,
  startOf,
  type Diagnostic,
  type Diagnostics,
  type Problems,
  type Range,
} from '../../../diagnostics/index.js';
import {
  bodySchema,
  readAttributes,
  readBody,
  readPartialBody,
  traversalsOf,
  type Attribute,
  type Block,
  type Body,
  type BodySchema,
  type Content,
} from '../../../hcl/index.js';
import { digestOf, type Unreadable } from '../../../host/index.js';
import { isStackFile } from '../file-names.js';
import { repeatedBlock } from '../messages.js';
import { BLOCK_SCHEMAS, JSON_UNIT_SCHEMA, STACK_PART_SCHEMA, STACK_SCHEMA, UNIT_SCHEMA } from './schema.js';

/** A block, or a whole file, read against its schema and not yet evaluated. */
export interface UnitSection {
  readonly type: string;
  /** Empty for a block with no label. */
  readonly name: string;
  readonly header: Range;
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly sections: readonly UnitSection[];
  /** False when a mistake may have lost a part of it, so that what it lacks proves nothing. */
  readonly isWhole: boolean;
}

/** One Terragrunt file. It knows nothing of the units that read it, so they share it. */
export interface Document extends UnitSection {
  readonly problems: Problems;
}

/** Terragrunt lets a later block of these types replace an earlier one with its name. */
const REPEATABLE = new Set(['dependency', 'feature', 'extra_arguments', 'before_hook', 'after_hook', 'error_hook']);
const BARE_INCLUDE = bodySchema({ blocks: { include: [] } });

const MOST_CHARACTERS_KEPT = 2_000_000;

/** Documents by their content, so that units share them whatever view of the files each has. */
export type DocumentCache = LRUCache<string, Document>;

export function createDocumentCache(): DocumentCache {
  return new LRUCache({ maxSize: MOST_CHARACTERS_KEPT, sizeCalculation: ({ header }) => header.file.text.length + 1 });
}

/** A file that a stack includes `isPartOfStack`, whatever its name. */
export function readDocument(files: SourceFiles, asked: string, cache: DocumentCache, isPartOfStack = false): Document {
  const path = files.originOf?.(asked) ?? asked;
  const bytes = files.read(asked);
  const isPrivate = files.isPrivate(asked);
  const key = JSON.stringify([digestOf(bytes), isPrivate, path, isPartOfStack]);
  const document =
    cache.get(key) ?? parseDocument(path, bytes, isPrivate, isPartOfStack ? STACK_PART_SCHEMA : schemaOf(path));
  cache.set(key, document);
  return document;
}

/** Stands for a file that is not at hand, and may hold anything. */
export function absentDocument(header: Range): Document {
  return { type: '', name: '', header, attributes: new Map(), sections: [], isWhole: false, problems: noProblems() };
}

function schemaOf(path: string): BodySchema {
  if (isStackFile(path)) return STACK_SCHEMA;
  return path.endsWith('.json') ? JSON_UNIT_SCHEMA : UNIT_SCHEMA;
}

function parseDocument(path: string, bytes: Uint8Array | Unreadable, isPrivate: boolean, schema: BodySchema): Document {
  const problems = noProblems();
  const { diagnostics } = problems;
  const parsed = parseSource(path, bytes, isPrivate, problems);
  if (!parsed) return { ...absentDocument(startOf(path)), problems };
  const content = readAgainst(parsed.body, schema, diagnostics);
  const isWhole = diagnostics.length === 0;
  const header = { file: parsed.file, start: 0, end: 0 };
  return { type: '', name: '', header, ...sectionsOf(content, '', diagnostics), problems, isWhole };
}

/** An `include` block may have a label or none. */
function readAgainst(body: Body, schema: BodySchema, diagnostics: Diagnostics): Content {
  if (!schema.blocks.has('include')) return readBody(body, schema, diagnostics);
  if (body.kind === 'native') {
    const label = (block: Block): Block =>
      block.type === 'include' && block.labels.length === 0 ? { ...block, labels: [''] } : block;
    return readBody({ ...body, blocks: body.blocks.map(label) }, schema, diagnostics);
  }
  const { blocks: bare } = readPartialBody(body, BARE_INCLUDE, []);
  if (!bare.some((block) => readAttributes(block.body, []).has('path'))) return readBody(body, schema, diagnostics);
  return readBody(body, { ...schema, blocks: new Map([...schema.blocks, ...BARE_INCLUDE.blocks]) }, diagnostics);
}

function sectionsOf(
  { attributes, blocks }: Content,
  outerType: string,
  diagnostics: Diagnostics,
): Pick<UnitSection, 'attributes' | 'sections'> {
  const firsts = new Map<string, Range>();
  const sections = blocks.map(({ type, labels: [name = ''], header, body, broken }): UnitSection => {
    const first = firsts.get(`${type} ${name}`);
    if (first && !REPEATABLE.has(type)) diagnostics.push(repeatedBlock(type, name, header, first));
    firsts.set(`${type} ${name}`, first ?? header);
    const own = broken ? [] : diagnostics;
    const mistakes: Diagnostics = [];
    const content = contentOf(BLOCK_SCHEMAS.get(`${outerType} ${type}`) ?? BLOCK_SCHEMAS.get(type), body, mistakes);
    for (const mistake of mistakes) {
      own.push(isPassedOver(mistake, type) ? { ...mistake, severity: 'warning' } : mistake);
    }
    return { type, name, header, isWhole: !broken && mistakes.length === 0, ...sectionsOf(content, type, own) };
  });
  return { attributes, sections };
}

/** Terragrunt ignores what it does not know in a stack's component, so a misspelt name fails nothing by itself. */
function isPassedOver({ code }: Diagnostic, blockType: string): boolean {
  return ['unit', 'stack'].includes(blockType) && ['unsupported-argument', 'unsupported-block'].includes(code);
}

function contentOf(schema: ReturnType<typeof BLOCK_SCHEMAS.get>, body: Body, diagnostics: Diagnostics): Content {
  if (typeof schema === 'object') return readAgainst(body, schema, diagnostics);
  return { attributes: schema ? readAttributes(body, diagnostics) : new Map(), blocks: [] };
}

export function sectionsIn({ sections }: UnitSection, type: string): UnitSection[] {
  return sections.filter((section) => section.type === type);
}

const readersOfValues = new WeakMap<UnitSection, boolean>();

/** Whether any expression in a section refers to `values`. Each unit of a stack asks it of the stack's whole file. */
export function readsValues(section: UnitSection): boolean {
  const isReading = ({ expression }: Attribute): boolean =>
    traversalsOf(expression).some(({ root }) => root === 'values');
  const reads =
    readersOfValues.get(section) ??
    ([...section.attributes.values()].some(isReading) || section.sections.some(readsValues));
  readersOfValues.set(section, reads);
  return reads;
}
