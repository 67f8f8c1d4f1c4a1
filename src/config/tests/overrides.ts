import type { Diagnostics, Range } from '../../diagnostics/index.js';
import { bodySchema, readBody, type Attribute, type Block, type Content, type Expression } from '../../hcl/index.js';
import { constantOf } from '../decode/constants.js';
import { blocksOf, onlyIf, repeatsIn, type Decoding } from '../decode/decoding.js';
import { decodeKeyword } from '../decode/static-forms.js';
import { decodeTarget, targetText } from '../decode/targets.js';
import { duplicateDeclaration } from '../messages/declarations.js';
import {
  absentOverrideTarget,
  mockValuesNotObject,
  overrideWithoutTarget,
  wrongKindOfTarget,
} from '../messages/test-files.js';
import type { ModuleNode, Target } from '../model.js';

/** What a test gives in place of what a provider or a module would compute. */
export interface MockValues {
  readonly values: Expression | undefined;
  /** Its `override_during`, or else that of the `mock_provider` block around it. */
  readonly during: 'plan' | 'apply' | undefined;
}

/** An `override_resource`, `override_data` or `override_module` block. */
export interface Override extends MockValues {
  readonly type: string;
  readonly header: Range;
  readonly target: Target;
  /** The target as text, with its keys. */
  readonly address: string;
  /** Of the whole `target` argument. */
  readonly targetRange: Range;
}

export const RESOURCE_OVERRIDE_BLOCKS = { override_resource: [], override_data: [] };
export const OVERRIDE_BLOCKS = { ...RESOURCE_OVERRIDE_BLOCKS, override_module: [] };

const TARGET_KINDS = new Map([
  ['override_resource', { mode: 'managed', wanted: 'a managed resource' }],
  ['override_data', { mode: 'data', wanted: 'a data source' }],
  ['override_module', { mode: undefined, wanted: 'a module' }],
]);

/** `mockHeader` is that of the `mock_provider` block around them. */
export function decodeOverrides(content: Content, decoding: Decoding, mockHeader?: Range): Override[] {
  const overrides = blocksOf(content, ...TARGET_KINDS.keys()).flatMap((block) => decodeOverride(block, decoding) ?? []);
  for (const [{ type, header, target, address }, first] of repeatsIn(overrides, ({ address }) => address)) {
    decoding.diagnostics.push(
      decoding.dialect.testFiles.reportsRepeatOnItself
        ? duplicateDeclaration(`Duplicate ${type} block`, address, header, first.header)
        : duplicateDeclaration(`Duplicated \`${type}\` block`, address, mockHeader ?? target.range, first.header),
    );
  }
  return overrides;
}

function decodeOverride({ type, header, body, broken }: Block, decoding: Decoding): Override | undefined {
  if (broken) return undefined;
  const { diagnostics, dialect } = decoding;
  const { checksOverrideTargets, hasExtensions } = dialect.testFiles;
  const values = type === 'override_module' ? 'outputs' : 'values';
  const schema = bodySchema({
    required: onlyIf(!checksOverrideTargets, 'target'),
    optional: [values, ...onlyIf(checksOverrideTargets, 'target'), ...onlyIf(hasExtensions, 'override_during')],
  });
  const content = readBody(body, schema, diagnostics);
  const given = decodeMockValues(content, values, decoding);
  const written = content.attributes.get('target');
  if (!written && checksOverrideTargets) diagnostics.push(overrideWithoutTarget(header));
  const target = decodeTarget(written?.expression, checksOverrideTargets ? 'instance' : 'block', decoding);
  if (!written || !target || !isOfRightKind(type, target, written, decoding)) return undefined;
  return { ...given, type, header, target, address: targetText(target, 'instance'), targetRange: written.range };
}

function isOfRightKind(type: string, target: Target, written: Attribute, { dialect, diagnostics }: Decoding): boolean {
  const { mode, wanted = '' } = TARGET_KINDS.get(type) ?? {};
  if (dialect.testFiles.checksOverrideTargets) {
    if (target.resource?.mode === mode) return true;
    diagnostics.push(wrongKindOfTarget('Invalid override target', wanted, written.range));
  } else {
    if (!target.resource === !mode) return true;
    diagnostics.push(
      wrongKindOfTarget(mode ? 'Module address is not allowed' : 'Module address expected', wanted, target.range),
    );
  }
  return false;
}

/** The argument that holds mocked values, and the one that says when they apply. */
export function decodeMockValues(
  { attributes }: Content,
  name: string,
  { dialect, diagnostics }: Decoding,
): MockValues {
  const timing = attributes.get('override_during');
  const title = 'Invalid override_during value';
  const during = decodeKeyword(timing?.expression, ['plan', 'apply'], title, diagnostics, timing?.range);
  const values = attributes.get(name);
  if (values && dialect.testFiles.mockValuesAreConstant) {
    const value = constantOf(values.expression, diagnostics);
    if (value && value.kind !== 'object') diagnostics.push(mockValuesNotObject(values.range));
  }
  return { values: values?.expression, during };
}

/** Warns of each override whose target is in none of the modules that it could apply to. */
export function warnOfAbsentTargets(
  overrides: readonly Override[],
  roots: readonly ModuleNode[],
  diagnostics: Diagnostics,
): void {
  for (const { target, targetRange } of overrides) {
    if (!roots.some((root) => mayExist(target, root))) {
      diagnostics.push(absentOverrideTarget(targetText(target, 'block'), targetRange));
    }
  }
}

export function mayExist({ modules, resource }: Target, root: ModuleNode): boolean {
  let node = root;
  for (const { name } of modules) {
    const child = node.children.get(name);
    if (!child) return node.module.calls.has(name) || node.module.mayHaveLost(name);
    node = child;
  }
  return !resource || node.module.resources.has(resource.address) || node.module.mayHaveLost(resource.type);
}
