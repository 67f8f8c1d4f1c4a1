// Makes Node's modules behave as on Windows, over the real disk and the real git: a path has a drive and backslashes,
// and a folder has several spellings. As on GitHub's runners, the temporary folder goes by a short name, which only
// `realpath.native` spells out. The working directory has its drive in lower case, as some shells and editors give it.
import type * as childProcess from 'node:child_process';
import type * as fs from 'node:fs';
import type * as os from 'node:os';
import type * as path from 'node:path';

const DRIVE = /^d:(?=[\\/])/i;
const SHORT_NAME = 'd:\\TEMPOR~1';
const WORKING_DIRECTORY = 'd:\\';
/** These take two paths. */
const OF_TWO = /^(?:rename|symlink|link|copyFile|cp)(?:Sync)?$/;

/** Where a Windows path lies on this machine. Anything else is left as it is. */
function onDisk<Argument>(argument: Argument): Argument | string {
  if (typeof argument !== 'string' || !DRIVE.test(argument)) return argument;
  const temporary = process.env.TMPDIR ?? '/tmp';
  return argument.replace(DRIVE, '').replaceAll('\\', '/').replace('/TEMPOR~1', temporary);
}

function onDrive(absolute: string): string {
  return `D:${absolute.replaceAll('/', '\\')}`;
}

function withDefault<Module>(module: Module): Module & { default: Module } {
  return { ...module, default: module };
}

export function windowsPath({ win32 }: typeof path) {
  const resolve = (...parts: string[]) => win32.resolve(WORKING_DIRECTORY, ...parts);
  return withDefault({
    ...win32,
    resolve,
    relative: (from: string, to: string) => win32.relative(resolve(from), resolve(to)),
  });
}

export function windowsOs(real: typeof os) {
  return withDefault({ ...real, tmpdir: () => SHORT_NAME });
}

export function windowsFs(real: typeof fs) {
  const translated = Object.entries(real).map(([name, member]) => {
    if (typeof member !== 'function' || !/^[a-z]/.test(name)) return [name, member];
    const paths = OF_TWO.test(name) ? 2 : 1;
    const call = member as (...args: unknown[]) => unknown;
    return [name, (...args: unknown[]) => call(...args.map((each, at) => (at < paths ? onDisk(each) : each)))];
  });
  return withDefault({
    ...Object.fromEntries(translated),
    mkdtempSync: (prefix: string) => prefix + real.mkdtempSync(onDisk(prefix)).slice(onDisk(prefix).length),
    realpathSync: Object.assign((target: string) => target, {
      native: (target: string) => onDrive(real.realpathSync.native(onDisk(target))),
    }),
  });
}

export function windowsChildProcess(real: typeof childProcess) {
  type Options = childProcess.SpawnSyncOptions & { input?: string };
  const translate = (args: string[], { cwd, env = process.env, ...options }: Options) =>
    [
      args.map(onDisk),
      {
        ...options,
        cwd: onDisk(cwd),
        env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, onDisk(value)])),
      },
    ] as const;
  const starting =
    (start: (...args: never[]) => unknown) =>
    (program: string, args: string[], options: Options = {}, ...rest: unknown[]) =>
      start(...([program, ...translate(args, options), ...rest] as never[]));
  return withDefault({
    ...real,
    execFile: starting(real.execFile),
    execFileSync: starting(real.execFileSync),
    spawn: starting(real.spawn),
    // git answers a list of paths with some of them, spelt as they were given.
    spawnSync(program: string, args: string[], options: Options = {}) {
      const given = new Map(options.input?.split('\0').map((field) => [onDisk(field), field]));
      const input = options.input?.split('\0').map(onDisk).join('\0');
      const result = real.spawnSync(program, ...translate(args, { ...options, input }));
      if (![...given.values()].some((field) => DRIVE.test(field))) return result;
      const fields = result.stdout.toString().split('\0');
      return { ...result, stdout: Buffer.from(fields.map((field) => given.get(field) ?? field).join('\0')) };
    },
  });
}
