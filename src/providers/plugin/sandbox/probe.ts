import { Blanker } from '../blanking.js';
import type { SandboxRoute } from '../calls.js';
import { withinTime } from '../errors.js';
import { PluginProcess } from '../process.js';

/** A program that every Linux has at this path, and that prints a line. */
const PROGRAM = '/usr/bin/env';

const MOST_WAIT_MS = 20_000;

/** The first of the routes by which a program really starts. Tools can be there and yet be refused, as by AppArmor. */
export async function findSandbox(routes: readonly SandboxRoute[]): Promise<SandboxRoute | undefined> {
  if (process.platform !== 'linux') return undefined;
  for (const route of routes) if (await startsIn(route).catch(() => false)) return route;
  return undefined;
}

async function startsIn(sandbox: SandboxRoute): Promise<boolean> {
  const blanker = new Blanker([]);
  const trial = new PluginProcess({ executable: PROGRAM, surroundings: {}, confinement: { sandbox }, blanker });
  try {
    return (await withinTime(trial.firstLine, MOST_WAIT_MS, 'start')).includes('=');
  } finally {
    await trial.stop();
  }
}
