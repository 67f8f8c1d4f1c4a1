import type { Resource } from '../../config/index.js';
import type { ResourceSchemas } from '../../graph/index.js';
import type { Step } from '../../hcl/index.js';
import type { AttributeSchema, BlockSchema } from '../../providers/index.js';
import { namingProvider } from '../messages/providers.js';
import { redundantIgnore } from '../messages/schema-paths.js';
import { checkSchemaPath } from '../references/schema-path.js';
import type { Frame } from '../scope/frame.js';

/** Each path must exist in the schema, and lead to something that a configuration can set. */
export function checkIgnoreChanges(
  frame: Frame,
  resource: Resource,
  { provider, layout: { schema } }: ResourceSchemas,
): void {
  if (!schema || resource.ignoreChanges === 'all') return;
  for (const traversal of resource.ignoreChanges) {
    const steps: Step[] = [{ kind: 'attribute', name: traversal.root, range: traversal.rootRange }, ...traversal.steps];
    const problems = checkSchemaPath(schema, steps, resource.type, frame.walk.dialect);
    for (const problem of problems) frame.report(namingProvider(problem, provider));
    const attribute = problems.length === 0 ? attributeAt(schema, steps) : undefined;
    if (attribute?.computed && !attribute.optional) frame.report(redundantIgnore(traversal.range, resource.typeRange));
  }
}

function attributeAt(schema: BlockSchema, steps: readonly Step[]): AttributeSchema | undefined {
  let block: BlockSchema | undefined = schema;
  let attribute: AttributeSchema | undefined;
  for (const step of steps) {
    if (step.kind === 'index') continue;
    attribute = block?.attributes.get(step.name);
    block = attribute ? attribute.nested?.block : block?.blocks.get(step.name)?.block;
  }
  return attribute;
}
