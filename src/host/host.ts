import { ConfinedDisk } from './disk.js';
import type { Environment } from './environment.js';
import { Git } from './git.js';

/** All that a run may read of the machine: files, git and the environment. It is made once, and passed in. */
export class Host {
  readonly environment: Environment;

  constructor(environment: Environment) {
    this.environment = environment;
  }

  /** The disk as far as it lies in these folders. */
  filesIn(...areas: readonly string[]): ConfinedDisk {
    return new ConfinedDisk(areas);
  }

  /** The work tree that holds `directory`, if there is one. */
  gitAt(directory: string): Git | undefined {
    return Git.open(directory, this.environment);
  }
}
