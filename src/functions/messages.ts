import { error, quote, suggest, type Diagnostic } from '../diagnostics/index.js';
import { withoutNamespace, type Call } from '../hcl/index.js';
import type { FunctionContext } from './context.js';

const ONLY_AVAILABLE_IN = new Map([
  ['base64gunzip', 'OpenTofu'],
  ['cidrcontains', 'OpenTofu'],
  ['urldecode', 'OpenTofu'],
  ['convert', 'Terraform'],
  ['type', 'the console'],
]);

/** For a call of no built-in function. The dialect decides the title for a name with a namespace. */
export function unknownFunction(call: Call, names: Iterable<string>, dialect?: FunctionContext['dialect']): Diagnostic {
  const name = withoutNamespace(call.name);
  const home = ONLY_AVAILABLE_IN.get(name);
  const { hint, fix } = suggest(name, home === undefined ? names : [], call.nameRange);
  const detail = `There is no built-in function ${quote(name)}.${home === undefined ? hint : ` Only ${home} has it.`}`;
  if (dialect === 'terraform' && call.name.includes('::')) {
    return error('unknown-function', 'Unknown provider function', detail, call.range, { fix });
  }
  if (dialect === 'opentofu' && name === call.name && name.includes('::')) {
    const advice = 'A function is either built in, or called as provider::NAME::FUNCTION.';
    return error('unknown-function', 'Unknown function namespace', `${detail} ${advice}`, call.nameRange);
  }
  return error('unknown-function', 'Call to unknown function', detail, call.nameRange, { fix });
}
