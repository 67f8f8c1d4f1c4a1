import type { Diagnostic, Range } from '../diagnostics/index.js';
import { leavesRunIncomplete } from './verdict.js';

const COMMENT = /^\s*(?:#|\/\/)/;
const DIRECTIVE = /^\s*(?:#|\/\/)\s*tfwalk:ignore\s+([\w-]+(?:\s*,\s*[\w-]+)*)/;

/** Whether the user has switched a diagnostic off. One that leaves the run incomplete cannot be switched off. */
export function isIgnored(diagnostic: Diagnostic, ignoredCodes: readonly string[]): boolean {
  if (leavesRunIncomplete(diagnostic)) return false;
  return ignoredCodes.includes(diagnostic.code) || codesIgnoredAbove(diagnostic.subject).includes(diagnostic.code);
}

/** The codes that `# tfwalk:ignore a, b` names in the comment lines directly above a place. */
function codesIgnoredAbove({ file, start }: Range): string[] {
  const codes: string[] = [];
  for (let line = file.lineAt(start) - 1; line >= 1 && COMMENT.test(file.lineText(line)); line--) {
    codes.push(...(DIRECTIVE.exec(file.lineText(line))?.[1]?.split(/\s*,\s*/) ?? []));
  }
  return codes;
}
