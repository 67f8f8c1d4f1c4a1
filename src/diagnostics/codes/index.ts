import { BLOCKS } from './blocks.js';
import { DEPENDENCIES } from './dependencies.js';
import { DEPLOYMENTS } from './deployments.js';
import { EXPRESSIONS } from './expressions.js';
import type { CodeFacts, CodeTable } from './facts.js';
import { FILES } from './files.js';
import { META_ARGUMENTS } from './meta-arguments.js';
import { POLICIES } from './policies.js';
import { PROVIDERS } from './providers.js';
import { REFERENCES } from './references.js';
import { RUN } from './run.js';
import { SETTINGS } from './settings.js';
import { STATE } from './state.js';
import { TERRAGRUNT } from './terragrunt.js';
import { VARIABLES } from './variables.js';

/**
 * The topics of the catalogue, with the codes that the engine raises as it works. A rule adds its own code to a topic.
 * Users write codes in `ignore`, so none may be renamed or removed.
 */
export const TOPICS = {
  'Files and syntax': FILES,
  'Blocks and arguments': BLOCKS,
  References: REFERENCES,
  'Expressions and functions': EXPRESSIONS,
  'Variables, outputs and conditions': VARIABLES,
  'Meta-arguments': META_ARGUMENTS,
  Providers: PROVIDERS,
  'Imports, moves and removals': STATE,
  'Settings and test files': SETTINGS,
  Deployments: DEPLOYMENTS,
  Terragrunt: TERRAGRUNT,
  'What apply rejects': {
    'duplicate-name': {
      meaning:
        'Two objects would have the same name or key where the cloud allows only one; make them differ, or declare the object once.',
    },
  },
  'What a change does': {
    'needs-approval': {
      meaning:
        'The gate holds the change; read what it names, and if that is meant, add the approval label to the pull request.',
      cannotBeIgnored: true,
    },
  },
  Policies: POLICIES,
  'Checks that are off by default': {},
  'Getting modules and providers': DEPENDENCIES,
  'Drift and faults': RUN,
} satisfies Record<string, CodeTable>;

export type Topic = keyof typeof TOPICS;

export type Code = { [Each in Topic]: keyof (typeof TOPICS)[Each] }[Topic];

/** The code of a rule. The brand keeps a misspelt `Code` from passing as one. */
export type RuleCode = string & { readonly brand: 'rule' };

const FACTS = new Map(Object.values<CodeTable>(TOPICS).flatMap((codes) => Object.entries(codes)));

export function codeIs(code: string, fact: Exclude<keyof CodeFacts, 'meaning'>): boolean {
  return FACTS.get(code)?.[fact] === true;
}
