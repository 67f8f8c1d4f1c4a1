/** What is true of every diagnostic that has one code. */
export interface CodeFacts {
  /** For docs/reference/codes.md, in one sentence: what is wrong; what to do. */
  readonly meaning: string;
  /** As an error it says nothing of the configuration, only that a part of it could not be checked. */
  readonly incomplete?: true;
  /** As an error it keeps a provider or a module from being had, and hides whatever is wrong with its use. */
  readonly losesDependency?: true;
  /** As an error it ends a plan before any object is looked at, and leaves no sound guess at what was meant. */
  readonly stopsPlan?: true;
  /** Neither `ignore`, nor a comment, nor the baseline keeps it out of the verdict. */
  readonly cannotBeIgnored?: true;
  /** A provider may have written the title, and put values in it. */
  readonly titledByProvider?: true;
  /** The lock file no longer fits the constraints or the registry. */
  readonly aboutLockFile?: true;
  /** An argument may have been dropped from its block, such as a variable's `sensitive`. */
  readonly losesArgument?: true;
  /** As the language raises it, a release that is newer than we know may not. */
  readonly mayBeNewFeature?: true;
  /** With no base it warns of what an empty state would do. A comparison with a base takes its place. */
  readonly settledByBase?: true;
  /** A body holds something that its schema does not name. */
  readonly notInSchema?: true;
}

export type CodeTable = Readonly<Record<string, CodeFacts>>;
