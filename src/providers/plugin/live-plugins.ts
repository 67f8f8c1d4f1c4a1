import { totalmem } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';

const MEGABYTE = 1024 * 1024;

/** Room for a dozen versions of aws. More would only keep idle ones alive. */
const MOST_MEMORY = 6000 * MEGABYTE;

/** What all plugins may take together: a third of the machine's memory, or of what its control group allows. */
export function pluginBudget(): number {
  return Math.min(totalmem() / 3, (process.constrainedMemory() || Infinity) / 3, MOST_MEMORY);
}

/** A walk pauses between its questions. Stopping its plugin in such a pause would have two plugins take turns. */
const IDLE_AFTER_MS = 400;
const LOOK_AGAIN_MS = 50;

export interface LivePlugin {
  readonly memory: number;
  /** When its last call ended, by `performance.now()`. Infinity while it has one. */
  readonly idleSince: number;
  /** Ends its process. The next call starts another. */
  rest(): Promise<void>;
}

/** An estimate of what a plugin takes while it runs, which follows the size of its program up to that of aws. */
export function memoryOf(programBytes: number, givesSchemas: boolean): number {
  return Math.min(16 * MEGABYTE + programBytes / 2, 450 * MEGABYTE) * (givesSchemas ? 1.5 : 1);
}

/** Bounds the memory of the running plugins. An LRU library will not do, as it would evict one that is at work. */
export class LivePlugins {
  readonly #mostMemory: number;
  readonly #live = new Set<LivePlugin>();

  constructor(mostMemory: number) {
    this.#mostMemory = mostMemory;
  }

  hasRoomFor(plugin: LivePlugin): boolean {
    const others = [...this.#live].filter((other) => other !== plugin);
    return others.length === 0 || others.reduce((sum, { memory }) => sum + memory, plugin.memory) <= this.#mostMemory;
  }

  /** Stops the plugins that have been idle longest until there is room, waiting for some to be idle if need be. */
  async admit(plugin: LivePlugin): Promise<void> {
    while (!this.hasRoomFor(plugin)) {
      const idle = [...this.#live].filter(({ idleSince }) => performance.now() - idleSince >= IDLE_AFTER_MS);
      const [oldest] = idle.sort((a, b) => a.idleSince - b.idleSince);
      await (oldest?.rest() ?? delay(LOOK_AGAIN_MS));
    }
    this.#live.add(plugin);
  }

  release(plugin: LivePlugin): void {
    this.#live.delete(plugin);
  }
}
