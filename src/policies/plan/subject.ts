import type { Range, RelatedPlace } from '../../diagnostics/index.js';
import { nullValue, objectValue, stringValue, types, unknownValue, type Path, type Value } from '../../values/index.js';
import type { Judged } from '../language/judge.js';

/** Something in a plan that policies are held against, with where its parts are written. */
export interface PlannedSubject extends Judged {
  readonly address: string;
  /** The place for a finding that no one argument is to blame for. */
  readonly header: Range;
  /** Why a violation may not come about. */
  readonly doubt?: Doubt | undefined;
  /** Where a part of `attrs`, `prior_attrs` or `meta` is written, if it is. */
  argumentAt(root: string, path: Path): WrittenArgument | undefined;
}

/** A module or a provider. */
export interface NamedSubject extends PlannedSubject {
  /** What a policy's label may match, such as a source with and without its query. Undefined when that is not known. */
  readonly names: readonly string[] | undefined;
}

export type Doubt = 'instances' | 'action';

export interface WrittenArgument {
  readonly range: Range;
  readonly origins?: readonly RelatedPlace[];
}

const NO_TEXT = nullValue(types.string);

/** tfwalk checks no Stacks, and does not ask HCP Terraform for a workspace's tags. */
const OF_HCP_TERRAFORM = {
  tfe_stack: objectValue(new Map(['deployment_group', 'deployment_name', 'stack_name'].map((name) => [name, NO_TEXT]))),
  tfe_workspace: objectValue(new Map([['tags', unknownValue(types.map(types.string))]])),
};

export function metaOf(fields: Readonly<Record<string, string | Value | undefined>>): Value {
  const entries = Object.entries<string | Value | undefined>({ ...OF_HCP_TERRAFORM, ...fields });
  return objectValue(
    new Map(entries.map(([name, each]) => [name, typeof each === 'string' ? stringValue(each) : (each ?? NO_TEXT)])),
  );
}
