import { evaluateConstant, parseFile } from '../../../hcl/index.js';
import { addressOfBackend, backendIn, type DeclaredBackend } from '../../contracts/backend.js';
import { publicStringOf, stringOf } from '../language/field.js';
import { generateBlocksOf, remoteStateOf, type Config } from '../language/layers.js';
import { membersOf } from '../language/members.js';

/** The backend of a unit's `remote_state`. One that a `generate` block writes is a part of its module. */
export function backendOfUnit({ layers, reading }: Config): DeclaredBackend | undefined {
  const state = remoteStateOf(layers);
  const type = stringOf(state?.get('backend'));
  if (!state || type === undefined) return undefined;
  const config = state.get('config');
  return {
    type,
    range: state.header,
    settingAt(name) {
      const field = name.split('.').reduce((outer, step) => membersOf(outer, reading).byName.get(step), config);
      if (field) return { value: field.value, range: field.expression.range };
      return config?.value.kind === 'unknown' ? { value: config.value, range: config.expression.range } : undefined;
    },
  };
}

/** The address of a unit's state, whichever way it is written. */
export function stateOfUnit(config: Config): string | undefined {
  const generated = (): DeclaredBackend | undefined => {
    const texts = generateBlocksOf(config.layers, config.reading).blocks.flatMap(
      (block) => publicStringOf(block.get('contents')) ?? [],
    );
    const files = texts
      .filter((text) => text.includes('backend'))
      .map((text) => parseFile('backend.tf', Buffer.from(text), []));
    return backendIn(files, (expression) => evaluateConstant(expression, []));
  };
  const backend = backendOfUnit(config) ?? generated();
  return backend && addressOfBackend(backend);
}
