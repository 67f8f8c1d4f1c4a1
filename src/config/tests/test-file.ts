import { bodySchema, readBody, type Block, type Content, type ParsedFile } from '../../hcl/index.js';
import { blocksOf, labelOf, perDialect, repeatsIn, soleBlock, type Decoding } from '../decode/decoding.js';
import { decodeProviderConfig } from '../decode/provider.js';
import { decodeVariable } from '../decode/variable.js';
import { duplicateDeclaration } from '../messages/declarations.js';
import type { ProviderConfig } from '../model.js';
import { providerKey } from '../provider-names.js';
import { decodeMockProvider, type MockProvider, type TestDecoding } from './mock-provider.js';
import { decodeOverrides, OVERRIDE_BLOCKS, type Override } from './overrides.js';
import { checkScheduling, checkVariablesBlock, decodeRun, type Run } from './run.js';

export interface TestFile {
  readonly path: string;
  readonly runs: readonly Run[];
  readonly providers: readonly ProviderConfig[];
  readonly mocks: readonly MockProvider[];
  readonly overrides: readonly Override[];
  /** False when a block was lost to an error, so that a missing name proves nothing. */
  readonly isWhole: boolean;
}

const testFileSchema = perDialect(({ testFiles: { hasExtensions } }) =>
  bodySchema({
    blocks: {
      run: ['name'],
      provider: ['name'],
      mock_provider: ['name'],
      variables: [],
      ...OVERRIDE_BLOCKS,
      ...(hasExtensions && { test: [], variable: ['name'] }),
    },
  }),
);
const SETTINGS_SCHEMA = bodySchema({ optional: ['parallel', 'skip_cleanup'] });

/** Expressions in a test are evaluated only when it runs, so only its shape is checked. */
export function decodeTestFile({ file, body, hasSyntaxErrors }: ParsedFile, decoding: TestDecoding): TestFile {
  const { diagnostics, dialect } = decoding;
  const before = diagnostics.length;
  const written = readBody(body, testFileSchema(dialect), diagnostics);
  const isWhole = !hasSyntaxErrors && diagnostics.length === before;
  const content = { ...written, blocks: written.blocks.filter(({ broken }) => !broken) };
  const settings = soleBlock(content, 'test', 'Multiple "test" blocks', diagnostics);
  if (settings) checkScheduling(readBody(settings.body, SETTINGS_SCHEMA, diagnostics), decoding);
  checkVariablesBlock(content, diagnostics);
  checkVariables(content, decoding);
  const decodeProvider = (block: Block): ProviderConfig | [] =>
    decodeProviderConfig(block, decoding, dialect.testFiles.providersAreRequirements) ?? [];
  const testFile = {
    path: file.path,
    runs: blocksOf(content, 'run').map((block) => decodeRun(block, decoding)),
    providers: blocksOf(content, 'provider').flatMap(decodeProvider),
    mocks: blocksOf(content, 'mock_provider').flatMap((block) => decodeMockProvider(block, decoding) ?? []),
    overrides: decodeOverrides(content, decoding),
    isWhole,
  };
  checkNames(testFile, decoding);
  return testFile;
}

function checkVariables(content: Content, decoding: Decoding): void {
  const variables = blocksOf(content, 'variable');
  for (const block of variables) decodeVariable(block, undefined, decoding);
  for (const [block, first] of repeatsIn(variables, (block) => labelOf(block).text)) {
    const title = 'Duplicate "variable" block names';
    decoding.diagnostics.push(duplicateDeclaration(title, labelOf(block).text, block.header, first.header));
  }
}

function checkNames({ runs, providers, mocks }: TestFile, { dialect, diagnostics }: Decoding): void {
  const { checksNames } = dialect.testFiles;
  const configs = (checksNames ? [...providers, ...mocks] : [...mocks]).sort((a, b) => a.header.start - b.header.start);
  const title = checksNames ? 'Duplicate provider block' : 'Duplicated `mock_provider` block';
  for (const [config, first] of repeatsIn(configs, providerKey)) {
    diagnostics.push(duplicateDeclaration(title, providerKey(config), config.header, first.header));
  }
  if (!checksNames) return;
  for (const [{ name, nameRange }, first] of repeatsIn(runs, ({ name }) => name)) {
    diagnostics.push(duplicateDeclaration('Duplicate "run" block names', name, nameRange, first.nameRange));
  }
}
