import type { FileSystem } from '../host/index.js';
import type { Gap } from './gaps.js';

/** What the functions of one root know of the world. */
export interface FunctionContext {
  readonly dialect: 'terraform' | 'opentofu';
  /** What only later releases do. */
  readonly release?: { readonly searchesForNull: boolean; readonly mergesYamlLists: boolean };
  readonly files: FileSystem;
  /** The root's directory, which relative paths start from, also in a child module. */
  readonly baseDirectory: string;
  readonly homeDirectory: string;
  /** Told of a call whose result the reference tools know and we leave unknown. */
  onUnreadable(gap: Gap): void;
  /** Says why a file that is not there may yet be there when the plan runs. */
  excuseAbsence?(path: string): Gap | undefined;
}
