import { counted, groupBy, listOf } from '../diagnostics/index.js';
import type { CheckedDeployment, RootReport } from '../findings/index.js';
import { shortList, type Voice } from './voice.js';

/** The name of a root's deployment that has only its defaults and the files that are loaded by name. */
export const DEFAULT_DEPLOYMENT = 'default';

const MOST_KINDS = 4;

/** With which inputs a folder was checked, and what stayed unknown: `dev and prod, with var.token unknown`. */
export function describeCoverage(root: RootReport, voice: Voice): string {
  const { role, checkedThrough, deployments, skippedDeployments = [] } = root;
  if (role === undefined) return 'for syntax only';
  if (checkedThrough !== undefined) return `through ${shortList(checkedThrough, voice.name, 3)}`;
  if (deployments.length === 0 && !wasPlanned(root)) return 'as validate does, with no values';
  if (deployments.length === 0) return `${role === 'module' ? 'alone, ' : ''}with its variables unknown`;
  const byLimits = groupBy(deployments, (each) => limitsOf(each, voice));
  const kinds = Array.from(byLimits, ([limits, alike]) => {
    const names = alike.map(({ name }) => name);
    return shortList(names, voice.name) + limits;
  });
  return [
    `as ${kinds.slice(0, MOST_KINDS).join('; ')}`,
    ...(kinds.length > MOST_KINDS ? [`${deployments.length} deployments in all`] : []),
    ...(skippedDeployments.length > 0
      ? [`the change cannot affect ${shortList(skippedDeployments, voice.name, 3)}`]
      : []),
  ].join('; ');
}

function limitsOf({ guessed, unknownVariables, readsUnknownWorkspace }: CheckedDeployment, voice: Voice): string {
  const names = [
    ...(readsUnknownWorkspace ? ['terraform.workspace'] : []),
    ...unknownVariables.map((name) => `var.${name}`),
  ];
  return (guessed ? ' (guessed)' : '') + (names.length > 0 ? `, with ${shortList(names, voice.name, 4)} unknown` : '');
}

function wasPlanned({ modules }: RootReport): boolean {
  return (modules?.planned.length ?? 0) > 0;
}

function leavesUnknown({ unknownVariables, readsUnknownWorkspace = false }: CheckedDeployment): boolean {
  return unknownVariables.length > 0 || readsUnknownWorkspace;
}

/** False where there is nothing to tell: the one way to deploy it was checked in full, or plans were not asked for. */
export function hasCoverageToTell(root: RootReport): boolean {
  const { deployments, checkedThrough } = root;
  if (deployments.length === 0) return checkedThrough !== undefined || wasPlanned(root);
  return deployments.some((each) => each.name !== DEFAULT_DEPLOYMENT || each.guessed || leavesUnknown(each));
}

/** The same for many folders, in a few lines that name only those with gaps. */
export function summarizeCoverage(roots: readonly RootReport[], voice: Voice): string[] {
  const deployed = roots.filter(({ deployments }) => deployments.length > 0);
  const deployments = deployed.flatMap((root) => root.deployments);
  const guessed = deployments.filter((each) => each.guessed).length;
  const unknown = roots.filter((root) => root.deployments.length === 0 && wasPlanned(root));
  const partly = deployed.filter((root) => root.deployments.some(leavesUnknown));
  const undeployed = unknown.filter(({ role }) => role !== 'module');
  const uncalled = unknown.filter(({ role }) => role === 'module');
  const called = roots.filter(({ checkedThrough }) => checkedThrough !== undefined);
  const named = (some: readonly RootReport[]): string => {
    const names = some.map(({ root }) => root);
    return shortList(names, voice.name, 3);
  };
  const line = (some: readonly RootReport[], words: string): string[] =>
    some.length > 0 ? [`${countFolders(some)} ${words}`] : [];
  const ofThemGuessed = guessed > 0 ? `, ${guessed} of them guessed` : '';
  return [
    ...line(deployed, `as ${counted(deployments.length, 'deployment')}${ofThemGuessed}`),
    ...line(partly, `of those with some variables or the workspace unknown: ${named(partly)}`),
    ...line(undeployed, `with no deployment, and so with all variables unknown: ${named(undeployed)}`),
    ...line(called, 'through callers'),
    ...line(uncalled, `alone, with all variables unknown: ${named(uncalled)}`),
  ];
}

/** `2 roots and 1 unit`. */
function countFolders(roots: readonly RootReport[]): string {
  const byRole = groupBy(roots, ({ role = 'folder' }) => role);
  return listOf(Array.from(byRole, ([role, { length }]) => counted(length, role)));
}
