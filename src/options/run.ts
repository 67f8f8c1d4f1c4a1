import { Host } from '../host/index.js';
import type { Options } from './options.js';
import { resolveSettings, type Settings } from './settings.js';

/** What a piece of work is asked to do, and the files that it does it on: those on disk, or those of a commit. */
export interface Run {
  readonly settings: Settings;
  readonly host: Host;
}

/** Throws a `UsageError` if the options are wrong. */
export function startRun(options: Options): Run {
  const settings = resolveSettings(options);
  return { settings, host: new Host(settings) };
}
