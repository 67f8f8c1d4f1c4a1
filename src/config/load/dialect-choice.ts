import { LIMITS, type Diagnostics, type Range } from '../../diagnostics/index.js';
import { traversalsOf, type Expression } from '../../hcl/index.js';
import { absolutePath } from '../../host/index.js';
import { constantString } from '../decode/constants.js';
import { OPENTOFU, TERRAFORM, type Dialect } from '../dialect/dialect.js';
import { namedFeaturesOf } from '../dialect/feature-uses.js';
import { declaredDialect } from '../dialect/tool-detection.js';
import { assumedOpenTofu } from '../messages/settings.js';
import type { Module } from '../model.js';
import { parseModuleSource } from '../module-source.js';
import { lowestAllowed, parseConstraints } from '../versions.js';
import type { ModuleLoader } from './module-loader.js';

/** The part of `LoadOptions` that the choice rests on. */
interface ChoiceOptions {
  readonly directory: string;
  readonly repositoryDirectory: string;
  readonly toolDirectory?: string | undefined;
  readonly version?: string | undefined;
}

/** The tool that the files name. Where they name none it is Terraform, unless only OpenTofu would accept them. */
export function chooseDialect(loader: ModuleLoader, options: ChoiceOptions, diagnostics: Diagnostics): Dialect {
  const declared = declaredDialect(loader.files, options.directory, options.repositoryDirectory, options.toolDirectory);
  const syntax = declared ? undefined : findOpenTofuSyntax(loader, options);
  if (syntax) diagnostics.push(assumedOpenTofu(syntax));
  return declared ?? (syntax ? OPENTOFU : TERRAFORM);
}

/** The first place where a root and its local modules are valid only for OpenTofu, unless they rule OpenTofu out. */
function findOpenTofuSyntax(loader: ModuleLoader, { directory, version }: ChoiceOptions): Range | undefined {
  const modules = localModulesFrom(loader, directory);
  const uses = modules.flatMap(namedFeaturesOf);
  const first =
    uses.find(({ feature }) => !TERRAFORM.releases.has(feature))?.range ?? modules.flatMap(sourcesOnlyForOpenTofu)[0];
  if (!first || uses.some(({ feature }) => !OPENTOFU.releases.has(feature))) return undefined;
  const written = modules.flatMap(({ requiredVersions }) => requiredVersions.map(({ text }) => text));
  const constraints = [...written, version ?? ''].flatMap((text) => parseConstraints(text, 'required_version') ?? []);
  return lowestAllowed(constraints, OPENTOFU.firstRelease) && first;
}

/** An OCI source, or one that reads a variable which is not `const`. */
function sourcesOnlyForOpenTofu({ calls, variables, locals }: Module): Range[] {
  const readsVariable = (expression: Expression, seen: Set<string>): boolean =>
    traversalsOf(expression).some(({ root, steps: [step] }) => {
      const name = step?.kind === 'attribute' ? step.name : '';
      const local = root === 'local' && !seen.has(name) ? locals.get(name) : undefined;
      return local
        ? readsVariable(local.expression, seen.add(name))
        : root === 'var' && variables.has(name) && !variables.get(name)?.const;
    });
  return [...calls.values()]
    .flatMap(({ source, version }) => [source ?? [], version?.expression ?? []].flat())
    .filter((expression) => readsVariable(expression, new Set()) || constantString(expression)?.startsWith('oci://'))
    .map(({ range }) => range);
}

function localModulesFrom(loader: ModuleLoader, top: string): Module[] {
  const modules: Module[] = [];
  const directories = new Set([top]);
  for (const directory of directories) {
    const loaded = loader.load(directory, TERRAFORM);
    if (typeof loaded === 'string' || directories.size > LIMITS.moduleCalls.most) continue;
    modules.push(loaded.module);
    for (const call of loaded.module.calls.values()) {
      const source = parseModuleSource((call.source && constantString(call.source)) ?? '', TERRAFORM.registryHost);
      if (source.kind === 'local') directories.add(absolutePath(directory, source.path));
    }
  }
  return modules;
}
