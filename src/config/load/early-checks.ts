import type { Diagnostics, Problems, Range } from '../../diagnostics/index.js';
import { traversalsOf, traversalText, type Expression } from '../../hcl/index.js';
import { convert, deepMarks, holdsPrivate, isWhollyKnown, MARK, types, type Value } from '../../values/index.js';
import { constraintText, decodeString, isComputedExpression, valueRange } from '../decode/constants.js';
import type { Dialect } from '../dialect/dialect.js';
import { unsuitableValue } from '../messages/arguments.js';
import {
  invalidSource,
  markedEarlyValue,
  notAvailableEarly,
  notConstant,
  sourceNotKnown,
  versionWithoutRegistry,
} from '../messages/modules.js';
import { invalidProviderForEach } from '../messages/providers.js';
import type { Module, ModuleCall } from '../model.js';
import { parseModuleSource, type ModuleSource } from '../module-source.js';
import type { EarlyScope } from './early-scope.js';

/** Where a module comes from. */
export interface Origin {
  readonly source: ModuleSource;
  readonly constraint: string | undefined;
  readonly range: Range;
}

const CONSTANT_ROOTS = new Set(['var', 'local', 'path']);

/** Undefined when the source is wrong or cannot be known, which is then among the problems. */
export function originOfCall(
  call: ModuleCall,
  address: string,
  scope: EarlyScope,
  dialect: Dialect,
  problems: Problems,
): Origin | undefined {
  const { diagnostics, unchecked } = problems;
  if (!call.source) return undefined;
  const { range } = call.source;
  const before = diagnostics.length;
  const text = textOfSource(call.source, scope, dialect, diagnostics);
  const constraint = call.version ? textOfVersion(call.version.expression, scope, dialect, diagnostics) : null;
  const isVersionWrong = constraint === undefined && diagnostics.length > before;
  const isVersioned = typeof constraint === 'string' || (isVersionWrong && dialect.earlyValues.countsInvalidVersion);
  const source = text === undefined ? undefined : decodeModuleSource(text, isVersioned, range, dialect, diagnostics);
  if (source && constraint !== undefined) return { source, constraint: constraint ?? undefined, range };
  if (diagnostics.length === before) unchecked.push(sourceNotKnown(address, range));
  return undefined;
}

/** Whether a call's source or version is computed from a private value. */
export function hasPrivateOrigin({ source, version }: ModuleCall, scope: EarlyScope): boolean {
  // A source that is written out in a private file is left to its own messages, which blank the credentials in it.
  const computed = [source, version?.expression].filter((each) => each !== undefined).filter(isComputedExpression);
  return computed.some((expression) => holdsPrivate(scope.evaluate(expression).value));
}

/** Below the module of a test's run block, Terraform takes only literal sources. Any other is reported. */
export function isSourceUsableInTests({ source }: ModuleCall, dialect: Dialect, diagnostics: Diagnostics): boolean {
  if (!source || !dialect.testFiles.needsLiteralSources) return true;
  return decodeString({ expression: source }, { dialect, diagnostics, isOverride: false }) !== undefined;
}

/** Undefined, and reported, when the text is no source, or has a version and is not a registry's. */
export function decodeModuleSource(
  text: string,
  isVersioned: boolean,
  subject: Range,
  dialect: Dialect,
  diagnostics: Diagnostics,
): ModuleSource | undefined {
  const source = parseModuleSource(text, dialect.registryHost);
  if (isVersioned && source.kind !== 'registry') diagnostics.push(versionWithoutRegistry(subject));
  else if (source.kind === 'problem') diagnostics.push(invalidSource(source.detail, subject));
  else return source;
  return undefined;
}

function knownValue(
  expression: Expression,
  argument: 'source' | 'version',
  scope: EarlyScope,
  dialect: Dialect,
  diagnostics: Diagnostics,
): Value | undefined {
  const stray = dialect.earlyValues.refusesOtherNamesInArgument
    ? traversalsOf(expression).find(({ root }) => !CONSTANT_ROOTS.has(root))
    : undefined;
  if (stray) {
    diagnostics.push(notAvailableEarly(`Invalid module ${argument}`, traversalText(stray), stray.range));
    return undefined;
  }
  const found = scope.evaluate(expression);
  diagnostics.push(...found.diagnostics);
  if (found.diagnostics.length > 0) return undefined;
  const marks = deepMarks(found.value) & ~MARK.private;
  if (marks !== MARK.none) {
    const title = marks & MARK.sensitive ? 'Sensitive value not allowed' : 'Ephemeral value not allowed';
    diagnostics.push(markedEarlyValue(argument === 'source' ? title : 'Invalid version constraint', expression.range));
    return undefined;
  }
  if (isWhollyKnown(found.value)) return found.value;
  if (dialect.earlyValues.rejectsUnknown && !found.isInDoubt) {
    diagnostics.push(notConstant(`Unknown module ${argument}`, expression.range));
  }
  return undefined;
}

function textOfSource(
  expression: Expression,
  scope: EarlyScope,
  dialect: Dialect,
  diagnostics: Diagnostics,
): string | undefined {
  const value = knownValue(expression, 'source', scope, dialect, diagnostics);
  const text = value && convert(value, types.string);
  if (text?.kind === 'string') return text.value;
  if (text) diagnostics.push(unsuitableValue('a string', valueRange(expression), dialect.titles.sourceOfWrongType));
  return undefined;
}

/** Null when any version will do, and undefined when it cannot be told. */
function textOfVersion(
  expression: Expression,
  scope: EarlyScope,
  dialect: Dialect,
  diagnostics: Diagnostics,
): string | null | undefined {
  const value = knownValue(expression, 'version', scope, dialect, diagnostics);
  if (!value) return undefined;
  if (value.kind === 'null') return null;
  if (convert(value, types.string).kind === 'string') return constraintText(value, expression.range, diagnostics);
  diagnostics.push(unsuitableValue('a string', expression.range, dialect.titles.versionOfWrongType));
  return undefined;
}

/** Each `const` variable needs a value by now, even one that no source uses. */
export function checkConstVariables(module: Module, scope: EarlyScope, diagnostics: Diagnostics): void {
  for (const variable of module.variables.values()) {
    if (variable.const) diagnostics.push(...scope.valueOfVariable(variable).diagnostics);
  }
}

export function checkProviderInstances(module: Module, scope: EarlyScope, diagnostics: Diagnostics): void {
  for (const { forEach, broken } of module.providerConfigs.values()) {
    if (!forEach || broken) continue;
    const found = scope.evaluate(forEach);
    diagnostics.push(...found.diagnostics);
    if (found.diagnostics.length === 0 && !canNameInstances(found.value)) {
      diagnostics.push(invalidProviderForEach(forEach.range));
    }
  }
}

function canNameInstances(value: Value): boolean {
  if ((value.marks & ~MARK.private) !== MARK.none || value.kind === 'null') return false;
  if (value.kind === 'set') return value.items.every(({ kind }) => kind === 'string' || kind === 'unknown');
  return ['map', 'object', 'set', 'dynamic'].includes(value.type.kind);
}
