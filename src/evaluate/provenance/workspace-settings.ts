import { contains, groupBy, isError, textOf, type Diagnostic, type Range } from '../../diagnostics/index.js';
import { childrenOf, type Expression } from '../../hcl/index.js';
import type { WalkDiagnostic } from '../result.js';
import type { Frame } from '../scope/frame.js';
import { partOf } from './expression-parts.js';
import { sourceOf } from './origins.js';
import { isMadeFromWorkspace, MOST_OTHERS_SHOWN, MOST_REFERENCES_FOLLOWED } from './workspace-keys.js';

/** With more missing than this, the settings are a stub for a workspace that is not in use. */
const MOST_SEPARATE_SETTINGS = 3;

/** Whether the problem is an attribute that is missing from what the workspace selects, as in `x[workspace].size`. */
export function lacksWorkspaceSetting(start: Frame, { code, subject }: Diagnostic, cause: Expression): boolean {
  if (code !== 'unsupported-attribute' || start.walk.inputs.workspace === undefined) return false;
  let frame = start;
  let expression: Expression | undefined = innermost(cause, subject);
  for (let followed = 0; expression && followed < MOST_REFERENCES_FOLLOWED; followed++) {
    const isLookup: boolean = expression.kind === 'call' && expression.name === 'lookup';
    const [collection, key]: readonly (Expression | undefined)[] = childrenOf(expression);
    if ((expression.kind === 'index' || isLookup) && key && isMadeFromWorkspace(frame, key)) return true;
    const source: ReturnType<typeof sourceOf> =
      expression.kind === 'traversal' ? sourceOf(frame, expression, []) : undefined;
    if (source?.frame) [frame, expression] = [source.frame, partOf(source.expression, source.path)];
    else
      expression = isLookup || expression.kind === 'index' || expression.kind === 'selection' ? collection : undefined;
  }
  return false;
}

function innermost(expression: Expression, place: Range): Expression {
  const inner = childrenOf(expression).find(({ range }) => contains(range, place));
  return inner ? innermost(inner, place) : expression;
}

/** Many settings that the same workspaces lack are one mistake. A few are told one by one. */
export function foldWorkspaceSettings(diagnostics: readonly WalkDiagnostic[]): WalkDiagnostic[] {
  const groups = groupBy(diagnostics, (each) =>
    each.lacksWorkspaceSetting ? JSON.stringify(each.variableSets ?? []) : '',
  );
  return [...groups].flatMap(([key, reads]) => {
    const names = new Set(key === '' ? [] : reads.map(({ subject }) => textOf(subject)));
    const first = reads.find(isError) ?? reads[0];
    if (!first || names.size <= MOST_SEPARATE_SETTINGS) return reads;
    const message = `This fails too, as one of ${reads.length}`;
    const others = reads.filter((each) => each !== first).slice(0, MOST_OTHERS_SHOWN);
    return {
      ...first,
      detail: `${first.detail} What the workspace selects lacks many more attributes, so check the workspace's name first.`,
      related: [...others.map(({ subject }) => ({ message, range: subject })), ...(first.related ?? [])],
      occurrences: reads.flatMap(({ occurrences = [] }) => occurrences),
    };
  });
}
