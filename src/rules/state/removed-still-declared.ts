import type { ModuleNode, Target } from '../../config/index.js';
import { textOf, type Range } from '../../diagnostics/index.js';
import { moduleOfTarget } from '../../graph/index.js';
import { defineRule } from '../rule.js';
import { inModule } from './in-module.js';

/** A plan refuses a `removed` block for something that is still declared. */
export const removedStillDeclared = defineRule({
  code: 'conflicting-move',
  reads: 'plan',
  stage: 'plan',
  severity: 'error',
  check(plan, report) {
    for (const module of plan.modules) {
      for (const { from, header } of module.node.module.removals) {
        const subject = declarationOf(module.node, from);
        if (!subject) continue;
        report(
          inModule(module, 'removed', {
            summary: `Removed ${from.resource ? 'resource' : 'module'} still exists`,
            detail: `A removed block names ${textOf(from.range)}, but it is still declared. Delete one of the two.`,
            subject,
            related: [{ message: 'The removed block', range: header }],
          }),
        );
      }
    }
  },
});

function declarationOf(node: ModuleNode, target: Target): Range | undefined {
  const { modules, resource } = target;
  if (resource) return moduleOfTarget(node, target)?.module.resources.get(resource.address)?.header;
  const caller = moduleOfTarget(node, { ...target, modules: modules.slice(0, -1) });
  return caller?.module.calls.get(modules.at(-1)?.name ?? '')?.header;
}
