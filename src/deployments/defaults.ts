import type { Settings } from '../options/index.js';
import type { Deployment } from './model.js';
import type { Folder } from './scan/folder.js';

/** How a root is deployed when no variable file is chosen for it. None, unless it seems to run on its defaults. */
export function defaultDeployments(root: Folder, settings: Settings): Deployment[] {
  const { variables, environment, requireVars, workspaces } = settings;
  const asDefault = (source: Deployment['source'], reason: string, guessed = false): Deployment[] => [
    { name: 'default', source, guessed, reason, varFiles: [], workspace: undefined },
  ];
  const flagged = new Set(variables.map((text) => text.slice(0, text.indexOf('='))));
  const isGiven = (name: string): boolean => flagged.has(name) || environment[`TF_VAR_${name}`] !== undefined;
  if (root.automaticFiles.length > 0) return asDefault('automatic', 'Terraform loads its variable files by name');
  if (requireVars || [...root.variables].some(isGiven)) return asDefault('flags', 'its values were given');
  if (root.variables.size === 0) return asDefault('automatic', 'the root has no variables');
  if (workspaces.length > 0) return asDefault('flags', 'its workspace was given', true);
  return root.has('backend') ? asDefault('discovery', 'the root has a backend, so its defaults are tried', true) : [];
}
