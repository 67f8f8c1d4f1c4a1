// Works out which of a root's variable files are alternatives, such as dev and prod, and which are layers.
import { groupBy } from '../../diagnostics/index.js';
import { absolutePath, ancestry, isWithin, nameOf, parentOf } from '../../host/index.js';
import { stemOf } from '../file-names.js';
import type { Folder } from '../scan/folder.js';
import { isBase, isLastLayer, isStage, mayBeBase, mentions, namesBelow, plain, wordsOf } from './names.js';
import { combine, EMPTY_STACK, joinByName, type FileLayers } from './stacks.js';

/** For each file, the variables of the root that it sets. */
export type VariablesByFile = ReadonlyMap<string, readonly string[]>;

/** A file, or a folder with the files below it. */
interface Item {
  /** Without the root's own name. */
  readonly name: string;
  readonly isFolder: boolean;
  readonly stacks: readonly FileLayers[];
  readonly variables: readonly string[];
  readonly required: readonly string[];
}

/** Items of which a deployment uses one. */
interface Choice {
  readonly items: Item[];
  readonly variables: Set<string>;
}

const MOST_STAGES = 20;

export function stacksOf(variablesByFile: VariablesByFile, root: Folder): FileLayers[] {
  const paths = [...variablesByFile.keys()];
  const top = [...ancestry(parentOf(paths[0] ?? ''))].find((folder) => paths.every((path) => isWithin(folder, path)));
  if (paths.length === 0 || top === undefined) return [];
  const stacks = stacksIn(top, paths, variablesByFile, root);
  return isStage(nameOf(top)) && top !== root.directory ? labelled(stacks, nameOf(top)) : stacks;
}

function stacksIn(
  folder: string,
  paths: readonly string[],
  variablesByFile: VariablesByFile,
  root: Folder,
): FileLayers[] {
  const byEntry = groupBy(paths, (path) => namesBelow(folder, path)[0] ?? '');
  const items = Array.from(byEntry, ([entry, inside]) =>
    itemAt(absolutePath(folder, entry), inside, variablesByFile, root),
  );
  items.sort((a, b) => Number(a.isFolder) - Number(b.isFolder));
  const bases = items.filter((item) => isBaseAmong(item, items));
  const choices = choicesAmong(items.filter((item) => !bases.includes(item)));
  const last = choices.filter(({ items }) => items.every(({ name }) => isLastLayer(name)));
  // What is named after the root is laid over what is common to all roots.
  const axes = [
    ...bases.toSorted((a, b) => Number(a.name === '') - Number(b.name === '')).map(({ stacks }) => stacks),
    ...choices
      .filter((choice) => !last.includes(choice))
      .map((choice) => [...unrefined(choice, items), ...stacksOfChoice(choice)]),
  ];
  const isFixed = (axis: readonly FileLayers[]): boolean => axis.length === 1 && axis[0]?.labels.length === 0;
  const join = (lower: FileLayers[], upper: readonly FileLayers[]): FileLayers[] =>
    joinByName(lower, upper) ?? combine(lower, upper);
  const varying = [...axes.filter((axis) => !isFixed(axis)), ...last.map(stacksOfChoice)].reduce(join, [EMPTY_STACK]);
  return combine(axes.filter(isFixed).reduce(combine, [EMPTY_STACK]), varying);
}

function itemAt(path: string, paths: readonly string[], variablesByFile: VariablesByFile, root: Folder): Item {
  const entry = nameOf(path);
  const isFolder = !variablesByFile.has(path);
  const variables = [...new Set(paths.flatMap((each) => variablesByFile.get(each) ?? []))];
  return {
    name: withoutRootName(isFolder ? entry : stemOf(entry), root),
    isFolder,
    stacks: isFolder ? stacksIn(path, paths, variablesByFile, root) : [{ files: paths, labels: [] }],
    variables,
    required: variables.filter((name) => root.required.has(name)),
  };
}

function withoutRootName(name: string, root: Folder): string {
  const rootName = plain(nameOf(root.directory));
  if (!mentions(plain(name), rootName)) return name;
  return wordsOf(`-${plain(name)}-`.replace(`-${rootName}-`, '-')).join('-');
}

function isBaseAmong(item: Item, items: readonly Item[]): boolean {
  if (item.name === '' || isBase(item.name)) return true;
  const others = (): Item[] => items.filter((other) => other !== item && other.name !== '' && !isBase(other.name));
  const setsTheSame = (other: Item): boolean =>
    item.required.length > 0 && other.required.toSorted().join() === item.required.toSorted().join();
  if (mayBeBase(item.name)) return !others().some(setsTheSame);
  // Beside dev and prod, a file of another name that sets what neither does completes them.
  if (isStage(item.name) || item.isFolder || items.length > MOST_STAGES) return false;
  const stages = others();
  return (
    stages.length > 0 &&
    stages.every(({ name }) => isStage(name)) &&
    !stages.some(({ name }) => mentions(plain(item.name), plain(name))) &&
    item.required.some((name) => !stages.some(({ required }) => required.includes(name)))
  );
}

function choicesAmong(items: readonly Item[]): Choice[] {
  let choices: Choice[] = [];
  const tellsNothing = ({ name, variables }: Item): boolean => variables.length === 0 && !isStage(name);
  // `prod` has to be there before `prod-eu`, which may refine it.
  const telling = items
    .filter((each) => !tellsNothing(each))
    .sort((a, b) => wordsOf(a.name).length - wordsOf(b.name).length);
  for (const item of telling) {
    const [choice = { items: [], variables: new Set<string>() }, ...rivals] = choices.filter((each) =>
      competes(item, each),
    );
    for (const added of [...rivals.flatMap((rival) => rival.items), item]) {
      choice.items.push(added);
      for (const name of added.variables) choice.variables.add(name);
    }
    choices = [...new Set([...choices.filter((each) => !rivals.includes(each)), choice])];
  }
  // An empty file, or one that does not parse, counts as an alternative in the largest choice.
  const [largest = { items: [], variables: new Set<string>() }] = choices.toSorted(
    (a, b) => b.items.length - a.items.length,
  );
  largest.items.push(...items.filter(tellsNothing));
  return largest.items.length === 0 ? choices : [...new Set([...choices, largest])];
}

/** Two files that set the same required variable are alternatives. A default is often set again by a later layer. */
function competes(item: Item, { items, variables }: Choice): boolean {
  if (items.some((other) => refines(item, other))) return false;
  const isOneOfKind = ({ isFolder, stacks }: Item): boolean => isFolder && stacks.length === 1;
  if (isStage(item.name) && items.some((other) => isStage(other.name) && other.isFolder === item.isFolder)) return true;
  if (isOneOfKind(item) && !namesStage(item) && items.some((other) => isOneOfKind(other) && !namesStage(other))) {
    return true;
  }
  const hasRequired = item.required.length > 0 || items.some(({ required }) => required.length > 0);
  return (hasRequired ? item.required : item.variables).some((name) => variables.has(name));
}

/** `prod/eu.tfvars` goes with `prod.tfvars`. So does `prod-eu.tfvars`, if it could not do without. */
function refines(item: Item, other: Item): boolean {
  if (item.name === other.name) return item.isFolder !== other.isFolder;
  return (
    !other.isFolder &&
    other.required.some((name) => !item.required.includes(name)) &&
    mentions(plain(item.name), plain(other.name))
  );
}

/** `prod.tfvars` is used without `prod-eu.tfvars` too, if that only replaces its values. */
function unrefined(choice: Choice, items: readonly Item[]): FileLayers[] {
  const isOptional = (item: Item, base: Item): boolean =>
    refines(item, base) && item.required.length > 0 && item.required.every((name) => base.required.includes(name));
  const bases = items
    .filter(({ name }) => isStage(name))
    .filter((base) => choice.items.some((item) => isOptional(item, base)));
  return bases.map(({ name }) => ({ files: [], labels: [name] }));
}

function namesStage({ stacks }: Item): boolean {
  return stacks.some(({ labels }) => labels.some(isStage));
}

/** An item's name is a label where it tells alternatives apart, or names a stage. */
function stacksOfChoice({ items }: Choice): FileLayers[] {
  const isLabel = ({ name }: Item): boolean => items.length > 1 || wordsOf(name).some(isStage);
  return items.flatMap((item) => (isLabel(item) ? labelled(item.stacks, item.name) : item.stacks));
}

function labelled(stacks: readonly FileLayers[], label: string): FileLayers[] {
  return stacks.map(({ files, labels }) => ({ files, labels: [...new Set([label, ...labels])] }));
}
