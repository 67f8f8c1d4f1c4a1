import type { Command } from '../support/github-commands.js';
import type { LoopbackGitHub } from '../support/github.js';
import type { Project } from '../support/project.js';

export const VALID = 'locals {\n  name = "x"\n}\n';
/** Line 5 has a misspelt name, with a fix. */
export const MISSPELT = `${VALID}output "name" {\n  value = local.nmae\n}\n`;

/** `count` lines of comments. */
export function filler(count: number, word = 'filler'): string {
  return Array.from({ length: count }, (_, index) => `# ${word} ${index}\n`).join('');
}

/** Outputs, one a line, that each refer to something undeclared. */
export function brokenOutputs(count: number, reference = (index: number): string => `var.missing_${index}`): string {
  return Array.from({ length: count }, (_, index) => `output "o${index}" { value = ${reference(index)} }\n`).join('');
}

/** Nothing more can be fetched, not even with the token. */
export function withoutCredentials(workspace: Project): void {
  workspace.git('remote', 'remove', 'origin');
}

export function annotatedPlaces(github: LoopbackGitHub): string[] {
  return github.state.annotations.map((it) => `${it.annotation_level} ${it.path}:${it.start_line}`);
}

export function commandPlaces(commands: readonly Command[]): string[] {
  return commands.map(({ name, properties: { file, line } }) =>
    file === undefined ? name : `${name} ${file}:${line}`,
  );
}

/** Commits the review's suggestions to the pull request, as a click on each would. */
export function applySuggestions({ origin, state }: LoopbackGitHub): void {
  const files: Record<string, string> = {};
  for (const { path, line, start_line: start = line, body } of state.reviewComments.toSorted(
    (a, b) => b.line - a.line,
  )) {
    const lines = (files[path] ?? `${origin.git('show', `topic:${path}`)}\n`).split('\n');
    const [, , text = ''] = /^(`{3,})suggestion\n(.*)\n\1$/ms.exec(body) ?? [];
    files[path] = lines.toSpliced(start - 1, line - start + 1, text).join('\n');
  }
  origin.propose(files);
}
