import type { Diagnostics, Range } from '../../diagnostics/index.js';
import type { Dialect } from '../dialect/dialect.js';
import { passedProviderAddress } from '../load/provider-passing.js';
import { providerTypeMismatch } from '../messages/providers.js';
import { undefinedTestProvider } from '../messages/test-files.js';
import type { Module, ProviderConfig } from '../model.js';
import { isProviderInDoubt, providerKey } from '../provider-names.js';
import type { RunBlock } from './run.js';
import type { TestFile } from './test-file.js';

/** A run with the module that it runs. */
interface LoadedRun {
  readonly run: RunBlock;
  readonly module: Module;
}

type ProviderBlock = Pick<ProviderConfig, 'localName' | 'alias' | 'header'>;

/** A provider of a test file, put to use for a provider of a module. */
interface Use {
  readonly nameInTest: string;
  readonly nameInModule: string;
  /** Where a mismatch is reported. A use of the name alone, without the same alias, is not. */
  readonly range: Range | undefined;
}

/** A test's provider blocks have no source. Each name means what its first run needs, and has to go on meaning that. */
export function checkTestProviders(
  file: TestFile,
  runs: readonly LoadedRun[],
  dialect: Dialect,
  diagnostics: Diagnostics,
): void {
  const { checksNames } = dialect.testFiles;
  const blocks = [...file.providers, ...(checksNames ? file.mocks : [])];
  if (checksNames && file.isWhole) checkDefined(file.runs, new Set(blocks.map(providerKey)), diagnostics);
  const blockNames = new Set(blocks.map(({ localName }) => localName));
  const meanings = new Map<string, string>();
  for (const { run, module } of runs) {
    for (const { nameInTest, nameInModule, range } of usesIn(run, module, blocks)) {
      if (!blockNames.has(nameInTest) || isProviderInDoubt(module, nameInModule)) continue;
      const wanted = passedProviderAddress(module, nameInModule, dialect);
      const meaning = meanings.get(nameInTest) ?? wanted;
      meanings.set(nameInTest, meaning);
      // The reference tools find a mismatch only in a run of the root module.
      if (range && meaning !== wanted && run.module === 'root') {
        diagnostics.push(providerTypeMismatch(meaning, wanted, range));
      }
    }
  }
}

function checkDefined(runs: readonly RunBlock[], defined: ReadonlySet<string>, diagnostics: Diagnostics): void {
  for (const { inParent } of runs.flatMap(({ providers }) => providers)) {
    const key = providerKey(inParent);
    if (!defined.has(key)) diagnostics.push(undefinedTestProvider(key, defined, inParent.range));
  }
}

/** A run with no `providers` is given every block whose name its module knows. */
function usesIn({ providers }: RunBlock, module: Module, blocks: readonly ProviderBlock[]): Use[] {
  if (providers.length > 0) {
    return providers.map(({ inChild, inParent }) => ({
      nameInTest: inParent.localName,
      nameInModule: inChild.localName,
      range: inParent.range,
    }));
  }
  const configured = Array.from(module.providerConfigs.values(), ({ localName }) => localName);
  return blocks
    .filter(({ localName }) => module.requiredProviders.has(localName) || configured.includes(localName))
    .map((block) => ({
      nameInTest: block.localName,
      nameInModule: block.localName,
      range: expects(module, block) ? block.header : undefined,
    }));
}

function expects(module: Module, block: ProviderBlock): boolean {
  const required = module.requiredProviders.get(block.localName);
  const isRequired =
    block.alias === undefined ? required !== undefined : required?.configurationAliases.includes(block.alias);
  return isRequired === true || module.providerConfigs.has(providerKey(block));
}
