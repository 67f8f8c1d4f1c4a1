import type { Problems, Range } from '../../diagnostics/index.js';
import { bodySchema, readBody, type Block, type Content } from '../../hcl/index.js';
import { absolutePath, isRefusal, pathBelow, type FileSystem } from '../../host/index.js';
import { decodeString } from '../decode/constants.js';
import { blocksOf, labelOf, onlyIf, perDialect, repeatsIn, type Decoding } from '../decode/decoding.js';
import { checkProviderName } from '../decode/provider-reference.js';
import { decodeInstances } from '../decode/provider.js';
import { isMockDataFile, selectFiles } from '../file-names.js';
import { readSource } from '../load/source-files.js';
import { duplicateDeclaration } from '../messages/declarations.js';
import { refusedPath, unreadableDirectory } from '../messages/modules.js';
import { checkMockValues, decodeOverrides, RESOURCE_OVERRIDE_BLOCKS, type Override } from './overrides.js';

/** Decoding, with what it takes to read the files that a test file names. */
export interface TestDecoding extends Decoding, Problems {
  readonly files: FileSystem;
  readonly rootDirectory: string;
}

export interface MockProvider {
  readonly localName: string;
  readonly alias: string | undefined;
  readonly header: Range;
  readonly overrides: readonly Override[];
}

const MOCK_BLOCKS = { mock_resource: ['type'], mock_data: ['type'], ...RESOURCE_OVERRIDE_BLOCKS };
const MOCK_FILE_SCHEMA = bodySchema({ blocks: MOCK_BLOCKS });

const mockProviderSchema = perDialect(({ testFiles, hasProviderForEach }) =>
  bodySchema({
    optional: [
      'alias',
      ...onlyIf(testFiles.hasExtensions, 'source', 'override_during'),
      ...onlyIf(hasProviderForEach, 'for_each'),
    ],
    blocks: MOCK_BLOCKS,
  }),
);

const mockSchema = perDialect(({ testFiles }) =>
  bodySchema({ optional: ['defaults', ...onlyIf(testFiles.hasExtensions, 'override_during')] }),
);

export function decodeMockProvider(block: Block, decoding: TestDecoding): MockProvider | undefined {
  const { diagnostics, dialect } = decoding;
  const { header } = block;
  const content = readBody(block.body, mockProviderSchema(dialect), diagnostics);
  const localName = labelOf(block).text;
  if (!checkProviderName(localName, header, diagnostics)) return undefined;
  const aliasTitle = dialect.testFiles.checksMockAliases ? 'Invalid mock provider configuration alias' : undefined;
  const { alias } = decodeInstances(content, aliasTitle, decoding);
  checkMockValues(content, 'defaults', decoding);
  checkMocks(content, header, decoding);
  const source = decodeString(content.attributes.get('source'), decoding);
  if (source !== undefined) checkMockDirectory(source, header, decoding);
  return { localName, alias, header, overrides: decodeOverrides(content, decoding, header) };
}

function mockKey(block: Block): string {
  return `${block.type} ${labelOf(block).text}`;
}

/** Gives the mocks that are not repeats. */
function checkMocks(content: Content, providerHeader: Range, decoding: Decoding): Block[] {
  const { diagnostics, dialect } = decoding;
  const mocks = blocksOf(content, 'mock_resource', 'mock_data');
  for (const { body } of mocks) checkMockValues(readBody(body, mockSchema(dialect), diagnostics), 'defaults', decoding);
  const repeats = new Map(repeatsIn(mocks, mockKey));
  for (const [mock, first] of repeats) {
    const { text, range } = labelOf(mock);
    diagnostics.push(
      dialect.testFiles.reportsRepeatOnItself
        ? duplicateDeclaration(`Duplicate ${mock.type} block`, text, range, first.header)
        : duplicateDeclaration(`Duplicated \`${mock.type}\` block`, text, providerHeader, first.header),
    );
  }
  return mocks.filter((mock) => !repeats.has(mock));
}

/** The `.tfmock.hcl` files that `source` names may not mock one thing twice between them. */
function checkMockDirectory(source: string, header: Range, decoding: TestDecoding): void {
  const { files, diagnostics, dialect } = decoding;
  const directory = pathBelow(decoding.rootDirectory, source);
  const entries = files.list(directory);
  if (typeof entries === 'string') {
    if (isRefusal(entries)) decoding.unchecked.push(refusedPath(source, entries, header));
    else diagnostics.push(unreadableDirectory('Failed to read mock data directory', source, entries, header));
    return;
  }
  const contents = selectFiles(entries, isMockDataFile, dialect).flatMap((name) => {
    const parsed = readSource(files, absolutePath(directory, name), decoding);
    return parsed && !parsed.hasSyntaxErrors ? readBody(parsed.body, MOCK_FILE_SCHEMA, diagnostics) : [];
  });
  const mocks = contents.flatMap((content) => checkMocks(content, header, decoding));
  for (const [mock, first] of repeatsIn(mocks, mockKey)) {
    const { text, range } = labelOf(mock);
    diagnostics.push(duplicateDeclaration('Duplicate mock resource block', text, range, first.header));
  }
  const overrides = contents.flatMap((content) => decodeOverrides(content, decoding));
  for (const [repeat, first] of repeatsIn(overrides, ({ address }) => address)) {
    diagnostics.push(duplicateDeclaration('Duplicate override block', repeat.address, repeat.header, first.header));
  }
}
