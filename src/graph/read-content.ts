import { codeIs, contains, type Diagnostics } from '../diagnostics/index.js';
import { readBody, type Body, type BodySchema, type Content } from '../hcl/index.js';
import { passedOver } from './messages.js';

/** In a body that is merged from two blocks, the reference tools pass over what the schema does not name. */
export function readContent(body: Body, schema: BodySchema, diagnostics: Diagnostics): Content {
  // An escaping block lies inside the body that it adds to, and excuses nothing.
  if (body.kind !== 'overridden' || contains(body.base.range, body.override.range)) {
    return readBody(body, schema, diagnostics);
  }
  const problems: Diagnostics = [];
  const content = readBody(body, schema, problems);
  diagnostics.push(...problems.map((problem) => (codeIs(problem.code, 'notInSchema') ? passedOver(problem) : problem)));
  return content;
}
