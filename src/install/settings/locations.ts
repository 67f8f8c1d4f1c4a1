import type { Dialect } from '../../config/index.js';
import { homeDirectory, setting, absolutePath, namesIn, statOf, type Environment } from '../../host/index.js';

const IS_WINDOWS = process.platform === 'win32';

function userDirectory(environment: Environment): string {
  return (IS_WINDOWS ? setting(environment, 'APPDATA') : undefined) ?? homeDirectory(environment);
}

function terraformDirectory(environment: Environment): string {
  return absolutePath(userDirectory(environment), IS_WINDOWS ? 'terraform.d' : '.terraform.d');
}

/** The CLI configuration files that the dialect's tool would read. */
export function configurationFiles(environment: Environment, dialect: Dialect): string[] {
  const chosen = setting(environment, 'TF_CLI_CONFIG_FILE', 'TERRAFORM_CONFIG');
  if (chosen !== undefined) return [absolutePath(chosen)];
  const inHome = (tool: string): string =>
    absolutePath(userDirectory(environment), IS_WINDOWS ? `${tool}.rc` : `.${tool}rc`);
  const xdgHome = setting(environment, 'XDG_CONFIG_HOME');
  const xdg = xdgHome === undefined ? [] : [absolutePath(xdgHome, 'opentofu')];
  const { mainFiles, folders } = {
    terraform: { mainFiles: [inHome('terraform')], folders: [terraformDirectory(environment)] },
    opentofu: {
      mainFiles: [inHome('tofu'), inHome('terraform'), ...xdg.map((folder) => `${folder}/tofurc`)],
      folders: [terraformDirectory(environment), ...xdg],
    },
  }[dialect.name];
  const others = firstPresent(folders).flatMap((folder) => namesIn(folder).map((name) => `${folder}/${name}`));
  return [...firstPresent(mainFiles), ...others.filter((file) => /\.tfrc(\.json)?$/.test(file))];
}

function firstPresent(paths: readonly string[]): string[] {
  return paths.filter((path) => statOf(path)).slice(0, 1);
}

/** The folders that serve as mirrors when the CLI configuration names no installation method. */
export function impliedMirrors(environment: Environment, rootDirectory: string): string[] {
  const folders = [`${rootDirectory}/terraform.d`, terraformDirectory(environment), ...systemDataFolders(environment)];
  return folders.map((folder) => absolutePath(folder, 'plugins'));
}

function systemDataFolders(environment: Environment): string[] {
  if (IS_WINDOWS) return [`${userDirectory(environment)}/HashiCorp/Terraform`];
  const home = homeDirectory(environment);
  if (process.platform === 'darwin') return [home, ''].map((top) => `${top}/Library/Application Support/io.terraform`);
  const own = setting(environment, 'XDG_DATA_HOME') ?? `${home}/.local/share`;
  const shared = (setting(environment, 'XDG_DATA_DIRS') ?? '/usr/local/share:/usr/share').split(':');
  return [...[own, ...shared].map((folder) => `${folder}/terraform`), `${own}/opentofu`];
}

/** Where `init` puts what it installs for a root. */
export function dataDirectory(environment: Environment, rootDirectory: string): string {
  return absolutePath(rootDirectory, setting(environment, 'TF_DATA_DIR') ?? '.terraform');
}
