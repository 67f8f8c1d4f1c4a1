import { homedir } from 'node:os';

export type Environment = Readonly<Record<string, string | undefined>>;

const GO_NAMES = new Map([
  ['win32', 'windows'],
  ['sunos', 'solaris'],
  ['x64', 'amd64'],
  ['ia32', '386'],
]);

/** This machine as registries and mirrors name it: `linux_amd64`. */
export const PLATFORM = [process.platform, process.arch].map((name) => GO_NAMES.get(name) ?? name).join('_');

/** The first of the variables that is set. An empty one counts as unset, as workflows often leave them. */
export function setting(environment: Environment, ...names: string[]): string | undefined {
  return names.map((name) => environment[name]).find((value) => value !== undefined && value !== '');
}

export function homeDirectory(environment: Environment): string {
  return setting(environment, process.platform === 'win32' ? 'USERPROFILE' : 'HOME') ?? homedir();
}
