import type { Range } from '../../diagnostics/index.js';
import { bodySchema, readBody, type Block, type Content, type ParsedFile } from '../../hcl/index.js';
import { blocksOf, labelOf, perDialect, reportRepeats, soleBlock, type Decoding } from '../decode/decoding.js';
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
  const named = variables.map((block) => ({ name: labelOf(block).text, range: block.header }));
  rejectRepeats(named, 'Duplicate "variable" block names', decoding);
}

function checkNames({ runs, providers, mocks }: TestFile, decoding: Decoding): void {
  const { checksNames } = decoding.dialect.testFiles;
  const configs = (checksNames ? [...providers, ...mocks] : [...mocks]).sort((a, b) => a.header.start - b.header.start);
  const named = configs.map((config) => ({ name: providerKey(config), range: config.header }));
  rejectRepeats(named, checksNames ? 'Duplicate provider block' : 'Duplicated `mock_provider` block', decoding);
  if (checksNames) {
    rejectRepeats(
      runs.map(({ name, nameRange }) => ({ name, range: nameRange })),
      'Duplicate "run" block names',
      decoding,
    );
  }
}

function rejectRepeats(
  named: readonly { name: string; range: Range }[],
  title: string,
  { diagnostics }: Decoding,
): void {
  reportRepeats(
    named,
    ({ name }) => name,
    ({ name, range }, first) => duplicateDeclaration(title, name, range, first.range),
    diagnostics,
  );
}
