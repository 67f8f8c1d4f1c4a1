import type { InstanceDraft } from '../changes/index.js';
import { stateAddress, withLocalPath, workspaceAddress, type PublishedState } from '../deployments/index.js';
import type { Inputs } from '../evaluate/index.js';
import { applySteps } from '../hcl/index.js';
import { absolutePath } from '../host/index.js';
import { factsOfType } from '../providers/index.js';
import { deepMarks, isMapping, objectValue, UNKNOWN, withMarks, type Value } from '../values/index.js';

/** Stands for a setting that is not known. No address holds it. */
const NOT_KNOWN = '\0';

/** Gives a state that a root of this repository writes exactly that root's outputs. Their values stay unknown. */
export function withUpstreamOutputs(
  directory: string,
  upstream: readonly PublishedState[],
  matched: Set<PublishedState>,
): Inputs['completeData'] {
  const byAddress = new Map(upstream.map((state) => [state.address, state]));
  return (draft, value) => {
    const { type, header: range } = draft.resource;
    const attributes = factsOfType(type).outputsIn;
    const address = attributes && addressOf(draft);
    const state = address && byAddress.get(withLocalPath(address, (path) => absolutePath(directory, path)));
    const defaults = settingAt(draft.config, ['defaults']);
    if (!attributes || !state || !isMapping(value) || (defaults && !isMapping(defaults))) return value;
    matched.add(state);
    const entries = new Map(value.entries);
    for (const attribute of attributes) {
      const whole = entries.get(attribute) ?? UNKNOWN;
      const names = [...state.outputs, ...(defaults?.entries.keys() ?? [])];
      const parts = names.map((name) => [name, applySteps(whole, [{ kind: 'attribute', name, range }], [])] as const);
      if (whole.kind === 'unknown') entries.set(attribute, withMarks(objectValue(new Map(parts)), whole.marks));
    }
    return withMarks(objectValue(entries), value.marks);
  };
}

function addressOf({ resource, config }: InstanceDraft): string | undefined {
  const textAt = (...path: string[]): string | undefined => {
    const value = settingAt(config, path);
    return value && (value.kind === 'string' && !deepMarks(value) ? value.value : NOT_KNOWN);
  };
  if (factsOfType(resource.type).namesWorkspace) return workspaceAddress(textAt);
  return stateAddress(textAt('backend') ?? '', (name) => textAt('config', ...name.split('.')));
}

/** Undefined when it is not set. */
function settingAt(value: Value | undefined, [name, ...rest]: readonly string[]): Value | undefined {
  if (value === undefined || value.kind === 'null') return undefined;
  if (name === undefined) return value;
  return isMapping(value) ? settingAt(value.entries.get(name), rest) : UNKNOWN;
}
