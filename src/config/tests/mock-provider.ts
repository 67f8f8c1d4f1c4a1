import type { Problems, Range } from '../../diagnostics/index.js';
import { bodySchema, readBody, type Block, type Content, type Expression } from '../../hcl/index.js';
import { absolutePath, isRefusal, pathBelow, type FileSystem } from '../../host/index.js';
import { decodeString } from '../decode/constants.js';
import { blocksOf, labelOf, onlyIf, perDialect, repeatsIn, type Decoding } from '../decode/decoding.js';
import { checkProviderName } from '../decode/provider-reference.js';
import { decodeInstances } from '../decode/provider.js';
import { isMockDataFile, selectFiles } from '../file-names.js';
import { readSource } from '../load/source-files.js';
import { duplicateDeclaration } from '../messages/declarations.js';
import { refusedPath, unreadableDirectory } from '../messages/modules.js';
import {
  decodeMockValues,
  decodeOverrides,
  RESOURCE_OVERRIDE_BLOCKS,
  type MockValues,
  type Override,
} from './overrides.js';

/** Decoding, with what it takes to read the files that a test file names. */
export interface TestDecoding extends Decoding, Problems {
  readonly files: FileSystem;
  readonly rootDirectory: string;
  /** Collects the functions that those files call. */
  readonly functionNames: Set<string>;
}

export interface MockProvider {
  readonly localName: string;
  readonly alias: string | undefined;
  readonly header: Range;
  readonly forEach: Expression | undefined;
  /** Its own come before those of the files that `source` names, and win over them. */
  readonly defaults: readonly MockDefaults[];
  readonly overrides: readonly Override[];
}

/** A `mock_resource` or `mock_data` block. */
export interface MockDefaults extends MockValues {
  readonly mode: 'managed' | 'data';
  readonly type: string;
  readonly block: Block;
}

type Mocks = Pick<MockProvider, 'defaults' | 'overrides'>;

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
  const { alias, forEach } = decodeInstances(content, aliasTitle, decoding);
  const { during } = decodeMockValues(content, 'defaults', decoding);
  const defaults = decodeDefaults(content, header, decoding);
  const source = decodeString(content.attributes.get('source'), decoding);
  const ofFiles = source === undefined ? undefined : readMockDirectory(source, header, decoding);
  const overrides = decodeOverrides(content, decoding, header);
  const timed = <Each extends MockValues>(each: Each): Each => ({ ...each, during: each.during ?? during });
  return {
    ...{ localName, alias, header, forEach },
    defaults: [...defaults, ...(ofFiles?.defaults ?? [])].map(timed),
    overrides: [...overrides, ...(ofFiles?.overrides ?? [])].map(timed),
  };
}

function mockKey(block: Block): string {
  return `${block.type} ${labelOf(block).text}`;
}

/** Gives the mocks that are not repeats. */
function decodeDefaults(content: Content, providerHeader: Range, decoding: Decoding): MockDefaults[] {
  const { diagnostics, dialect } = decoding;
  const mocks = blocksOf(content, 'mock_resource', 'mock_data');
  const decoded = mocks.map((block): MockDefaults => ({
    ...decodeMockValues(readBody(block.body, mockSchema(dialect), diagnostics), 'defaults', decoding),
    mode: block.type === 'mock_data' ? 'data' : 'managed',
    type: labelOf(block).text,
    block,
  }));
  const repeats = new Map(repeatsIn(mocks, mockKey));
  for (const [mock, first] of repeats) {
    const { text, range } = labelOf(mock);
    diagnostics.push(
      dialect.testFiles.reportsRepeatOnItself
        ? duplicateDeclaration(`Duplicate ${mock.type} block`, text, range, first.header)
        : duplicateDeclaration(`Duplicated \`${mock.type}\` block`, text, providerHeader, first.header),
    );
  }
  return decoded.filter(({ block }) => !repeats.has(block));
}

/** The `.tfmock.hcl` files that `source` names may not mock one thing twice between them. */
function readMockDirectory(source: string, header: Range, decoding: TestDecoding): Mocks | undefined {
  const { files, diagnostics, dialect } = decoding;
  const directory = pathBelow(decoding.rootDirectory, source);
  const entries = files.list(directory);
  if (typeof entries === 'string') {
    if (isRefusal(entries)) decoding.unchecked.push(refusedPath(source, entries, header));
    else diagnostics.push(unreadableDirectory('Failed to read mock data directory', source, entries, header));
    return undefined;
  }
  const contents = selectFiles(entries, isMockDataFile, dialect).flatMap((name) => {
    const parsed = readSource(files, absolutePath(directory, name), decoding);
    for (const called of parsed?.functionNames ?? []) decoding.functionNames.add(called);
    return parsed && !parsed.hasSyntaxErrors ? readBody(parsed.body, MOCK_FILE_SCHEMA, diagnostics) : [];
  });
  const defaults = contents.flatMap((content) => decodeDefaults(content, header, decoding));
  const mocks = defaults.map(({ block }) => block);
  for (const [mock, first] of repeatsIn(mocks, mockKey)) {
    const { text, range } = labelOf(mock);
    diagnostics.push(duplicateDeclaration('Duplicate mock resource block', text, range, first.header));
  }
  const overrides = contents.flatMap((content) => decodeOverrides(content, decoding));
  for (const [repeat, first] of repeatsIn(overrides, ({ address }) => address)) {
    diagnostics.push(duplicateDeclaration('Duplicate override block', repeat.address, repeat.header, first.header));
  }
  return { defaults, overrides };
}
