import { defineConfig } from 'vitest/config';

const MINUTE = 60_000;

/** The timeouts only catch a hang: no test is about speed. */
function project(name: string, timeout: number, files: { include: string[]; exclude?: string[] }) {
  return { test: { name, testTimeout: timeout, hookTimeout: timeout, ...files } };
}

export default defineConfig({
  test: {
    // The default leaves a core idle, which on a runner with two is half of them.
    maxWorkers: '100%',
    projects: [
      // Needs only Node, npm and git.
      project('unit', MINUTE, { include: ['__tests__/**/*.test.ts'], exclude: ['__tests__/plugins/**'] }),
      // Needs real plugins and the reference tools, which `npm run test:plugins` installs.
      project('plugins', 5 * MINUTE, { include: ['__tests__/plugins/**/*.test.ts'] }),
    ],
  },
});
