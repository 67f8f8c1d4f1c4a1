import type { Range } from '../../diagnostics/index.js';
import type { Attribute, Expression } from '../../hcl/index.js';
import type { Value } from '../../values/index.js';

export type SubjectKind = 'resource' | 'module' | 'provider';

export const OPERATIONS = ['create', 'update', 'delete', 'no-op'] as const;
export type PolicyOperation = (typeof OPERATIONS)[number];

export const LEVELS = ['advisory', 'mandatory_overridable', 'mandatory'] as const;
export type EnforcementLevel = (typeof LEVELS)[number];

/** A `resource_policy`, `module_policy` or `provider_policy` block. */
export interface TeamPolicy {
  readonly kind: SubjectKind;
  /** The first label: a resource type, a module source or a provider type, in which `*` stands for any text. */
  readonly target: string;
  readonly targetRange: Range;
  readonly name: string;
  readonly header: Range;
  readonly operations: readonly PolicyOperation[];
  readonly level: Expression | undefined;
  readonly filter: Expression | undefined;
  readonly locals: ReadonlyMap<string, Attribute>;
  readonly enforcements: readonly Enforcement[];
  readonly shared: SharedDeclarations;
}

/** An `enforce` block. */
export interface Enforcement {
  readonly condition: Expression;
  readonly message: Expression | undefined;
}

/** What the policies of one file share. */
export interface SharedDeclarations {
  readonly inputs: ReadonlyMap<string, Value>;
  readonly locals: ReadonlyMap<string, Attribute>;
  readonly plugins: ReadonlySet<string>;
  /** For a downloaded file, its source and its path in there. */
  readonly origin: string | undefined;
}

/** A value for the inputs of one name, from `.tfwalk.hcl` or from a test. */
export interface GivenInput {
  readonly value: Value;
  readonly range: Range;
  readonly nameRange: Range;
}

/** The names in `meta`. */
export const META_NAMES: Readonly<Record<SubjectKind, readonly string[]>> = {
  resource: ['address', 'module_path', 'operation', 'provider_type', 'tfe_stack', 'tfe_workspace', 'type'],
  module: ['address', 'source', 'tfe_stack', 'tfe_workspace', 'version'],
  provider: ['alias', 'name', 'namespace', 'source', 'tfe_stack', 'tfe_workspace', 'type', 'version'],
};

/** Whether a policy's first label covers a name. */
export function matchesTarget(target: string, name: string): boolean {
  const [first = '', ...pieces] = target.split('*');
  const last = pieces.pop();
  if (last === undefined) return name === first;
  let position = first.length;
  for (const piece of pieces) {
    const at = name.indexOf(piece, position);
    if (at < 0) return false;
    position = at + piece.length;
  }
  return name.startsWith(first) && name.slice(position).endsWith(last);
}
