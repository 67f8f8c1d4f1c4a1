import { OPENTOFU, TERRAFORM, type Dialect } from '../config/index.js';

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

/** Anyone can commit a plugin under one of these, and people allow them whole because they trust the publisher. */
const OFFICIAL_NAMESPACES = new Set(['hashicorp', 'opentofu']);

/** Whether HashiCorp or OpenTofu publishes it. On any other host, their names prove nothing. */
export function isOfficial(address: string): boolean {
  const [host, namespace = ''] = address.split('/');
  return host === OPENTOFU.registryHost
    ? OFFICIAL_NAMESPACES.has(namespace)
    : host === TERRAFORM.registryHost && namespace === 'hashicorp';
}

/** Whether a glob allows the provider and spells out its namespace, or all of its name in an official namespace. */
export async function isNamed(
  address: string,
  globs: readonly string[] | undefined,
  dialect: Dialect,
): Promise<boolean> {
  const [, namespace = '', type] = address.split('/');
  const naming = (globs ?? []).filter((glob) => {
    const [itsType, itsNamespace] = glob.toLowerCase().split('/').reverse();
    return itsNamespace === namespace && (itsType === type || !OFFICIAL_NAMESPACES.has(namespace));
  });
  return naming.length > 0 && isAllowed(address, naming, dialect);
}
