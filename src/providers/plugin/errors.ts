/**
 * - `crashed`: the connection was lost, so every call under way fails with it.
 * - `hung`: no answer came in time.
 * - `unimplemented`: the plugin is older than the call.
 * - `failed`: anything else, such as a plugin that does not start.
 */
type PluginFault = 'crashed' | 'hung' | 'unimplemented' | 'failed';

/** The message completes "The plugin ...". */
export class PluginError extends Error {
  readonly fault: PluginFault;

  constructor(fault: PluginFault, message: string) {
    super(message);
    this.fault = fault;
  }
}

/** Settles as `work` does, unless that takes too long. */
export async function withinTime<T>(work: Promise<T>, milliseconds: number, task: string): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(new PluginError('hung', `did not ${task} within ${milliseconds / 1000} s`));
    }, milliseconds);
  });
  try {
    return await Promise.race([work, timeout]);
  } finally {
    clearTimeout(timer);
  }
}
