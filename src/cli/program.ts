import { Command, CommanderError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import type * as Commands from '../commands/index.js';
import { GRAPH_FORMATS, LISTING_FORMATS, type GraphFormat, type ListingFormat } from '../commands/index.js';
import { listOf } from '../diagnostics/index.js';
import { UsageError } from '../options/index.js';
import { loggable } from '../report/index.js';
import type * as Printing from './commands.js';
import {
  CHANGE_FLAGS,
  CHECKING_FLAGS,
  DEPENDENCY_FLAGS,
  flagsNamed,
  POLICIES_FLAG,
  READING_FLAGS,
  TEST_FLAGS,
  withDoubleDashes,
  type Flags,
  type ReportFormat,
} from './flags.js';
import { EXIT, type Invocation } from './invocation.js';
import type { Terminal } from './terminal.js';

interface CommandDefinition<Format> {
  /** The name and the arguments. */
  readonly usage: string;
  readonly description: string;
  readonly flags: readonly Option[];
  readonly run: (invocation: Invocation<Format>) => Promise<number>;
}

// A short run spends most of its time on loading code. So `fmt` loads none of the engine, and `validate` no other command.
const printing = (): Promise<typeof Printing> => import('./commands.js');
const others = (): Promise<typeof Commands> => import('../commands/index.js');
const printReport: typeof Printing.printReport = async (...args) => (await printing()).printReport(...args);
const printGenerated: typeof Printing.printGenerated = async (...args) => (await printing()).printGenerated(...args);

const VALIDATE: CommandDefinition<ReportFormat> = {
  usage: 'validate [path...]',
  description: 'check each path as a root module',
  flags: [...CHECKING_FLAGS, POLICIES_FLAG, ...CHANGE_FLAGS, ...DEPENDENCY_FLAGS],
  run: async (invocation) => (await printing()).printValidation(invocation),
};

const TEST: CommandDefinition<ReportFormat> = {
  usage: 'test [path...]',
  description: "run each path's test files as terraform test does, with nothing real created",
  flags: [
    ...TEST_FLAGS,
    POLICIES_FLAG,
    ...flagsNamed('test-directory', 'recursive', 'exclude', 'changed-since', 'shard', 'jobs', 'format', 'json'),
    ...flagsNamed('config', 'offline', 'allow-provider', 'no-shipped-schemas', 'cache-dir'),
  ],
  run: async (invocation) => (await import('./test.js')).printTests(invocation),
};

const PLAN: CommandDefinition<ReportFormat> = {
  usage: 'plan [path...]',
  description: "validate, and write each deployment's plan as terraform show -json does",
  flags: [
    new Option('--out <folder>', 'where the plans go, one file for each deployment').makeOptionMandatory(),
    ...CHECKING_FLAGS.filter((flag) => flag.name() !== 'no-plan-checks'),
    ...flagsNamed('compare', 'changed-since', 'baseline'),
    ...DEPENDENCY_FLAGS,
  ],
  run: async (invocation) => (await import('./plan.js')).printPlans(invocation),
};

const DRIFT: CommandDefinition<ReportFormat> = {
  usage: 'drift [path...]',
  description: 'check again with the newest providers and modules, and say what moved',
  flags: [
    new Option('--plan <file>', 'the output of "terraform show -json PLAN", for changes made outside Terraform'),
    ...CHECKING_FLAGS,
    ...DEPENDENCY_FLAGS,
  ],
  run: async (invocation) => printReport((await others()).drift, invocation),
};

const GRAPH: CommandDefinition<GraphFormat> = {
  usage: 'graph [path]',
  description: "print a root's dependency graph",
  flags: [
    new Option('--format <format>', 'the language to draw in').choices(GRAPH_FORMATS).default('dot'),
    ...DEPENDENCY_FLAGS,
  ],
  run: (invocation) =>
    printGenerated(async (options) => (await others()).drawGraph(options, invocation.flags.format), invocation),
};

const TFVARS: CommandDefinition<string> = {
  usage: 'tfvars [path]',
  description: "print a variable file to fill in, from a root's variables and defaults",
  flags: [],
  run: async (invocation) => printGenerated((await others()).writeVariableFile, invocation),
};

const DEPLOYMENTS: CommandDefinition<ListingFormat> = {
  usage: 'deployments [path...]',
  description: 'list what validate would check, and why; with no path, of every root below this folder',
  flags: [
    ...flagsNamed('recursive', 'exclude', 'config', 'var-file', 'workspace', 'shard', 'changed-since', 'json'),
    new Option('--format <format>', 'how to print the list').choices(LISTING_FORMATS).default('text'),
  ],
  run: (invocation) =>
    printGenerated(async (options) => {
      const { text, report } = await (await others()).listDeployments(options, invocation.flags.format);
      return { text: invocation.flags.format === 'json' ? text : loggable(text), report };
    }, invocation),
};

const INIT: CommandDefinition<string> = {
  usage: 'init [path...]',
  description: 'write .tfwalk.hcl with the deployments that were guessed, for you to correct',
  flags: flagsNamed('exclude'),
  run: async (invocation) => printGenerated((await others()).init, invocation),
};

const FMT: CommandDefinition<string> = {
  usage: 'fmt [path...]',
  description: 'format configuration, variable and test files as terraform fmt does',
  flags: [
    new Option('-r, --recursive', 'also format the folders below each path'),
    new Option('--check', 'change no file, and fail if one is not formatted'),
    new Option('--diff', 'show the changes'),
  ],
  run: async (invocation) => (await import('./fmt.js')).printFormatted(invocation),
};

/** Runs one command line and gives its exit code. It never throws. */
export async function runCommandLine(args: readonly string[], terminal: Terminal): Promise<number> {
  let exitCode: number = EXIT.passed;
  const program = explainingMistakes(createProgram(terminal), terminal);
  const add = <Format>({ usage, description, flags, run }: CommandDefinition<Format>): void => {
    const command = explainingMistakes(program.command(usage).description(description), terminal);
    for (const flag of [...flags, ...READING_FLAGS]) command.addOption(flag);
    command.action(async () => {
      exitCode = await run({ paths: command.args, flags: command.optsWithGlobals<Flags<Format>>(), terminal });
    });
  };
  add(VALIDATE);
  add(PLAN);
  add(TEST);
  add(DEPLOYMENTS);
  add(INIT);
  add(FMT);
  add(DRIFT);
  add(GRAPH);
  add(TFVARS);
  try {
    await program.parseAsync(withDoubleDashes(args), { from: 'user' });
    return exitCode;
  } catch (failure) {
    return reportFailure(failure, terminal);
  }
}

function createProgram({ stdout, stderr }: Terminal): Command {
  return new Command('tfwalk')
    .description(manifest.description)
    .version(manifest.version, '-v, --version', 'print the version of tfwalk')
    .option('--chdir <folder>', 'run as if started in this folder')
    .configureOutput({
      writeOut: (text) => stdout.write(text),
      writeErr: (text) => stderr.write(text),
      outputError: (message) => stderr.write(loggable(message)),
    });
}

/** Makes commander throw where it would exit. After an unknown flag or command, it first lists those that are allowed. */
function explainingMistakes(command: Command, { stderr }: Terminal): Command {
  return command.exitOverride((failure) => {
    const flags = command.options.flatMap(({ long }) => long ?? []);
    const names = command.commands.map((each) => each.name());
    if (failure.code === 'commander.unknownOption') stderr.write(`The flags are ${listOf(flags)}.\n`);
    if (failure.code === 'commander.unknownCommand') stderr.write(`The commands are ${listOf(names)}.\n`);
    throw failure;
  });
}

function reportFailure(failure: unknown, { stderr }: Terminal): number {
  // Commander has printed its own message. It ends `--help` and `--version` this way too.
  if (failure instanceof CommanderError) return failure.exitCode === 0 ? EXIT.passed : EXIT.couldNotCheck;
  const message = failure instanceof UsageError ? failure.message : `tfwalk could not finish. ${String(failure)}`;
  stderr.write(`error: ${loggable(message)}\n`);
  return EXIT.couldNotCheck;
}
