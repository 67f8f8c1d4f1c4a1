import { isWithin, nameOf, parentOf } from '../../host/index.js';
import { compareStrings } from '../../values/index.js';
import { stemOf } from '../file-names.js';
import type { Deployment, GivenValue } from '../model.js';
import type { Folder } from '../scan/folder.js';
import type { Repository } from '../scan/repository.js';
import { stacksOf, type VariablesByFile } from './layering.js';
import { mayBeBase, mentions, plain } from './names.js';
import type { Bond, PairedFile } from './pairing.js';
import { Replacements } from './replacements.js';
import { combine, EMPTY_STACK, joinByName, type FileLayers } from './stacks.js';

const REASONS: Record<Bond, string> = {
  own: 'its files lie in or below the root, and set its variables',
  named: 'a file is named after the root',
  meant: 'its files lie near the root, and set variables that only it declares',
  shared: 'its files lie near the root, and set its variables',
};

/** The deployments that the files paired with a root suggest. */
export function guessDeployments(root: Folder, paired: readonly PairedFile[], repository: Repository): Deployment[] {
  const bonds = new Map(paired.map(({ path, bond }) => [path, bond]));
  const declared = (names: readonly string[] = []): string[] => names.filter((name) => root.variables.has(name));
  const variablesByFile = new Map(paired.map(({ path }) => [path, declared(repository.variableFile(path)?.variables)]));
  const automatic = new Set(declared(root.automaticFiles.flatMap(({ variables }) => variables)));
  const stacks = likelyStacks(root, variablesByFile, bonds, automatic);
  const replacements = new Replacements(stacks, variablesByFile);
  const deployments = stacks.map((stack): Deployment => {
    const ofStack = stack.files.map((path) => bonds.get(path));
    const bond = (['own', 'named', 'meant'] as const).find((each) => ofStack.includes(each));
    return {
      name: nameOfStack(stack, root),
      source: 'discovery',
      guessed: true,
      reason: stack.files.length > 0 ? REASONS[bond ?? 'shared'] : 'the files that are loaded by name suffice',
      varFiles: stack.files,
      workspace: undefined,
      values: placeholdersIn(stack, root, repository),
      replaceable: replacements.in(stack, automatic),
    };
  });
  return deployments.sort((a, b) => compareStrings(a.name, b.name));
}

function likelyStacks(
  root: Folder,
  variablesByFile: VariablesByFile,
  bonds: ReadonlyMap<string, Bond>,
  automatic: ReadonlySet<string>,
): FileLayers[] {
  const withBond = (...wanted: Bond[]): VariablesByFile =>
    new Map([...variablesByFile].filter(([path]) => wanted.some((bond) => bonds.get(path) === bond)));
  const own = stacksOf(withBond('own'), root);
  const around = stacksOf(withBond('named', 'meant', 'shared'), root);
  const all =
    own.length === 0 ? around : (joinByName(around, own) ?? (around.length === 1 ? combine(around, own) : own));
  const setSomewhere = new Set([...variablesByFile.values()].flat());
  const needed = [...root.required].filter((name) => setSomewhere.has(name));
  const isEnough = ({ files }: FileLayers): boolean =>
    needed.every((name) => automatic.has(name) || files.some((path) => variablesByFile.get(path)?.includes(name)));
  // A root with files of its own is deployed where it has them.
  const particular = all.filter(({ files }) =>
    files.some((path) => bonds.get(path) === 'own' || bonds.get(path) === 'named'),
  );
  if (particular.length > 0) {
    return needed.length > 0 && isEnough(EMPTY_STACK) ? [EMPTY_STACK, ...particular] : particular;
  }
  // One that has all its values takes from around it only what is common to all.
  if (root.automaticFiles.length > 0 && [...root.required].every((name) => automatic.has(name))) {
    return all.filter(({ files }) => all.length === 1 && files.every((path) => mayBeBase(stemOf(nameOf(path)))));
  }
  // A root that shares files is not deployed where they have nothing for it and lack what it needs.
  const isMeantHere = ({ files }: FileLayers): boolean =>
    files.some((path) => bonds.get(path) === 'meant' && !all.every((other) => other.files.includes(path)));
  const likely = all.filter((stack) => isEnough(stack) || isMeantHere(stack));
  return likely.length > 0 ? likely : all;
}

function nameOfStack({ files, labels }: FileLayers, root: Folder): string {
  const last = files.at(-1);
  if (labels.length > 0 || last === undefined) {
    const isImplied = (label: string): boolean =>
      labels.some((other) => other !== label && mentions(plain(other), plain(label)));
    return labels.filter((label) => !isImplied(label)).join('-') || 'default';
  }
  const stem = stemOf(nameOf(last));
  const isTelling = !mayBeBase(stem) && stem !== nameOf(root.directory);
  return isTelling || isWithin(parentOf(last), root.directory) ? stem : nameOf(parentOf(last));
}

/** A value such as "CHANGE-ME" or "#{token}#" is replaced before the file is used, so it is not known. */
function placeholdersIn({ files }: FileLayers, root: Folder, repository: Repository): GivenValue[] {
  const values = new Map<string, GivenValue>();
  for (const path of files) {
    const { variables = [], placeholders = [] } = repository.variableFile(path) ?? {};
    for (const name of variables) values.delete(name);
    for (const { name, start, end } of placeholders.filter(({ name }) => root.variables.has(name))) {
      values.set(name, { name, text: undefined, namePlace: { path, start, end }, valuePlace: { path, start, end } });
    }
  }
  return [...values.values()];
}
