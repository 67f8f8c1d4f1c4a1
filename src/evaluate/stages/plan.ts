import type { ChangePlanner } from '../../changes/index.js';
import { boolValue, defineFunction, types, unknownValue, untilApply } from '../../values/index.js';
import { createdBeforeDestroyed } from '../planning/creation-order.js';
import { planResource } from '../planning/plan-resource.js';
import { explainInPlan } from '../provenance/explain.js';
import { readPlannedModule } from '../references/module-value.js';
import { readPlannedResource } from '../references/resource-value.js';
import { absenceExcuser } from '../scope/absent-files.js';
import { expandInstances } from '../scope/expansion.js';
import type { WalkStage } from '../scope/frame.js';
import type { Walk } from '../scope/walk.js';
import { planCheck } from '../vertices/conditions.js';
import { checkMisspeltAttributes } from '../vertices/dropped-attributes.js';
import { planImport } from '../vertices/import.js';
import { planCall, visitArguments } from '../vertices/module-call.js';
import { planProvider } from '../vertices/provider.js';
import { planTrigger } from '../vertices/trigger.js';
import { visitValidation } from '../vertices/validation.js';
import { visitLocal, visitOutput } from '../vertices/values.js';
import { visitVariable } from '../vertices/variable.js';

/** Knows what the files tell, as `terraform plan` does. */
export function planStage({ graph, mode: { knowsTime, applies }, inputs }: Walk, planner: ChangePlanner): WalkStage {
  // A real plan knows its own time, and ours is as good a guess as any.
  const now = knowsTime ? new Date().toISOString().replace(/\.\d+Z$/, 'Z') : unknownValue(types.string);
  // A comparison applies a plan only to learn the state, and keeps what a plan would not know.
  const isRealApply = applies && inputs.harness !== undefined;
  const createdFirst = createdBeforeDestroyed(graph);
  const plantimestamp = defineFunction({ params: [], returns: types.string, call: () => now });
  return {
    name: 'plan',
    visitors: {
      variable: visitVariable,
      validation: visitValidation,
      'call-end': () => undefined,
      arguments: visitArguments,
      provider: planProvider,
      local: visitLocal,
      output: visitOutput,
      resource: (frame, vertex) => {
        planResource(frame, vertex, planner, createdFirst.has(vertex));
      },
      call: planCall,
      trigger: planTrigger,
      import: planImport,
      check: planCheck,
    },
    knowsVariables: true,
    evaluatesUncountedContent: true,
    stopsAtPreconditions: true,
    rejectsSelfReference: true,
    applying: boolValue(isRealApply),
    functions: new Map(['plantimestamp', 'core::plantimestamp'].map((name) => [name, plantimestamp])),
    expand: expandInstances,
    readResource: readPlannedResource,
    readModule: readPlannedModule,
    fromKnownOperands: isRealApply ? (result) => result : untilApply,
    excuseAbsence: absenceExcuser(graph),
    checkDroppedAttributes: checkMisspeltAttributes,
    explain: explainInPlan,
  };
}
