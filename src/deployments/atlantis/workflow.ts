import { textOf, type Range } from '../../diagnostics/index.js';
import type { WrittenText } from '../declared-files.js';
import { placeOf, type GivenValue } from '../model.js';
import type { PlacedYaml } from './document.js';
import { commandsIn, expanded, isUnexpanded } from './shell.js';

/** What a workflow passes to `plan`. */
export interface PlanArguments {
  readonly files: readonly WrittenText[];
  readonly values: readonly GivenValue[];
  /** Atlantis's own step runs it, and adds `env/WORKSPACE.tfvars` if that is there. */
  readonly isBuiltIn: boolean;
  /** Other commands or variables come into it, and may give more values. */
  readonly runsScripts: boolean;
  /** The one that a script selects, in place of the project's. */
  readonly workspace?: string | undefined;
}

export const DEFAULT_PLAN: PlanArguments = { files: [], values: [], isBuiltIn: true, runsScripts: false };

/** Also with a version after it, or as the variable in which Atlantis names it. */
const TOOL = /(?:^|\/)(?:terraform|tofu|\$\{?ATLANTIS_TERRAFORM_DISTRIBUTION)[^/]*$/;
const FLAG = /^--?(var-file|var)(?:=(.*))?$/s;
const GIVES_VALUES = /^TF_(?:VAR_|CLI_ARGS)/;
/** These flags take the next word, which thus is no flag itself. */
const TAKES_OPERAND = /^--?(?:var|var-file|out|target|replace|lock-timeout|parallelism)$/;
/** What people add in a comment to one run is no part of the configuration. */
const FROM_COMMENT = /COMMENT_ARGS/;

/** Undefined when the steps do not show which files `plan` gets. `environment` is what Atlantis gives every step. */
export function planArgumentsOf(
  workflow: unknown,
  yaml: PlacedYaml,
  environment: Map<string, string>,
): PlanArguments | undefined {
  const steps = yaml.items(yaml.get(yaml.get(workflow, 'plan'), 'steps'));
  if (steps === undefined) return DEFAULT_PLAN;
  let runsScripts = false;
  let workspace: string | undefined;
  for (const step of steps) {
    const plan = yaml.get(step, 'plan');
    if (plan !== undefined || yaml.text(step)?.text === 'plan') {
      const given = (yaml.items(yaml.get(plan, 'extra_args')) ?? []).flatMap((item) => yaml.text(item) ?? []);
      return argumentsIn(
        given.flatMap((each) => wordsOfArgument(each, environment)),
        { isBuiltIn: true, runsScripts },
      );
    }
    const run = yaml.get(step, 'run');
    const script = yaml.text(run) ?? yaml.text(yaml.get(run, 'command'));
    const commands = script ? commandsIn(script.text, environment) : [];
    const plans = commands.filter((words) => operandsOf(words, 'plan'));
    const [command] = plans;
    const earlier = commands.slice(0, command && commands.indexOf(command));
    for (const words of earlier) workspace = selectedBy(words) ?? workspace;
    runsScripts ||= earlier.length > 0 || yaml.get(step, 'multienv') !== undefined;
    if (script && command) {
      // With several, the script chooses. In another folder, it plans another root than the project's.
      const isElsewhere =
        earlier.some(([program]) => program === 'cd') || command.some((word) => word.startsWith('-chdir'));
      if (plans.length > 1 || isElsewhere) return undefined;
      const words = (operandsOf(command, 'plan') ?? []).map((text) => ({ text, range: script.range }));
      return argumentsIn(words, {
        isBuiltIn: false,
        runsScripts: runsScripts || !TOOL.test(command[0] ?? ''),
        workspace: environment.get('TF_WORKSPACE') ?? workspace,
      });
    }
    const [name, value] = ['name', 'value'].map((key) => yaml.text(yaml.get(yaml.get(step, 'env'), key))?.text);
    if (name === undefined) continue;
    environment.set(name, value ?? `$${name}`);
    runsScripts ||= GIVES_VALUES.test(name);
  }
  return undefined;
}

/** What follows a subcommand of Terraform or OpenTofu, if the words run that. */
function operandsOf(words: readonly string[], subcommand: string): string[] | undefined {
  const tool = ['echo', 'printf'].includes(words[0] ?? '') ? -1 : words.findIndex((word) => TOOL.test(word));
  const at = words.findIndex((word, index) => index > tool && !word.startsWith('-'));
  return tool >= 0 && words[at] === subcommand ? words.slice(at + 1) : undefined;
}

function selectedBy(words: readonly string[]): string | undefined {
  const [action, name] = operandsOf(words, 'workspace')?.filter((word) => !word.startsWith('-')) ?? [];
  return action === 'select' || action === 'new' ? name : undefined;
}

/**
 * Atlantis passes each of `extra_args` on as it is, while its older releases gave them to a shell. An argument that
 * starts with a flag or a quote and has spaces or quotes in it works only in a shell, and is read so.
 */
function wordsOfArgument({ text, range }: WrittenText, environment: ReadonlyMap<string, string>): WrittenText[] {
  const needsShell = /^(?:["']|-[\w-]+(?:\s|=["']))/.test(text);
  const words = needsShell ? commandsIn(text, environment).flat() : [expanded(text, environment)];
  // In any other, a shell would have dropped the quotes, so there are two ways to read it.
  return words.map((word) => ({ text: needsShell ? word : word.replace(/["'].*/s, '$'), range }));
}

function argumentsIn(
  words: readonly WrittenText[],
  how: Omit<PlanArguments, 'files' | 'values'>,
): PlanArguments | undefined {
  const mayBeFlags = ({ text }: WrittenText, at: number): boolean =>
    /^[$`]/.test(text) && !FROM_COMMENT.test(text) && !TAKES_OPERAND.test(words[at - 1]?.text ?? '');
  const flags = flagsIn(words);
  if (!flags || isUnexpanded(how.workspace ?? '')) return undefined;
  return { ...flags, ...how, runsScripts: how.runsScripts || words.some(mayBeFlags) };
}

function flagsIn(words: readonly WrittenText[]): Pick<PlanArguments, 'files' | 'values'> | undefined {
  const files: WrittenText[] = [];
  const values: GivenValue[] = [];
  for (const [at, word] of words.entries()) {
    const [, flag, inline] = FLAG.exec(word.text) ?? [];
    const { text, range } = inline === undefined ? (words[at + 1] ?? word) : { ...word, text: inline };
    if (flag === 'var-file') {
      if (isUnexpanded(text)) return undefined;
      files.push({ text, range });
    } else if (flag === 'var') {
      const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
      if (name === undefined) continue;
      const known = isUnexpanded(value) ? undefined : value;
      values.push({ name, text: known, isFlagText: true, ...placesOf(name, range) });
    }
  }
  return { files, values };
}

/** The name and the value get separate places, since only the value may have to be hidden. */
function placesOf(name: string, range: Range): Pick<GivenValue, 'namePlace' | 'valuePlace'> {
  const whole = placeOf(range);
  const at = textOf(range).indexOf(`${name}=`);
  if (at < 0) return { namePlace: whole, valuePlace: whole };
  const end = whole.start + at + name.length;
  return { namePlace: { ...whole, start: whole.start + at, end }, valuePlace: { ...whole, start: end + 1 } };
}
