import { textOf, type Range } from '../../diagnostics/index.js';
import type { WrittenText } from '../declared-files.js';
import { placeOf, type GivenValue } from '../model.js';
import type { YamlDocument } from './document.js';

/** What a workflow passes to `plan`. */
export interface PlanArguments {
  readonly files: readonly WrittenText[];
  readonly values: readonly GivenValue[];
  /** Atlantis's own step runs it, and adds `env/WORKSPACE.tfvars` if that is there. */
  readonly isBuiltIn: boolean;
  /** Other commands run first, and may write variable files. */
  readonly runsScripts: boolean;
}

export const DEFAULT_PLAN: PlanArguments = { files: [], values: [], isBuiltIn: true, runsScripts: false };

const PLAN_COMMAND = /^.*?\b(?:terraform|tofu)\S*\s+plan\b([^|;&>\n]*)/m;
const SHELL_WORD = /(?:[^\s"']|"[^"]*"|'[^']*')+/g;
const ENVIRONMENT_VARIABLE = /\$(?:\{(\w+)\}|(\w+))/g;
const FLAG = /^--?(var-file|var)(?:=(.*))?$/s;
const UNEXPANDED = /[$`]/;

/** Undefined when the steps do not show which files `plan` gets. `environment` is what Atlantis gives every step. */
export function planArgumentsOf(
  workflow: unknown,
  yaml: YamlDocument,
  environment: Map<string, string>,
): PlanArguments | undefined {
  const steps = yaml.items(yaml.get(yaml.get(workflow, 'plan'), 'steps'));
  if (steps === undefined) return DEFAULT_PLAN;
  let runsScripts = false;
  for (const step of steps) {
    const run = yaml.get(step, 'run');
    const script = yaml.text(run) ?? yaml.text(yaml.get(run, 'command'));
    const command = script && PLAN_COMMAND.exec(script.text.replace(/\\\r?\n/g, ' '));
    const plan = yaml.get(step, 'plan');
    if (command || plan !== undefined || yaml.text(step)?.text === 'plan') {
      const given = command
        ? [{ text: command[1] ?? '', range: script.range }]
        : (yaml.items(yaml.get(plan, 'extra_args')) ?? []).flatMap((item) => yaml.text(item) ?? []);
      const flags = flagsIn(given.flatMap((each) => shellWords(each, environment)));
      return flags && { ...flags, isBuiltIn: !command, runsScripts: runsScripts || (command?.index ?? 0) > 0 };
    }
    const name = yaml.text(yaml.get(yaml.get(step, 'env'), 'name'))?.text;
    const value = yaml.text(yaml.get(yaml.get(step, 'env'), 'value'))?.text;
    if (name !== undefined && value !== undefined) environment.set(name, value);
    runsScripts ||= script !== undefined || yaml.get(step, 'multienv') !== undefined || /^TF_/.test(name ?? '');
  }
  return undefined;
}

/** Atlantis joins the arguments and hands them to a shell. */
function shellWords({ text, range }: WrittenText, environment: ReadonlyMap<string, string>): WrittenText[] {
  const expanded = text.replace(
    ENVIRONMENT_VARIABLE,
    (whole, braced?: string, bare?: string) => environment.get(braced ?? bare ?? '') ?? whole,
  );
  return (expanded.match(SHELL_WORD) ?? []).map((word) => ({
    text: word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'),
    range,
  }));
}

function flagsIn(words: readonly WrittenText[]): Pick<PlanArguments, 'files' | 'values'> | undefined {
  const files: WrittenText[] = [];
  const values: GivenValue[] = [];
  for (const [at, word] of words.entries()) {
    const [, flag, inline] = FLAG.exec(word.text) ?? [];
    const { text, range } = inline === undefined ? (words[at + 1] ?? word) : { ...word, text: inline };
    if (flag === 'var-file') {
      if (UNEXPANDED.test(text)) return undefined;
      files.push({ text, range });
    } else if (flag === 'var') {
      const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
      if (name === undefined) continue;
      const known = UNEXPANDED.test(value) ? undefined : value;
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
