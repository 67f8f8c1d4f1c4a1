// Just enough of the shell's syntax to find the commands in a `run` step. Nothing is run, and control flow is not followed.

const COMMENT = /#[^\n]*/;
const SEPARATOR = /[;&|\n()]/;
const REDIRECTION = /\d*[<>]+&?[ \t]*[^\s;&|]*/;
const WORD = /(?:\$\([^)]*\)?|"(?:\\.|[^"\\])*"?|'[^']*'?|\\.|[^\s"';&|<>()])+/;
const TOKEN = new RegExp(`${COMMENT.source}|(${SEPARATOR.source})|${REDIRECTION.source}|(${WORD.source})`, 'gs');
const QUOTED_OR_PLAIN = /'([^']*)'?|"((?:\\.|[^"\\])*)"?|((?:\\.|[^"'\\])+)/gs;
const VARIABLE = /\$(?:\{(\w+)\}|(\w+))/g;
/** These lead up to a command, and are not its program. */
const PRELUDE = /^(?:if|then|else|elif|do|time|exec|env|!|\{)$/;

/** The words of each command in a script, with their quotes taken off and the known variables filled in. */
export function commandsIn(script: string, environment: ReadonlyMap<string, string>): string[][] {
  const commands: string[][] = [[]];
  for (const [, separator, word] of script.replace(/\\\r?\n/g, ' ').matchAll(TOKEN)) {
    const command = commands.at(-1) ?? [];
    if (separator !== undefined) commands.push([]);
    else if (word !== undefined && (command.length > 0 || !PRELUDE.test(word))) {
      command.push(unquoted(word, environment));
    }
  }
  return commands.filter((words) => words.length > 0);
}

function unquoted(word: string, environment: ReadonlyMap<string, string>): string {
  return word.replace(
    QUOTED_OR_PLAIN,
    (_, literal?: string, quoted?: string, plain = '') =>
      literal ?? expanded(quoted?.replace(/\\(["\\])/g, '$1') ?? String(plain).replace(/\\(.)/gs, '$1'), environment),
  );
}

/** A variable that we do not know stays as it is written. */
export function expanded(text: string, environment: ReadonlyMap<string, string>): string {
  return text.replace(
    VARIABLE,
    (whole, braced?: string, bare?: string) => environment.get(braced ?? bare ?? '') ?? whole,
  );
}

/** Whether a word still holds something that only the shell can fill in. */
export function isUnexpanded(word: string): boolean {
  return /[$`]/.test(word);
}
