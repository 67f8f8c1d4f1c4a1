// Bundles src/ into dist/, or into the folder given. With --check, only says whether dist/ is up to date.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { declarationsOf } from './declarations.js';
import { optimizeChunk } from './optimize-chunk.js';

const ENTRY = 'src/index.ts';

function bundle(directory: string): void {
  const library = join(directory, 'lib');
  rmSync(library, { recursive: true, force: true });
  const ncc = createRequire(import.meta.url).resolve('@vercel/ncc/dist/ncc/cli.js');
  const flags = ['--transpile-only', '--no-cache', '--quiet', '--license', 'licenses.txt'];
  execFileSync(process.execPath, [ncc, 'build', ENTRY, '--out', library, ...flags], { stdio: 'inherit' });
  for (const name of readdirSync(library).filter((each) => each.endsWith('.js'))) {
    const path = join(library, name);
    writeFileSync(path, optimizeChunk(readFileSync(path, 'utf8')));
  }
  writeFileSync(join(directory, 'index.js'), launcher('action'));
  writeFileSync(join(directory, 'cli.js'), `#!/usr/bin/env node\n${launcher('cli')}`, { mode: 0o755 });
  writeFileSync(join(library, 'index.d.ts'), declarationsOf(ENTRY));
}

/** The compile cache (Node 22 and later) serves only what is loaded after it is enabled. */
function launcher(face: 'action' | 'cli'): string {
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
