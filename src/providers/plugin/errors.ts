/**
 * - `crashed`: the connection was lost, so every call under way fails with it.
 * - `hung`: no answer came in time.
 * - `unable`: it cannot do this without a real configuration, and would not in another run.
 * - `unimplemented`: the plugin is older than the call.
 * - `unusable`: it does not start, or refuses its configuration, so that it can answer nothing.
 * - `failed`: anything else.
 */
export type PluginFault = 'crashed' | 'hung' | 'unable' | 'unimplemented' | 'unusable' | 'failed';

/** The message completes "The plugin ...". */
export class PluginError extends Error {
  readonly fault: PluginFault;

  constructor(fault: PluginFault, message: string) {
    super(message);
    this.fault = fault;
  }
}

/** A crash by a Go panic, which would come again in the next run. Being killed for want of memory might not. */
export class PanicError extends PluginError {}

export function hasFault<Fault extends PluginFault>(
  error: unknown,
  fault: Fault,
): error is PluginError & { fault: Fault } {
  return error instanceof PluginError && error.fault === fault;
}

const TICKS = 20;

/**
 * Settles as `work` does, unless that takes too long. Time is counted in timer ticks, so that a long stretch of our own
 * evaluation, in which no answer can be read, counts as one tick. A plain timeout would blame the plugin for it.
 */
export async function withinTime<T>(work: Promise<T>, milliseconds: number, task: string): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  let ticks = 0;
  const timeout = new Promise<never>((_, reject) => {
    timer = setInterval(() => {
      if (++ticks === TICKS) reject(new PluginError('hung', `did not ${task} within ${milliseconds / 1000} s`));
    }, milliseconds / TICKS);
  });
  try {
    return await Promise.race([work, timeout]);
  } finally {
    clearInterval(timer);
  }
}
