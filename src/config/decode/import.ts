import { spanning, type Diagnostic, type Diagnostics, type Range } from '../../diagnostics/index.js';
import { bodySchema, readBody, type Attribute, type Block, type Content } from '../../hcl/index.js';
import type { Dialect } from '../dialect/dialect.js';
import { notStatic } from '../messages/arguments.js';
import {
  computedImportKey,
  duplicateImport,
  importNeedsOneIdentifier,
  invalidImportProvider,
  invalidResourceAddress,
  notManagedResource,
} from '../messages/targets.js';
import type { Import, Module, Target } from '../model.js';
import { providerKey } from '../provider-names.js';
import { onlyIf, perDialect, repeatsIn, type Decoding } from './decoding.js';
import { decodeProviderReference } from './provider-reference.js';
import { asNative } from './static-forms.js';
import { hasComputedKey, parseTarget, segmentsOf, targetText } from './targets.js';

const importSchema = perDialect(({ hasImportIdentity }) =>
  bodySchema({
    required: ['to', ...onlyIf(!hasImportIdentity, 'id')],
    optional: ['provider', 'for_each', ...onlyIf(hasImportIdentity, 'id', 'identity')],
  }),
);

export function decodeImport({ body, header }: Block, decoding: Decoding): Import | undefined {
  const { diagnostics, dialect } = decoding;
  const { attributes } = readBody(body, importSchema(dialect), diagnostics);
  const [id, identity, forEach] = ['id', 'identity', 'for_each'].map((name) => attributes.get(name)?.expression);
  if (dialect.hasImportIdentity && !id === !identity) diagnostics.push(identifierProblem(attributes, header, dialect));
  const written = attributes.get('to');
  const to = written && decodeImportTarget(written, decoding);
  const providerArgument = attributes.get('provider');
  const provider = providerArgument && decodeProviderReference(providerArgument.expression, decoding);
  if (!to) return undefined;
  if (providerArgument && to.modules.length > 0) diagnostics.push(invalidImportProvider(providerArgument.range));
  if (dialect.importKeysNeedForEach && !forEach && hasComputedKey(to)) {
    diagnostics.push(computedImportKey(to.range));
    return undefined;
  }
  return { header, to, id, identity, forEach, provider, providerRange: providerArgument?.range };
}

function identifierProblem(attributes: Content['attributes'], header: Range, dialect: Dialect): Diagnostic {
  if (dialect.reportsImportIdentifiersOnBlock) return importNeedsOneIdentifier('Invalid import block', header);
  const [first, second] = ['id', 'identity']
    .flatMap((name) => attributes.get(name)?.range ?? [])
    .sort((a, b) => a.start - b.start);
  return first && second
    ? importNeedsOneIdentifier('Conflicting import arguments', spanning(first, second))
    : importNeedsOneIdentifier('Missing required import argument', header);
}

function decodeImportTarget(attribute: Attribute, decoding: Decoding): Target | undefined {
  const { diagnostics, dialect } = decoding;
  const expression = asNative(attribute.expression, diagnostics);
  if (!expression) return undefined;
  const segments = segmentsOf(expression);
  if (!segments) diagnostics.push(notStatic('reference', expression.range, dialect.titles.invalidImportExpression));
  const target = segments && parseTarget(segments, expression.range, 'instance', decoding);
  if (target && !target.resource) diagnostics.push(invalidResourceAddress(target.range));
  if (dialect.checksImportAddress && target?.resource && target.resource.mode !== 'managed') {
    diagnostics.push(notManagedResource('Invalid import address', 'import', attribute.range));
    return undefined;
  }
  return target?.resource && target;
}

/** What can be said of a module's imports only once all of its blocks are known. */
export function checkImports({ imports, resources }: Module, dialect: Dialect, diagnostics: Diagnostics): void {
  const withLiteralKeys = imports.filter(({ to }) => !hasComputedKey(to));
  for (const [{ to, header }, first] of repeatsIn(withLiteralKeys, ({ to }) => targetText(to, 'instance'))) {
    diagnostics.push(
      dialect.reportsDuplicateImportOnTarget
        ? duplicateImport(targetText(to, 'block'), to.range, first.header)
        : duplicateImport(targetText(to, 'instance'), header, first.header),
    );
  }
  for (const { to, provider, providerRange } of imports) {
    const resource = to.resource && to.modules.length === 0 ? resources.get(to.resource.address) : undefined;
    if (!provider || !providerRange || !resource || resource.broken) continue;
    const isSame = resource.providerIsExplicit && providerKey(resource.provider) === providerKey(provider);
    if (!isSame) diagnostics.push(invalidImportProvider(providerRange));
  }
}
