// Bundles src/ into dist/, or into the folder given. With --check, only says whether dist/ is up to date.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { generateDtsBundle } from 'dts-bundle-generator';
import { transformSync } from 'esbuild';

const ENTRY = 'src/index.ts';

function bundle(directory: string): void {
  const library = join(directory, 'lib');
  rmSync(library, { recursive: true, force: true });
  const ncc = createRequire(import.meta.url).resolve('@vercel/ncc/dist/ncc/cli.js');
  const flags = ['--transpile-only', '--no-cache', '--quiet', '--license', 'licenses.txt'];
  execFileSync(process.execPath, [ncc, 'build', ENTRY, '--out', library, ...flags], { stdio: 'inherit' });
  const chunks = filesIn(library).filter((path) => path.endsWith('.js'));
  for (const path of chunks) writeFileSync(path, minified(readFileSync(path, 'utf8')));
  writeFileSync(join(library, 'build-id.txt'), digestOf([...chunks, ...filesIn('schemas')]));
  writeFileSync(join(library, 'index.d.ts'), declarations());
  writeFileSync(join(directory, 'index.js'), launcher('action'));
  writeFileSync(join(directory, 'worker.js'), launcher('worker'));
  writeFileSync(join(directory, 'cli.js'), `#!/usr/bin/env node\n${launcher('cli')}`, { mode: 0o755 });
}

function filesIn(folder: string): string[] {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return entries.map(({ parentPath, name }) => join(parentPath, name)).sort();
}

/** ncc's own minifier leaves the lazy chunks alone. Names are kept, so that a stack trace can still be read. */
function minified(chunk: string): string {
  return transformSync(chunk, { minifyWhitespace: true, minifySyntax: true, lineLimit: 500, legalComments: 'eof' })
    .code;
}

/** Remembered results are keyed on it, so that no other build uses them. */
function digestOf(paths: readonly string[]): string {
  return paths.reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha256')).digest('hex');
}

function declarations(): string {
  const output = { noBanner: true, exportReferencedTypes: true };
  return generateDtsBundle([{ filePath: ENTRY, output }], { preferredConfigPath: 'tsconfig.json' }).join('');
}

/** The compile cache (Node 22 and later) serves only what is loaded after it is enabled. */
function launcher(face: 'action' | 'cli' | 'worker'): string {
  return `import module from 'node:module';

module.enableCompileCache?.();
const { ${face} } = await import('./lib/index.js');
await ${face}();
`;
}

function isUpToDate(directory: string): boolean {
  const fresh = mkdtempSync(join(tmpdir(), 'tfwalk-bundle-'));
  try {
    bundle(fresh);
    return (
      spawnSync('git', ['--no-pager', 'diff', '--no-index', '--name-status', '--exit-code', directory, fresh], {
        stdio: 'inherit',
      }).status === 0
    );
  } finally {
    rmSync(fresh, { recursive: true });
  }
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { check: { type: 'boolean' } } });
const [directory = 'dist'] = positionals;
if (!values.check) bundle(directory);
else if (!isUpToDate(directory)) {
  console.error(`${directory}/ does not match src/. Run "npm run bundle" and commit the result.`);
  process.exitCode = 1;
}
