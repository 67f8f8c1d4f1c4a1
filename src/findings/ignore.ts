import { codeIs, type Diagnostic, type Range, type SourceFile } from '../diagnostics/index.js';
import { leavesRunIncomplete } from './verdict.js';

const COMMENT = /^\s*(?:#|\/\/)/;
const DIRECTIVE = /^\s*(?:#|\/\/)\s*tfwalk:ignore\s+([\w-]+(?:\s*,\s*[\w-]+)*)/;

/** One code of a `# tfwalk:ignore a, b` comment. */
export interface IgnoreComment {
  readonly code: string;
  readonly range: Range;
  /** Names what it stands above, however that is laid out and whatever its value: the block, and the argument in it. */
  readonly target: string;
}

/** Whether the user has switched a diagnostic off. One that leaves the run incomplete cannot be switched off. */
export function isIgnored(diagnostic: Diagnostic, ignoredCodes: readonly string[]): boolean {
  if (leavesRunIncomplete(diagnostic) || codeIs(diagnostic.code, 'cannotBeIgnored')) return false;
  // A run that fails would otherwise pass for good, and hide the runs after it.
  if (diagnostic.stage === 'test') return false;
  return ignoredCodes.includes(diagnostic.code) || commentLineOf(diagnostic) !== undefined;
}

/** Of the comment lines directly above a diagnostic, the nearest that names its code. */
export function commentLineOf({ code, subject: { file, start } }: Diagnostic): number | undefined {
  for (let line = file.lineAt(start) - 1; line >= 1 && COMMENT.test(file.lineText(line)); line--) {
    if (codesOn(file, line).includes(code)) return line;
  }
  return undefined;
}

export function ignoreCommentsIn(file: SourceFile): IgnoreComment[] {
  if (!file.text.includes('tfwalk:ignore')) return [];
  const comments: IgnoreComment[] = [];
  const waiting: Omit<IgnoreComment, 'target'>[] = [];
  let header = '';
  for (let line = 1; line <= file.lineAt(file.text.length); line++) {
    const [text, start] = [file.lineText(line), file.lineStart(line)];
    const range = { file, start: start + text.length - text.trimStart().length, end: start + text.length };
    waiting.push(...codesOn(file, line).map((code) => ({ code, range })));
    if (COMMENT.test(text)) continue;
    const name = text.replace(/[={].*|[\s"]/g, '');
    if (/^\ufeff?\w/.test(text)) header = name;
    comments.push(...waiting.splice(0).map((comment) => ({ ...comment, target: `${header} ${name}` })));
  }
  return comments;
}

function codesOn(file: SourceFile, line: number): string[] {
  return DIRECTIVE.exec(file.lineText(line))?.[1]?.split(/\s*,\s*/) ?? [];
}
