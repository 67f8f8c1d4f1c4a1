// Generates the code that writes and reads the plugins' messages from the .proto files beside it. A test runs it with
// --check, which only says whether that code is up to date.
import { readFileSync, writeFileSync } from 'node:fs';
import { compileRaw } from 'pbf/compile';
import { resolve } from 'pbf/resolve';

const FOLDER = 'src/providers/plugin/protocol';
const PROTOS = { requests: { noRead: true }, replies: { noWrite: true } };

for (const [name, options] of Object.entries(PROTOS)) {
  for (const extension of ['js', 'd.ts']) {
    const file = `${FOLDER}/${name}.${extension}`;
    const code = compileRaw(resolve(`${FOLDER}/${name}.proto`), { ...options, dts: extension === 'd.ts' });
    if (!process.argv.includes('--check')) writeFileSync(file, code);
    else if (readFileSync(file, 'utf8') !== code) {
      console.error(`${file} does not match ${name}.proto. Run "npx tsx scripts/protocol.ts" and commit the result.`);
      process.exitCode = 1;
    }
  }
}
