import { counted, describePlace, error, listOf, nearestName, quote, suggest } from '../../diagnostics/index.js';
import type { Diagnostic, Range } from '../../diagnostics/index.js';
import type { Attribute, Expression } from '../ast.js';
import { firstCharacterOf, missingItemRange } from './body.js';
import type { Block, BodySchema, JsonBody, NativeBody } from './body.js';
import { insertArgument } from './fixes.js';
import { rewriteAsArgument, rewriteAsBlock, takesObject } from './reshape.js';

const REMOVE_OR_MOVE = ' Remove it, or move it to where it belongs.';

/** With those of earlier partial reads, which allow `count` in a resource, for one. */
function schemasOf(body: NativeBody | JsonBody, schema: BodySchema): BodySchema[] {
  return [schema, ...(body.readWith ?? [])];
}

function allowedNames(body: NativeBody | JsonBody, schema: BodySchema, kind: keyof BodySchema): string[] {
  return schemasOf(body, schema).flatMap((each) => [...each[kind].keys()]);
}

export function unsupportedArgument(attribute: Attribute, body: NativeBody, schema: BodySchema): Diagnostic {
  const { name, nameRange } = attribute;
  const report = (detail: string, fix: Diagnostic['fix']): Diagnostic =>
    error('unsupported-argument', 'Unsupported argument', detail, nameRange, { fix });
  const [rule] = schemasOf(body, schema).flatMap(({ blocks }) => blocks.get(name) ?? []);
  if (rule) {
    const detail = `${quote(name)} is a block here, not an argument. Write it as ${name} { … }, with no equals sign.`;
    return report(detail, rewriteAsBlock(attribute, rule));
  }
  const unset = allowedNames(body, schema, 'attributes').filter((candidate) => !body.attributes.has(candidate));
  const { hint, fix } = suggest(name, unset, nameRange);
  return report(`There is no argument named ${quote(name)} here.${hint || REMOVE_OR_MOVE}`, fix);
}

export function unsupportedBlock(block: Block, body: NativeBody, schema: BodySchema): Diagnostic {
  const { type, typeRange } = block;
  const report = (detail: string, fix: Diagnostic['fix']): Diagnostic =>
    error('unsupported-block', 'Unsupported block type', detail, typeRange, { fix });
  const [rule] = schemasOf(body, schema).flatMap(({ attributes }) => attributes.get(type) ?? []);
  if (rule) {
    const detail = `${quote(type)} is an argument here, not a block. Give it its value with an equals sign.`;
    return report(detail, rule.type || takesObject(type) ? rewriteAsArgument(block, body, rule.type) : undefined);
  }
  const { hint, fix } = suggest(type, allowedNames(body, schema, 'blocks'), typeRange);
  return report(`There is no block type named ${quote(type)} here.${hint || REMOVE_OR_MOVE}`, fix);
}

export function unexpectedBlock(block: Block, body: NativeBody): Diagnostic {
  const detail = `Only arguments can stand here. To give ${quote(block.type)} an object as its value, use an equals sign.`;
  const fix = rewriteAsArgument(block, body);
  return error('unsupported-block', `Unexpected ${quote(block.type)} block`, detail, block.typeRange, {
    // No schema says that it is an argument. It may as well be a block in the wrong place.
    fix: fix && { ...fix, automatic: false },
  });
}

export function missingArgument(name: string, body: NativeBody | JsonBody, schema: BodySchema): Diagnostic {
  const placeholder = schema.attributes.get(name)?.placeholder;
  const fix =
    placeholder && body.kind === 'native' && !isSetWrongly(name, body, schema)
      ? insertArgument(name, placeholder(), body)
      : undefined;
  const detail = `This block must set the argument ${quote(name)}.`;
  return error('missing-argument', 'Missing required argument', detail, missingItemRange(body), { fix });
}

/** An argument that is misspelt or written as a block gets its own fix, so it must not be added as well. */
function isSetWrongly(name: string, body: NativeBody, schema: BodySchema): boolean {
  const unexpected = [...body.attributes.keys()].filter((written) => !schema.attributes.has(written));
  return nearestName(name, unexpected) !== undefined || body.blocks.some(({ type }) => type === name);
}

export function wrongLabelCount(block: Block, labelNames: readonly string[]): Diagnostic {
  const wanted =
    labelNames.length === 0 ? 'no labels' : `${counted(labelNames.length, 'label')} (${listOf(labelNames)})`;
  const detail = `Each ${block.type} block takes ${wanted}, and this one has ${block.labels.length || 'none'}.`;
  const extra = block.labelRanges[labelNames.length];
  if (extra) return error('invalid-labels', `Extraneous label for ${block.type}`, detail, extra);
  const summary = `Missing ${labelNames[block.labels.length] ?? 'label'} for ${block.type}`;
  return error('invalid-labels', summary, detail, firstCharacterOf(block.body.range));
}

export function missingJsonLabel(labelName: string, subject: Range): Diagnostic {
  const detail = `This needs at least one property, whose name is the block's ${labelName}.`;
  return error('invalid-labels', 'Missing block label', detail, subject);
}

export function extraneousProperty({ name, nameRange }: Attribute, body: JsonBody, schema: BodySchema): Diagnostic {
  const candidates = [...allowedNames(body, schema, 'attributes'), ...allowedNames(body, schema, 'blocks')];
  const { hint, fix } = suggest(name, candidates, nameRange);
  const detail = `There is no argument or block type named ${quote(name)} here.${hint}`;
  return error('unsupported-argument', 'Extraneous JSON object property', detail, nameRange, { fix });
}

export function duplicateArgument(summary: string, { name, nameRange }: Attribute, earlier: Attribute): Diagnostic {
  const detail = `${quote(name)} is already set at ${describePlace(earlier.nameRange)}. Keep only one of the two.`;
  return error('duplicate-argument', summary, detail, nameRange);
}

/** Nothing for a value with a syntax error, which is reported already. */
export function objectRequired(value: Expression, purpose: string): Diagnostic[] {
  if (value.kind === 'invalid') return [];
  const detail = `Write a JSON object here, to hold ${purpose}.`;
  const subject = value.kind === 'object' || value.kind === 'tuple' ? firstCharacterOf(value.range) : value.range;
  return [error('syntax-error', 'Incorrect JSON value type', detail, subject)];
}
