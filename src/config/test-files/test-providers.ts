import type { Diagnostics, Range } from '../../diagnostics/index.js';
import type { Dialect } from '../dialect.js';
import { providerTypeMismatch } from '../messages/providers.js';
import { undefinedTestProvider } from '../messages/test-files.js';
import type { Module } from '../model.js';
import { isProviderInDoubt, providerKey } from '../provider-names.js';
import { passedProviderAddress } from '../provider-passing.js';
import type { Run } from './run.js';
import type { TestFile } from './test-file.js';

/** A run with the module that it runs. */
export interface LoadedRun {
  readonly run: Run;
  readonly module: Module;
}

/** A provider configuration of a test file, put to use for a provider of a module. */
interface Use {
  readonly nameInTest: string;
  readonly nameInModule: string;
  readonly range: Range;
}

/** A test file's provider blocks have no source. Each name means what the first run that uses it needs, and has to go on meaning that. */
export function checkTestProviders(
  file: TestFile,
  runs: readonly LoadedRun[],
  dialect: Dialect,
  diagnostics: Diagnostics,
): void {
  const { checksNames } = dialect.testFiles;
  const blocks = new Map(
    [...file.providers, ...(checksNames ? file.mocks : [])].map((block) => [providerKey(block), block]),
  );
  const blockNames = new Set(Array.from(blocks.values(), ({ localName }) => localName));
  const meanings = new Map<string, string>();
  for (const { run, module } of runs) {
    for (const { inParent } of checksNames && file.isWhole ? run.providers : []) {
      const key = providerKey(inParent);
      if (!blocks.has(key)) diagnostics.push(undefinedTestProvider(key, blocks.keys(), inParent.range));
    }
    const uses: Use[] =
      run.providers.length > 0
        ? run.providers.map(({ inChild, inParent }) => ({
            nameInTest: inParent.localName,
            nameInModule: inChild.localName,
            range: inParent.range,
          }))
        : [...blocks.values()]
            .filter((block) => expects(module, block))
            .map(({ localName, header }) => ({ nameInTest: localName, nameInModule: localName, range: header }));
    for (const { nameInTest, nameInModule, range } of uses) {
      if (!blockNames.has(nameInTest) || isProviderInDoubt(module, nameInModule)) continue;
      const wanted = passedProviderAddress(module, nameInModule, dialect);
      const meaning = meanings.get(nameInTest) ?? wanted;
      meanings.set(nameInTest, meaning);
      // The reference tools find a mismatch only in a run of the root module.
      if (meaning !== wanted && run.module === 'root') diagnostics.push(providerTypeMismatch(meaning, wanted, range));
    }
  }
}

function expects(module: Module, block: { readonly localName: string; readonly alias: string | undefined }): boolean {
  const required = module.requiredProviders.get(block.localName);
  const isRequired =
    block.alias === undefined ? required !== undefined : required?.configurationAliases.includes(block.alias);
  return isRequired === true || module.providerConfigs.has(providerKey(block));
}
