import type { SourceFiles } from '../../../config/index.js';
import type { Unchecked } from '../../../diagnostics/index.js';
import { Budget } from '../../../hcl/index.js';
import { UNKNOWN, type Value } from '../../../values/index.js';
import type { DocumentCache } from './document.js';
import type { Field } from './field.js';

/** What Terragrunt files may know of the world. */
export interface UnitSurroundings {
  readonly files: SourceFiles;
  readonly repositoryDirectory: string;
  readonly homeDirectory: string;
  /** Is told of each default of `get_env` that is used. False where the variable is to be unknown instead. */
  readonly takesDefault?: ((name: string, fallback: string) => boolean) | undefined;
  readonly documents: DocumentCache;
  /** A variable of the environment. In a privileged run there is no such function, since none may be known. */
  readonly variable: ((name: string) => string | undefined) | undefined;
  /** Whether git would ignore a path, so that it may be made before the unit runs. */
  isIgnored(path: string): boolean;
}

/** What all the files that one unit or stack reads have in common. */
export interface UnitReading extends UnitSurroundings {
  readonly unitDirectory: string;
  /** What a stack gives the unit. */
  readonly values: Value | undefined;
  /** It is written to be copied elsewhere by a stack, so nothing can be said of the files around it. */
  readonly isTemplate: boolean;
  /** The outputs of the unit in a folder, as an object. */
  outputsOf(directory: string): Value;
  /** Undefined when the folder holds no stack. */
  stackAt(directory: string): StackContents | undefined;
  readonly unchecked: Unchecked[];
  readonly budget: Budget;
  /** The argument in which a string or an object was first written, however far it was passed on since. */
  readonly writtenIn: WeakMap<Value, Field>;
  /** The members of an object that stands for a block, or for merged inputs. */
  readonly membersOf: WeakMap<Value, Members>;
}

/** What a dependency on a whole stack stands for. */
export interface StackContents {
  /** The folders of the units that it declares itself, by their names. */
  readonly units: Map<string, string>;
  /** Those, and the units of the stacks that it nests. */
  readonly directories: string[];
  /** False when it may declare more than we know. */
  isWhole: boolean;
}

export function startReading(
  surroundings: UnitSurroundings,
  unit: Pick<UnitReading, 'unitDirectory' | 'values' | 'isTemplate'> &
    Partial<Pick<UnitReading, 'outputsOf' | 'stackAt'>>,
): UnitReading {
  const fresh = { unchecked: [], budget: new Budget(), writtenIn: new WeakMap(), membersOf: new WeakMap() };
  return { ...surroundings, outputsOf: () => UNKNOWN, stackAt: () => undefined, ...unit, ...fresh };
}

/** The entries of an object, each at its own place. */
export interface Members {
  readonly byName: ReadonlyMap<string, Field>;
  /** There may be more, which we do not know. */
  readonly isOpen: boolean;
}
