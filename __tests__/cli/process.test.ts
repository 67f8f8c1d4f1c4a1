import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { Project } from '../support/project.js';

const MAIN = new URL('../../src/cli/main.ts', import.meta.url).href;

it('keeps its verdict, and stays quiet, when the reader closes the pipe', async () => {
  const project = new Project({
    'main.tf': 'locals { a = var.gone }\n',
    '../start.mjs': `const { run } = await import(${JSON.stringify(MAIN)});\nawait run();\n`,
  });
  const args = ['--import', 'tsx', project.path('../start.mjs'), `-chdir=${project.directory}`, 'validate'];
  const child = spawn(process.execPath, args, { env: project.environment });
  child.stdout.destroy();
  const [stderr, [exitCode]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect({ stderr, exitCode }).toEqual({ stderr: '', exitCode: 1 });
});
