import type { Comparison } from '../comparison/index.js';
import type { Configuration, Module } from '../config/index.js';
import type { Code, Diagnostic, Range, Severity, Stage, Topic } from '../diagnostics/index.js';
import type { ParsedFile } from '../hcl/index.js';
import type { Plan } from '../plan/index.js';

export interface OwnFile {
  readonly parsed: ParsedFile;
  /** False when the root does not use the file, so that nothing has looked for secrets in it. */
  readonly mayBeShown: boolean;
}

/** A part of a state's address that differs from the base's. */
export interface StateMove {
  /** `backend`, `workspace`, or the name of a backend's setting. */
  readonly what: string;
  /** As HCL. Undefined where it is not written, or may hold a password. */
  readonly before: string | undefined;
  readonly after: string | undefined;
  readonly sure: boolean;
  readonly range: Range;
}

/** Where a violation on an instance's argument lies. */
export type ViolationSite = Pick<Diagnostic, 'subject' | 'related' | 'instances'>;

/** What a provider's validators say against an argument once its random part is known. It holds no made-up text. */
export interface LateRefusal {
  readonly site: ViolationSite;
  /** `42 characters`. Undefined where it is secret, or the argument is no single text. */
  readonly length: string | undefined;
  /** The provider's words. Undefined where they may quote a secret. */
  readonly reason: string | undefined;
}

/** What a rule can read. */
export interface RuleInputs {
  /** A root as it is loaded, once for all its deployments. */
  readonly configuration: Configuration;
  /** The files that a root's authors keep. Each is read only when it is asked for. */
  readonly files: Iterable<OwnFile>;
  /** The plan of one deployment. */
  readonly plan: Plan;
  /** What the providers will say against that plan's arguments once their random parts are known. */
  readonly 'late-refusals': readonly LateRefusal[];
  /** What a change does to one deployment. */
  readonly comparison: Comparison;
  /** What a change does to the address of one deployment's state. */
  readonly 'state-address': {
    readonly move: StateMove | undefined;
    /** Another deployment that now writes the same state. */
    readonly sharing: { readonly other: string; readonly range: Range } | undefined;
  };
  /** A module that other repositories call, before a change and after it. */
  readonly interface: { readonly before: Module; readonly after: Module };
}

/** The checks that are off until `checks` names them. */
export const CHECK_NAMES = ['format', 'unused', 'tests'] as const;

export type CheckName = (typeof CHECK_NAMES)[number];

/** A diagnostic without the fields that its rule fills in. `severity` is for an exception to the rule's own. */
export type Violation = Omit<Diagnostic, 'code' | 'stage' | 'severity'> & {
  readonly severity?: Severity;
};

/** A code of the rule's own, with its entry in docs/reference/codes.md, or one that the engine raises too. */
type Naming =
  | { readonly code: string; readonly topic: Topic; readonly meaning: string }
  | { readonly code: Code; readonly topic?: never; readonly meaning?: never };

export type Rule<Reads extends keyof RuleInputs> = Naming & {
  readonly reads: Reads;
  readonly stage: Stage;
  readonly severity: Severity;
  readonly enabledBy?: CheckName;
  readonly check: (input: RuleInputs[Reads], report: (violation: Violation) => void) => void;
};

export type AnyRule = { [Reads in keyof RuleInputs]: Rule<Reads> }[keyof RuleInputs];

export function defineRule<Reads extends keyof RuleInputs>(rule: Rule<Reads>): Rule<Reads> {
  return rule;
}
