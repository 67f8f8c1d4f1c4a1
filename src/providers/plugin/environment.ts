import type { Environment } from '../../host/index.js';
import type { PluginSurroundings } from './calls.js';
import type { PluginFolder } from './folder.js';

const PROTOCOL = {
  TF_PLUGIN_MAGIC_COOKIE: 'd602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2',
  PLUGIN_PROTOCOL_VERSIONS: '5,6',
  PLUGIN_MIN_PORT: '10000',
  PLUGIN_MAX_PORT: '25000',
  TF_LOG_SDK: 'off',
  TF_LOG_PROVIDER: 'off',
  // Fewer garbage collections take a fifth off the start of the aws plugin.
  GOGC: '300',
};

/** All the variables of a plugin. None is the user's: so it sees no token or input, and its answers can be remembered. */
export function environmentOf(
  { home, lent }: PluginFolder,
  proxy: string,
  surroundings: PluginSurroundings = {},
): Environment {
  const system =
    process.platform === 'win32'
      ? { SystemRoot: process.env.SystemRoot, USERPROFILE: home, TEMP: home, TMP: home }
      : { PATH: '/usr/bin:/bin', HOME: home, TMPDIR: home, PLUGIN_UNIX_SOCKET_DIR: home };
  const toProxy = ['HTTP_PROXY', 'HTTPS_PROXY', ...(surroundings.endpoints ?? [])];
  return {
    ...system,
    ...PROTOCOL,
    ...Object.fromEntries(toProxy.map((name) => [name, `http://${proxy}`])),
    // A cloud's metadata service gives out the machine's credentials, and its clients go past any proxy.
    // google up to 7.29 asks it as soon as its process starts.
    AWS_EC2_METADATA_DISABLED: 'true',
    GCE_METADATA_HOST: proxy,
    ...surroundings.environment,
    ...(surroundings.programs && { PATH: lent }),
  };
}
