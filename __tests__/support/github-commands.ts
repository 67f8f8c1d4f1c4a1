/** A line of a step's output that the runner obeys. */
export interface Command {
  readonly name: string;
  readonly properties: Readonly<Record<string, string>>;
  readonly message: string;
}

/** The runner skips leading white space before the new form, and finds the old form anywhere in a line. */
const NEW_FORM = /^\s*::([\w-]+)(?: (.*?))?::(.*)$/s;
const OLD_FORM = /##\[([\w-]+)(?: ([^\]]*))?\](.*)$/s;

function unescape(text: string): string {
  return text.replace(/%(0D|0A|3A|2C|25)/g, decodeURIComponent);
}

/** The commands that GitHub's runner would find in a log, leaving out what stands in a pause. */
export function commandsIn(log: string): Command[] {
  const commands: Command[] = [];
  let pausedUntil: string | undefined;
  for (const line of log.split(/\r\n?|\n/)) {
    const [, name, list = '', message = ''] = NEW_FORM.exec(line) ?? OLD_FORM.exec(line) ?? [];
    if (name === undefined) continue;
    if (pausedUntil !== undefined) pausedUntil = name === pausedUntil ? undefined : pausedUntil;
    else if (name === 'stop-commands') pausedUntil = message;
    else {
      const pairs = [...list.matchAll(/(\w+)=([^,]*)/g)].map(
        ([, key = '', value = '']) => [key, unescape(value)] as const,
      );
      commands.push({ name, properties: Object.fromEntries(pairs), message: unescape(message) });
    }
  }
  return commands.filter(({ name }) => name !== 'debug');
}
