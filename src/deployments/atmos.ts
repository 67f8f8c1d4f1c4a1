// Atmos gives its components their values from stack files in YAML. We do not read those, so we name them as not checked.
import { absolutePath, ancestry, isWithin, pathBelow } from '../host/index.js';
import { PlacedYaml, yamlFileAt } from './atlantis/document.js';
import type { Repository } from './scan/repository.js';
import type { SearchedFolder } from './search.js';

const CONFIG_FILES = ['atmos.yaml', 'atmos.yml', '.atmos.yaml', '.atmos.yml'];
/** Where it lies in a repository that builds it into an image. */
const IN_IMAGE = 'rootfs/usr/local/etc/atmos/atmos.yaml';

export function isAtmosStackFile(name: string): boolean {
  return /\.ya?ml(?:\.tmpl)?$/.test(name);
}

/** The folders of stack files that bear on the searched folders. */
export async function findAtmosStacks(searched: readonly SearchedFolder[], repository: Repository): Promise<string[]> {
  const above = new Set(searched.flatMap(({ directory, isModule }) => (isModule ? [...ancestry(directory)] : [])));
  const configs = [...above]
    .filter((folder) => isWithin(repository.directory, folder))
    .flatMap((home) => repository.filesOf(home, (name) => CONFIG_FILES.includes(name)).map((path) => ({ home, path })));
  const inImage = { home: repository.directory, path: absolutePath(repository.directory, IN_IMAGE) };
  const folders: string[] = [];
  for (const { home, path } of configs.length > 0 ? configs : [inImage]) {
    const file = yamlFileAt(path, repository);
    if (!file) continue;
    const yaml = await PlacedYaml.parse(file, []);
    const basePathIn = (node: unknown): string | undefined => yaml?.text(yaml.get(node, 'base_path'))?.text;
    const stacks = basePathIn(yaml?.get(yaml.top, 'stacks')) ?? 'stacks';
    folders.push(pathBelow(absolutePath(home, basePathIn(yaml?.top) ?? '.'), stacks));
  }
  return folders;
}
