import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { marked, type MarkedToken } from 'marked';

/** Named from the top of the repository, where npm starts its scripts. */
export function allPages(): string[] {
  return execFileSync('git', ['ls-files', '--cached', '--others', '--exclude-standard', '*.md', ':(exclude)__tests__'])
    .toString()
    .split('\n')
    .filter((path) => existsSync(path));
}

/** Every element of a page in reading order, nested ones included. */
export function tokensOf(page: string): MarkedToken[] {
  const tokens: MarkedToken[] = [];
  void marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => void tokens.push(token as MarkedToken));
  return tokens;
}
