import { isConfigurationFile } from '../../config/index.js';
import { isVariableFile, type Repository, type Root } from '../../deployments/index.js';
import { parentOf } from '../../host/index.js';
import type { RootInputs } from './inputs.js';

/** What a path needs to lead out of the folder that it starts in. */
const WAY_UP = /(?<!\.)\.\.(?!\.)|\bdirname\s*\(|\bpath\.cwd\b/;
const MODULE_SOURCE = /^\s*source\s*=\s*"[^"$]*"/gm;
const DATA_FILE = /\.(?:json|ya?ml|csv)$/;

/** Whether a path that a root computes could lead out of its modules, going by all the text that it could be made from. */
export function mayLeaveItsModules(root: Root, { modules, paths }: RootInputs, repository: Repository): boolean {
  if (root.role === 'unit') return true;
  const isText = (name: string): boolean => isConfigurationFile(name) || isVariableFile(name) || DATA_FILE.test(name);
  const folders = new Set([...modules, ...paths, ...paths.map(parentOf)]);
  const files = [
    ...[...folders].flatMap((folder) => repository.filesOf(folder, isText)),
    ...root.deployments.flatMap(({ varFiles }) => varFiles),
  ];
  const leadsUp = (path: string): boolean => {
    const bytes = repository.files.read(path);
    return typeof bytes !== 'string' && WAY_UP.test(new TextDecoder().decode(bytes).replace(MODULE_SOURCE, ''));
  };
  const values = root.deployments.flatMap((deployment) => deployment.values ?? []);
  return values.some(({ text = '' }) => WAY_UP.test(text)) || files.some(leadsUp);
}
