/** The folders of src/. Each may import only those before it. */
const LAYERS = [
  'diagnostics',
  'values',
  'hcl',
  'host',
  'functions',
  'config',
  'install',
  'providers',
  'graph',
  'plan',
  'changes',
  'evaluate',
  'comparison',
  'display',
  'json-plan',
  'rules',
  'testing',
  'policies',
  'options',
  'deployments',
  'findings',
  'session',
  'commands',
  'report',
  'github',
  'action|cli',
];
const PURE_LAYERS = [
  'diagnostics',
  'values',
  'hcl',
  'functions',
  'config',
  'graph',
  'plan',
  'changes',
  'evaluate',
  'comparison',
  'display',
  'json-plan',
  'rules',
  'testing',
  'policies',
];

const folders = (names) => `^src/(${names.join('|')})/`;

const layerRules = LAYERS.map((layer, index) => ({
  name: 'layers',
  comment: 'A folder imports only the folders that come before it.',
  from: { path: folders([layer]) },
  to: { path: '^src/', pathNot: folders([...LAYERS.slice(0, index), '$1']) },
}));

const otherRules = [
  {
    name: 'known-folders',
    comment: 'Give a new folder its place in LAYERS.',
    from: {},
    to: { path: '^src/', pathNot: folders(LAYERS) },
  },
  {
    name: 'through-index',
    comment: "Another folder is imported through that folder's index.ts.",
    from: { path: '^src/([^/]+)/' },
    to: { path: '^src/', pathNot: ['^src/$1/', '^src/[^/]+/index[.]ts$'] },
  },
  {
    name: 'no-cycles',
    comment: 'Files do not import each other in a circle, not even for types.',
    from: {},
    to: { circular: true },
  },
  {
    name: 'pure-core',
    comment: 'The language core knows nothing of the file system, the network or other processes.',
    from: { path: folders(PURE_LAYERS) },
    to: { dependencyTypes: ['core'], pathNot: '^(node:)?(buffer|crypto|path|path/posix|querystring|url|util|zlib)$' },
  },
  {
    name: 'lean-cli',
    comment: 'Only the action pays for loading the Actions toolkit.',
    from: { pathNot: folders(['action', 'github']) },
    to: { path: 'node_modules/@(actions|octokit)/' },
  },
  { name: 'resolvable', from: {}, to: { couldNotResolve: true } },
];

export default {
  forbidden: [...layerRules, ...otherRules].map((rule) => ({ severity: 'error', ...rule })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
