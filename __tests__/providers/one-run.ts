// A run in a process of its own: `one-run.ts CLI_CONFIG CACHE ROOT ADDRESS ENDING`. It asks one question, prints what
// it has loaded, and then ends as ENDING says.
import { TERRAFORM } from '../../src/config/index.js';
import { SourceFile } from '../../src/diagnostics/index.js';
import { Cache, Host } from '../../src/host/index.js';
import { Installer } from '../../src/install/index.js';
import { ProviderPool } from '../../src/providers/index.js';
import { objectValue } from '../../src/values/index.js';

const [cliConfig = '', cacheDirectory = '', rootDirectory = '', address = '', ending] = process.argv.slice(2);
const cache = new Cache(cacheDirectory);
const environment = { TF_CLI_CONFIG_FILE: cliConfig, HOME: rootDirectory };
const host = new Host({ environment, repositoryDirectory: rootDirectory });
const installer = new Installer({ cache, host, environment, offline: false, repositoryDirectory: rootDirectory });
const pool = new ProviderPool({
  installer,
  cache,
  offline: false,
  allowCheckoutPlugins: true,
  useShippedSchemas: true,
  // The fake plugin keeps a log beside the checkout.
  sandboxRoutes: address.endsWith('/fake') ? [] : undefined,
});
const need = { address, constraints: [], range: { file: new SourceFile('/main.tf', ''), start: 0, end: 0 } };
const providers = await pool.resolve([need], { rootDirectory, dialect: TERRAFORM }, { diagnostics: [], unchecked: [] });
const provider = providers.get(address);
const type = [...(provider?.typeNames('managed') ?? [])].at(-1) ?? '';
const files = new Host({ environment, repositoryDirectory: rootDirectory }).filesIn(rootDirectory);
const answer = await provider?.validate({
  mode: 'managed',
  type,
  config: objectValue(new Map()),
  rootDirectory,
  files,
});

const { moduleLoadList } = process as unknown as { moduleLoadList: string[] };
console.log(JSON.stringify({ answer, loadedHttp2: moduleLoadList.includes('NativeModule http2') }));

if (ending === 'close') await pool.close();
if (ending === 'exit') process.exit(0);
if (ending === 'throw') throw new Error('a bug');
