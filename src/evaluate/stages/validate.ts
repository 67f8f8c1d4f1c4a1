import { types, unknownValue } from '../../values/index.js';
import { withValues } from '../provenance/explain.js';
import { readUnplannedModule } from '../references/module-value.js';
import { unplannedValue } from '../references/resource-value.js';
import { excuseIgnored } from '../scope/absent-files.js';
import { checkRepetition } from '../scope/expansion.js';
import type { WalkStage } from '../scope/frame.js';
import { validateCheck } from '../vertices/conditions.js';
import { checkIgnoredAttributes } from '../vertices/dropped-attributes.js';
import { validateImport } from '../vertices/import.js';
import { validateCall, visitArguments } from '../vertices/module-call.js';
import { validateProvider } from '../vertices/provider.js';
import { validateResource } from '../vertices/resource.js';
import { validateTrigger } from '../vertices/trigger.js';
import { visitValidation } from '../vertices/validation.js';
import { visitLocal, visitOutput } from '../vertices/values.js';
import { visitVariable } from '../vertices/variable.js';
import type { SharedChecks } from './shared-checks.js';

/** Knows no variable and expands nothing, as `terraform validate` does. */
export function validateStage(shared: SharedChecks): WalkStage {
  return {
    name: 'validate',
    visitors: {
      variable: visitVariable,
      validation: visitValidation,
      'call-end': () => undefined,
      arguments: visitArguments,
      provider: validateProvider,
      local: shared.once(visitLocal),
      output: shared.once(visitOutput),
      resource: shared.once(validateResource),
      call: validateCall,
      trigger: validateTrigger,
      import: validateImport,
      check: validateCheck,
    },
    knowsVariables: false,
    evaluatesUncountedContent: false,
    stopsAtPreconditions: false,
    rejectsSelfReference: false,
    applying: unknownValue(types.bool),
    functions: new Map(),
    expand: checkRepetition,
    readResource: ({ walk }, vertex) => unplannedValue(walk, vertex),
    readModule: readUnplannedModule,
    fromKnownOperands: (result) => result,
    excuseAbsence: excuseIgnored,
    checkDroppedAttributes: checkIgnoredAttributes,
    explain: withValues,
  };
}
