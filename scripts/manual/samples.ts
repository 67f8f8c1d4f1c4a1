// Follows a page from top to bottom as its reader would: it saves the files that the page shows, runs the commands of each
// `console` block, and puts what they print below them. docs/internals/development.md describes the comments that steer it.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { marked, type MarkedToken } from 'marked';
import { pictureOf } from './picture.js';
import { Terminal } from './terminal.js';

const PROMPT = '$ ';

/** By path, the page with fresh samples, and each picture that it asks for. */
export async function renewSamples(page: string, scratch: string): Promise<Map<string, string>> {
  const terminal = new Terminal(scratch);
  const renewed = new Map<string, string>();
  let unread = readFileSync(page, 'utf8');
  let text = '';
  let file: string | undefined;
  for (const token of marked.lexer(unread) as MarkedToken[]) {
    if (token.type === 'html') {
      const [, instruction, path = ''] = /^<!-- (\w+): (\S+) -->/.exec(token.text) ?? [];
      if (instruction === 'repository') terminal.enterCopyOf(path);
      else if (instruction === 'file') file = path;
      else if (instruction === 'picture') renewed.set(join(dirname(page), path), pictureOf(await terminal.summary()));
      else if (instruction !== undefined) throw new Error(`${page}: there is no instruction "${instruction}".`);
    } else if (token.type === 'code' && file !== undefined) {
      if (token.lang === 'diff') terminal.edit(file, sideOf(token.text, '-'), sideOf(token.text, '+'));
      else terminal.save(file, `${token.text}\n`);
      file = undefined;
    } else if (token.type === 'code' && token.lang === 'console') {
      const commands = token.text.split('\n').filter((line) => line.startsWith(PROMPT));
      const at = unread.indexOf(`console\n${token.text}`) + 'console\n'.length;
      const transcript = commands.map((line) => `${line}\n${terminal.run(line.slice(PROMPT.length))}`).join('');
      text += unread.slice(0, at) + transcript.trimEnd();
      unread = unread.slice(at + token.text.length);
    }
  }
  return renewed.set(page, text + unread);
}

/** The text before a diff (`-`), or after it (`+`). */
function sideOf(diff: string, sign: '-' | '+'): string {
  return diff
    .split('\n')
    .filter((line) => !line.startsWith(sign === '-' ? '+' : '-'))
    .map((line) => `${line.slice(1)}\n`)
    .join('');
}
