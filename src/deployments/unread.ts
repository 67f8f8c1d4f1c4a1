// The files that no root reads. Each is parsed and named, so that a passing run does not seem to cover them.
import { isConfigurationFile, isTestFile } from '../config/index.js';
import {
  counted,
  groupBy,
  isError,
  listOf,
  startOf,
  type Diagnostics,
  type Problems,
  type Unchecked,
} from '../diagnostics/index.js';
import { parseFile, readAttributes } from '../hcl/index.js';
import { ancestry, foldersFrom, isWithin, nameOf, parentOf, relativePath } from '../host/index.js';
import { isAtmosStackFile } from './atmos.js';
import { isStacksFile, isUnitFile, isVariableFile } from './file-names.js';
import type { Survey } from './survey.js';

/** With more, the files of one kind share a line. */
const MOST_NAMED = 10;

const REASONS = {
  unpaired:
    'No deployment uses it, so only its syntax was checked. Declare its deployment in .tfwalk.hcl, or exclude it there.',
  sample: 'It looks like a sample or a fixture, so no deployment uses it.',
  brokenSample: 'It does not parse, but it looks like a sample or a fixture, so no deployment uses it.',
  backend: 'It holds the settings of a backend, so only its syntax was checked.',
  concealed: 'No deployment uses it, and it is encrypted or a Git LFS pointer, so not even its syntax was checked.',
  stacks: 'Only the syntax of Terraform Stacks files is checked.',
  atmos:
    'tfwalk does not read the stack files of Atmos, so the values that they give, and what a change to them does, are unknown.',
  omitted: 'It lies outside the sparse checkout.',
  unread: 'It changed, but none of the folders that were checked reads it.',
};

type Kind = keyof typeof REASONS;

/** The variable files and Stacks files of the searched folders that no deployment uses; or those of them that changed. */
export function unreadFiles(survey: Survey, changed: ReadonlySet<string> | undefined): Problems {
  const { repository, searched, roots, makeup, isExcluded } = survey;
  const used = new Set(
    roots
      .flatMap(({ directory, deployments }) => [
        ...repository.folder(directory).automaticPaths,
        ...deployments.flatMap(({ varFiles }) => varFiles),
        ...(makeup.get(directory)?.read ?? []),
      ])
      .flatMap((path) => [path, repository.realPathOf(path)]),
  );
  const inRun = new Set(roots.map(({ directory }) => directory));
  const isForOtherRoots = (path: string): boolean => {
    const users = survey.pairing().rootsOf.get(path) ?? [];
    return changed === undefined && users.length > 0 && !users.some((directory) => inRun.has(directory));
  };
  const paths = searched
    .flatMap(({ directory }) => repository.filesOf(directory, (name) => isVariableFile(name) || isStacksFile(name)))
    .filter(
      (path) =>
        (changed?.has(path) ?? true) &&
        !used.has(path) &&
        repository.files.kindOf(path) !== 'missing' &&
        !isExcluded(path) &&
        !isForOtherRoots(path),
    );
  const diagnostics: Diagnostics = [];
  const named = paths.flatMap((path): { path: string; kind: Kind }[] => {
    const kind = isStacksFile(nameOf(path)) ? 'stacks' : (survey.pairing().setAside.get(path) ?? 'unpaired');
    const mistakes = kind === 'stacks' || repository.variableFile(path)?.isBroken ? syntaxOf(path, survey) : [];
    if (mistakes.some(({ code }) => code === 'unreadable-file')) return [{ path, kind: 'concealed' }];
    if (kind === 'sample' && mistakes.some(isError)) return [{ path, kind: 'brokenSample' }];
    for (const mistake of mistakes) diagnostics.push(mistake);
    return changed === undefined && (kind === 'sample' || kind === 'backend') ? [] : [{ path, kind }];
  });
  return { diagnostics, unchecked: itemsOf([...named, ...atmosFiles(survey, changed)], repository.directory) };
}

/** One that is deleted counts too. */
function atmosFiles(
  { atmosStacks, repository, isExcluded }: Survey,
  changed: ReadonlySet<string> | undefined,
): { path: string; kind: Kind }[] {
  const all = (top: string): string[] =>
    foldersFrom(repository.files, top).flatMap((folder) => repository.filesOf(folder, () => true));
  return atmosStacks
    .flatMap((top) => (changed ? [...changed].filter((path) => isWithin(top, path)) : all(top)))
    .filter((path) => isAtmosStackFile(nameOf(path)) && !isExcluded(path))
    .map((path) => ({ path, kind: 'atmos' }));
}

/** The changed files of Terraform's kinds below the run's paths that lie where no search goes, or that no root reaches. */
export function unreadChanges(survey: Survey, unreached: readonly string[]): Unchecked[] {
  const { repository, searched, isExcluded } = survey;
  const folders = new Set(searched.map(({ directory }) => directory));
  const isNamedElsewhere = (path: string): boolean =>
    folders.has(parentOf(path)) && (isVariableFile(nameOf(path)) || isStacksFile(nameOf(path)));
  const paths = unreached.filter(
    (path) =>
      isWithin(repository.directory, path) &&
      isOfTerraform(nameOf(path)) &&
      repository.files.kindOf(path) === 'file' &&
      !isNamedElsewhere(path) &&
      !isExcluded(path),
  );
  return itemsOf(
    paths.map((path) => ({ path, kind: 'unread' })),
    repository.directory,
  );
}

/** The folders with Terraform's files that the run would cover, were the checkout not sparse; or those of them that changed. */
export function omittedFolders(survey: Survey, changed: readonly string[] | undefined): string[] {
  const { repository, searched, isExcluded } = survey;
  const omitted = [...repository.host.omissions].filter(([path]) => isOfTerraform(nameOf(path)));
  const all = new Set(omitted.map(([path]) => parentOf(path)));
  const homes = changed?.flatMap((path) => [...ancestry(path)].find((folder) => all.has(folder)) ?? []) ?? all;
  return [...new Set(homes)].filter(
    (folder) =>
      repository.files.kindOf(folder) === 'sparse' &&
      searched.some(({ directory, isNamed }) => !isNamed && isWithin(directory, folder)) &&
      !isExcluded(folder),
  );
}

export function unseenFolders({ repository }: Survey, omitted: readonly string[]): Unchecked[] {
  return itemsOf(
    omitted.map((path) => ({ path, kind: 'omitted' })),
    repository.directory,
  );
}

function isOfTerraform(name: string): boolean {
  return [isConfigurationFile, isTestFile, isVariableFile, isStacksFile, isUnitFile].some((test) => test(name));
}

function syntaxOf(path: string, { repository: { files } }: Survey): Diagnostics {
  const diagnostics: Diagnostics = [];
  const bytes = files.isPrivate(path) ? 'withheld' : files.read(path);
  if (typeof bytes === 'string') return [];
  const { body, hasSyntaxErrors } = parseFile(path, bytes, diagnostics);
  if (!hasSyntaxErrors && isVariableFile(nameOf(path))) readAttributes(body, diagnostics);
  return diagnostics;
}

function itemsOf(files: readonly { path: string; kind: Kind }[], top: string): Unchecked[] {
  return [...groupBy(files, ({ kind }) => kind)].flatMap(([kind, alike]) => {
    const items = alike.map(({ path }) => ({
      what: relativePath(top, path),
      reason: REASONS[kind],
      subject: startOf(path),
      failed: false,
    }));
    const [first] = items;
    if (first === undefined || (items.length <= MOST_NAMED && kind !== 'stacks')) return items;
    const names = items.slice(0, MOST_NAMED).map(({ what }) => what);
    if (items.length > MOST_NAMED) names.push(counted(items.length - MOST_NAMED, 'more file'));
    return { ...first, what: listOf(names) };
  });
}
