import { Host } from '../../src/host/index.js';

/** The disk as a run in `directory` sees it. */
export function diskIn(directory: string) {
  return new Host({ environment: { PATH: process.env.PATH }, repositoryDirectory: directory }).filesIn(directory);
}
