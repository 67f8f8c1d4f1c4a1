import type { WalkDiagnostic } from '../evaluate/index.js';

/** What has turned up in one run so far. */
export class RunNotes {
  readonly errors: WalkDiagnostic[] = [];
  /** Mistakes in the blocks that the whole file shares. The run is skipped for them. */
  readonly fileErrors: WalkDiagnostic[] = [];
  /** Why we cannot tell how the real tool would do. Each is a sentence or two for the user, the most telling first. */
  readonly doubts: string[] = [];

  isClean(): boolean {
    return this.errors.length + this.fileErrors.length + this.doubts.length === 0;
  }
}
