import { textOf, type Diagnostics, type Problems } from '../../diagnostics/index.js';
import { prepareFunctions } from '../../functions/index.js';
import { asPairs, bodySchema, Budget, parseFile, readBody, type Attribute, type Block } from '../../hcl/index.js';
import { expandGlob } from '../../host/index.js';
import type { GivenInput } from '../../policies/index.js';
import { CHECK_NAMES, CODES } from '../../rules/index.js';
import { deepMarks, isMapping, isWhollyKnown, mapValues } from '../../values/index.js';
import type { WrittenText } from '../declared-files.js';
import { missingRoot } from '../messages.js';
import type { Repository } from '../scan/repository.js';
import { ArgumentReader } from './arguments.js';
import { unknownCheck, unknownCode } from './messages.js';
import type { ConfigFile, Declaration } from './model.js';
import { publicFiles, scopeOf } from './scope.js';

const SCHEMAS = {
  file: bodySchema({
    optional: ['exclude', 'ignore', 'checks', 'policies', 'policy_inputs'],
    blocks: { roots: ['path'] },
  }),
  roots: bodySchema({ blocks: { deployment: [] } }),
  deployment: bodySchema({ optional: ['for_each', 'name', 'var_files', 'workspace', 'variables'] }),
};

/** In a file with mistakes, the correct parts still count. */
export async function decodeConfigFile(
  path: string,
  bytes: Uint8Array,
  repository: Repository,
  problems: Problems,
): Promise<ConfigFile> {
  const { diagnostics } = problems;
  const budget = new Budget();
  const { body, functionNames } = parseFile(path, bytes, diagnostics);
  await prepareFunctions(functionNames);
  const { attributes, blocks } = readBody(body, SCHEMAS.file, diagnostics);
  const read = new Set([path]);
  const scope = scopeOf(new Map(), repository.directory, publicFiles(repository.files, { read, sought: read }));
  const reader = new ArgumentReader(scope, budget, problems);
  const listed = (name: string): WrittenText[] => reader.texts(attributes.get(name));
  const written = {
    ignore: listed('ignore'),
    checks: listed('checks'),
    exclude: listed('exclude'),
    policies: listed('policies'),
  };
  const ignore = written.ignore.flatMap(({ text, range }) => {
    if (CODES.includes(text)) return text;
    diagnostics.push(unknownCode(text, CODES, range));
    return [];
  });
  const checks = written.checks.flatMap(({ text, range }) => {
    const check = CHECK_NAMES.find((name) => name === text);
    if (check === undefined) diagnostics.push(unknownCheck(text, CHECK_NAMES, range));
    return check ?? [];
  });
  const exclude = written.exclude.map(({ text }) => text);
  const policyInputs = policyInputsOf(attributes.get('policy_inputs'), reader);
  const roots = await declarationsIn(blocks, repository, diagnostics);
  return { path, sources: [...read], written, exclude, ignore, checks, policyInputs, roots, budget };
}

function policyInputsOf(attribute: Attribute | undefined, reader: ArgumentReader): Map<string, GivenInput> {
  const value = reader.value(attribute);
  if (!attribute || !value) return new Map();
  if (!isMapping(value) || !isWhollyKnown(value) || deepMarks(value)) {
    reader.refuse(attribute, 'an object of values that are known and not secret', value);
    return new Map();
  }
  const { expression } = attribute;
  const items = new Map(asPairs(expression)?.map((item) => [textOf(item.key.range).replaceAll('"', ''), item]));
  return mapValues(value.entries, (entry, name) => ({
    value: entry,
    range: (items.get(name)?.value ?? expression).range,
    nameRange: (items.get(name)?.key ?? expression).range,
  }));
}

async function declarationsIn(
  blocks: readonly Block[],
  repository: Repository,
  diagnostics: Diagnostics,
): Promise<Map<string, Declaration[]>> {
  const byFolder = new Map<string, Declaration[]>();
  for (const { labels, labelRanges, header, body } of blocks.filter(({ broken }) => !broken)) {
    const declarations = readBody(body, SCHEMAS.roots, diagnostics).blocks.flatMap((block) => {
      const before = diagnostics.length;
      const { attributes } = readBody(block.body, SCHEMAS.deployment, diagnostics);
      // With a misspelt argument left out, it would be another deployment than was meant, and give false findings.
      return diagnostics.length === before ? { block, attributes } : [];
    });
    const [pattern = ''] = labels;
    const matches = await expandGlob(repository.files, repository.directory, pattern);
    const folders = matches.filter((folder) => repository.holdsConfiguration(folder));
    if (folders.length === 0) {
      diagnostics.push(missingRoot(pattern, repository.configurationFolderNames(), labelRanges[0] ?? header));
    }
    for (const folder of folders) byFolder.set(folder, [...(byFolder.get(folder) ?? []), ...declarations]);
  }
  return byFolder;
}
