import type { Dialect } from '../config/index.js';

/** A glob is matched against the whole address; `NAMESPACE/TYPE` means the dialect's public registry. */
export async function isAllowed(
  address: string,
  globs: readonly string[] | undefined,
  dialect: Dialect,
): Promise<boolean> {
  if (globs === undefined || globs.includes('*')) return true;
  const { default: picomatch } = await import('picomatch');
  const whole = globs.flatMap((glob) => [glob, `${dialect.registryHost}/${glob}`]).filter((glob) => glob !== '');
  return picomatch.isMatch(address, whole, { nocase: true, nonegate: true, windows: false });
}
