import { bodySchema, readBody, type Attribute, type Block, type Content, type ParsedFile } from '../../hcl/index.js';
import { blocksOf, labelOf, perDialect, repeatsIn, soleBlock, type Decoding } from '../decode/decoding.js';
import { decodeProviderConfig } from '../decode/provider.js';
import { decodeVariable } from '../decode/variable.js';
import { duplicateDeclaration } from '../messages/declarations.js';
import type { ProviderConfig, Variable } from '../model.js';
import { providerKey } from '../provider-names.js';
import { decodeMockProvider, type MockProvider, type TestDecoding } from './mock-provider.js';
import { decodeOverrides, OVERRIDE_BLOCKS, type Override } from './overrides.js';
import { checkScheduling, decodeRun, decodeVariablesBlock, type RunBlock } from './run.js';

export interface TestFile {
  readonly path: string;
  readonly runs: readonly RunBlock[];
  /** What its `variables` block sets, and what its `variable` blocks declare. */
  readonly variables: ReadonlyMap<string, Attribute>;
  readonly declaredVariables: ReadonlyMap<string, Variable>;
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
export function decodeTestFile(
  { file, body, hasSyntaxErrors, functionNames }: ParsedFile,
  decoding: TestDecoding,
): TestFile {
  const { diagnostics, dialect } = decoding;
  for (const called of functionNames) decoding.functionNames.add(called);
  const before = diagnostics.length;
  const written = readBody(body, testFileSchema(dialect), diagnostics);
  const isWhole = !hasSyntaxErrors && diagnostics.length === before;
  const content = { ...written, blocks: written.blocks.filter(({ broken }) => !broken) };
  const settings = soleBlock(content, 'test', 'Multiple "test" blocks', diagnostics);
  if (settings) checkScheduling(readBody(settings.body, SETTINGS_SCHEMA, diagnostics), decoding);
  const variables = decodeVariablesBlock(content, diagnostics);
  const declaredVariables = decodeDeclarations(content, decoding);
  const decodeProvider = (block: Block): ProviderConfig | [] =>
    decodeProviderConfig(block, decoding, dialect.testFiles.providersAreRequirements) ?? [];
  const testFile = {
    path: file.path,
    variables,
    declaredVariables,
    runs: blocksOf(content, 'run').map((block) => decodeRun(block, decoding)),
    providers: blocksOf(content, 'provider').flatMap(decodeProvider),
    mocks: blocksOf(content, 'mock_provider').flatMap((block) => decodeMockProvider(block, decoding) ?? []),
    overrides: decodeOverrides(content, decoding),
    isWhole,
  };
  checkNames(testFile, decoding);
  return testFile;
}

function decodeDeclarations(content: Content, decoding: Decoding): Map<string, Variable> {
  const variables = blocksOf(content, 'variable');
  const decoded = variables.map((block) => decodeVariable(block, undefined, decoding));
  for (const [block, first] of repeatsIn(variables, (block) => labelOf(block).text)) {
    const title = 'Duplicate "variable" block names';
    decoding.diagnostics.push(duplicateDeclaration(title, labelOf(block).text, block.header, first.header));
  }
  return new Map(decoded.map((variable) => [variable.name, variable]));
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
