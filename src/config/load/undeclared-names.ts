import type { Problems, Range } from '../../diagnostics/index.js';
import type { Dialect } from '../dialect/dialect.js';
import { expressionsIn } from '../dialect/feature-uses.js';
import { declaredInIgnoredFiles, mayBeMisspelt } from '../messages/modules.js';
import type { Module } from '../model.js';
import { providerKey } from '../provider-names.js';
import { referencesIn, type Reference } from '../references.js';
import type { DeclarationKind, IgnoredFile } from './ignored-code.js';

/** The first use of a name that its module does not declare. */
export interface UndeclaredName {
  readonly kind: DeclarationKind;
  readonly name: string;
  /** `local.region`. */
  readonly address: string;
  readonly range: Range;
}

/** These hold addresses and paths that look like references, and are none. */
const NO_REFERENCES = new Set(['moved', 'removed', 'ignore_changes']);

/** What the iterator of a `dynamic` block has. */
const ITERATOR_ATTRIBUTES = new Set(['key', 'value']);

/** What a module uses and does not declare, as far as its text tells. The walk, which has the schemas, is the judge. */
export function undeclaredNames(module: Module, dialect: Dialect): UndeclaredName[] {
  const found = new Map<string, UndeclaredName>();
  const add = (use: UndeclaredName): void => {
    if (!found.has(use.address) && !module.mayHaveLost(use.name)) found.set(use.address, use);
  };
  for (const { body } of module.files) {
    for (const expression of expressionsIn(body, NO_REFERENCES)) {
      for (const reference of referencesIn(expression, [], dialect)) {
        const kind = kindIfUndeclared(reference, module);
        if (kind && 'address' in reference) add({ ...reference, kind });
      }
    }
  }
  const passed = [...module.calls.values()].flatMap(({ providers = [] }) => providers.map(({ inParent }) => inParent));
  for (const provider of [...Array.from(module.resources.values(), (resource) => resource.provider), ...passed]) {
    const { localName, alias, range } = provider;
    const address = providerKey(provider);
    if (alias === undefined || module.providerConfigs.has(address)) continue;
    const isExpected = module.requiredProviders.get(localName)?.configurationAliases.includes(alias);
    if (!isExpected) add({ kind: 'provider', name: alias, address, range });
  }
  return [...found.values()];
}

function kindIfUndeclared(reference: Reference, module: Module): DeclarationKind | undefined {
  switch (reference.kind) {
    case 'variable':
      return module.variables.has(reference.name) ? undefined : 'variable';
    case 'local':
      return module.locals.has(reference.name) ? undefined : 'local';
    case 'module':
      return module.calls.has(reference.name) ? undefined : 'block';
    case 'resource': {
      const { mode, type, name, address } = reference;
      const mayBeOther = mode === 'managed' && (!type.includes('_') || ITERATOR_ATTRIBUTES.has(name));
      return mayBeOther || module.resources.has(address) ? undefined : 'block';
    }
    default:
      return undefined;
  }
}

/** A module in which the undeclared names that absent files may declare are not checked, and are listed as such. */
export function excuseUndeclared(
  module: Module,
  undeclared: readonly UndeclaredName[],
  absent: readonly IgnoredFile[],
  { diagnostics, unchecked }: Problems,
): Module {
  const mayDeclare = ({ kinds }: IgnoredFile, { kind }: UndeclaredName): boolean => kinds?.includes(kind) ?? true;
  const excused = undeclared.filter((use) => absent.some((file) => mayDeclare(file, use)));
  const [first] = excused;
  if (!first) return module;
  const fileNames = absent.filter((file) => excused.some((use) => mayDeclare(file, use))).map(({ name }) => name);
  unchecked.push(
    declaredInIgnoredFiles(
      fileNames,
      excused.map(({ address }) => address),
      first.range,
    ),
  );
  for (const use of excused) {
    const warning = mayBeMisspelt(use, namesLike(use, module), fileNames);
    if (warning) diagnostics.push(warning);
  }
  const names = new Set(excused.map(({ name }) => name));
  return { ...module, mayHaveLost: (name) => names.has(name) || module.mayHaveLost(name) };
}

/** The declared names that could stand in the place of an undeclared one. */
function namesLike({ address, name }: UndeclaredName, module: Module): string[] {
  const prefix = address.slice(0, -name.length);
  const declared = [
    ...Array.from(module.variables.keys(), (key) => `var.${key}`),
    ...Array.from(module.locals.keys(), (key) => `local.${key}`),
    ...Array.from(module.calls.keys(), (key) => `module.${key}`),
    ...module.resources.keys(),
    ...module.providerConfigs.keys(),
  ];
  return declared.filter((other) => other.startsWith(prefix)).map((other) => other.slice(prefix.length));
}
