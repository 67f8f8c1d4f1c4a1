import { addressOfTarget, describeAddress, describeBlock } from '../../plan/index.js';
import { defineRule } from '../rule.js';

/** Only the provider of the new type can turn an object into one of that type, and few can. */
export const unsupportedMove = defineRule({
  code: 'unsupported-move',
  topic: 'Imports, moves and removals',
  meaning:
    'A `moved` block changes the type of an object, and the provider cannot do that; use a `removed` block and an `import` block instead.',
  reads: 'comparison',
  stage: 'change',
  severity: 'error',
  check({ changes, plan }, report) {
    for (const { refusedMove, address, type, stored, instance } of changes) {
      if (refusedMove === undefined || !stored?.certain || !instance) continue;
      const blocks = plan.modules.flatMap((module) =>
        module.node.module.moves.filter(
          ({ to }) => describeBlock([...module.address, ...addressOfTarget(to)]) === describeBlock(address),
        ),
      );
      report({
        summary: refusedMove,
        detail:
          `The provider cannot move an object from ${stored.type} to ${type}, so a plan fails. To keep the object, replace the move ` +
          'with a "removed" block that has destroy = false for the old address, and an "import" block for the new one.',
        subject: blocks[0]?.header ?? instance.resource.header,
        instances: [describeAddress(address)],
      });
    }
  },
});
