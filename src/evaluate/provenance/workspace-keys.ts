import { contains, groupBy, isError, withNote, type Diagnostic, type Range } from '../../diagnostics/index.js';
import { referenceOf } from '../../graph/index.js';
import { childrenOf, type Expression } from '../../hcl/index.js';
import type { WalkDiagnostic } from '../result.js';
import type { Frame } from '../scope/frame.js';
import { partOf } from './expression-parts.js';
import { sourceOf } from './origins.js';

const MOST_REFERENCES_FOLLOWED = 50;
const MOST_OTHERS_SHOWN = 3;
/** Up to this many errors that come with a workspace are told one by one. */
export const MOST_ERRORS_OF_WORKSPACE = 3;

/** The workspace, if the problem is a lookup that fails on a key made from its name. */
export function workspaceOfMissingKey(
  frame: Frame,
  { code, subject }: Diagnostic,
  cause: Expression,
): string | undefined {
  const { workspace } = frame.walk.inputs;
  if (workspace === undefined) return undefined;
  const key = keyAt(cause, subject);
  const isAbsence = code === 'invalid-index' || code === 'function-failed' || code === 'invalid-function-argument';
  return isAbsence && key !== undefined && isMadeFromWorkspace(frame, key) ? workspace : undefined;
}

/** The key of the innermost expression around a place, if that is `x[key]` or `lookup(x, key)`. */
function keyAt(expression: Expression, place: Range): Expression | undefined {
  if (expression.kind === 'index' && expression.bracketRange.start === place.start) return expression.key;
  const inner = childrenOf(expression).find(({ range }) => contains(range, place));
  const isLookup = expression.kind === 'call' && expression.name === 'lookup' && expression.args.length === 2;
  return (inner && keyAt(inner, place)) ?? (isLookup ? expression.args[1] : undefined);
}

function isMadeFromWorkspace(start: Frame, key: Expression): boolean {
  const queue = [{ frame: start, expression: key }];
  let followed = 0;
  for (const { frame, expression } of queue) {
    // What a lookup by the workspace finds is a setting like any other.
    if (expression.kind === 'index' || (expression.kind === 'call' && expression.name === 'lookup')) continue;
    for (const child of childrenOf(expression)) queue.push({ frame, expression: child });
    if (expression.kind !== 'traversal' || ++followed > MOST_REFERENCES_FOLLOWED) continue;
    const reference = referenceOf(expression, frame.walk.dialect);
    if (reference?.kind === 'terraform' && reference.name === 'workspace') return true;
    const source = sourceOf(frame, expression, []);
    if (source?.frame) queue.push({ frame: source.frame, expression: partOf(source.expression, source.path) });
  }
  return false;
}

/** A workspace that the configuration has no settings for is one mistake, however many lookups fail on it. */
export function foldWorkspaceKeys(diagnostics: readonly WalkDiagnostic[]): WalkDiagnostic[] {
  const byWorkspace = groupBy(diagnostics, (each) => each.workspaceOfMissingKey ?? '');
  return [...byWorkspace].flatMap(([workspace, group]) => (workspace === '' ? group : fold(group)));
}

function fold(lookups: readonly WalkDiagnostic[]): readonly WalkDiagnostic[] {
  const first = lookups.find(isError) ?? lookups[0];
  if (!first || lookups.length === 1) return lookups;
  const message = `This lookup fails too, as one of ${lookups.length}`;
  const others = lookups.filter((each) => each !== first).slice(0, MOST_OTHERS_SHOWN);
  return [
    {
      ...withNote(first, 'workspace-key'),
      related: [...others.map(({ subject }) => ({ message, range: subject })), ...(first.related ?? [])],
    },
  ];
}

/** Many errors that come with the same workspaces have one cause, such as settings that are only a stub. */
export function foldWorkspaceErrors(diagnostics: readonly WalkDiagnostic[]): WalkDiagnostic[] {
  const groups = groupBy(diagnostics, (each) =>
    each.comesWithWorkspace && isError(each) ? JSON.stringify(each.deployments ?? []) : '',
  );
  return [...groups].flatMap(([key, errors]) => {
    const [first, ...others] = errors;
    if (key === '' || !first || errors.length <= MOST_ERRORS_OF_WORKSPACE) return errors;
    const message = `This fails too, as one of ${errors.length}`;
    return {
      ...withNote(first, 'workspace-errors'),
      related: [
        ...others.slice(0, MOST_OTHERS_SHOWN).map(({ subject }) => ({ message, range: subject })),
        ...(first.related ?? []),
      ],
      occurrences: errors.flatMap(({ occurrences = [] }) => occurrences),
    };
  });
}
