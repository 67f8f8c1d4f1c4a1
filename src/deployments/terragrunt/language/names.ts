import type { Diagnostics } from '../../../diagnostics/index.js';
import { applySteps, traversalText, type Step, type Traversal } from '../../../hcl/index.js';
import { isMapping, stringValue, UNKNOWN, type Value } from '../../../values/index.js';
import { isStackFile } from '../file-names.js';
import { dependencyInLocals, undeclaredName, unknownVariable } from '../messages.js';
import { componentsOf, directoryOfComponent } from './components.js';
import { sectionsIn, type UnitSection } from './document.js';
import type { EvaluatedFile } from './evaluated-file.js';
import { exposedDependency, exposedParts, localsOf, objectWith, wholeOf, type Parts } from './exposed.js';
import type { EvaluatedBlock } from './field.js';
import { namedBlocks, type Config, type Layer } from './layers.js';
import { UNKNOWN_TEXT } from './path-functions.js';

/** Where a reference is written. */
interface Referrer {
  readonly config: Config;
  readonly file: EvaluatedFile;
  readonly within: UnitSection;
}

type OnAbsent = (name: string, names: Iterable<string>, step: Step) => void;

/** What a reference in a Terragrunt file stands for. Only the part that it names is evaluated. */
export function resolveName(traversal: Traversal, referrer: Referrer, diagnostics: Diagnostics): Value {
  const { root, rootRange, steps } = traversal;
  const { config, file, within } = referrer;
  const { values } = config.reading;
  if (root === 'values' && values) return applySteps(values, steps, diagnostics);
  if ((root === 'each' || root === 'count') && sectionsIn(within, 'expansion').length > 0) return UNKNOWN;
  if (root === 'dependency' && within.type === 'locals') {
    diagnostics.push(dependencyInLocals(traversal.range));
    return UNKNOWN;
  }
  if (root === 'local' && steps.length === 0) return localsOf(file, config.reading);
  const parts = partsOf(root, referrer);
  const isTooEarly = within.type === 'include' && !isStackFile(file.path);
  if (!parts || isTooEarly) {
    diagnostics.push(unknownVariable(root, isTooEarly, rootRange));
    return UNKNOWN;
  }
  const isInDoubt = root === 'local' ? !file.document.isWhole : !config.isWhole || config.reading.isTemplate;
  const onAbsent: OnAbsent = (name, names, step) => {
    const owner = traversalText({ root, steps: steps.slice(0, steps.indexOf(step)) });
    if (!isInDoubt) diagnostics.push(undeclaredName(owner, name, names, step.range));
  };
  return follow(parts, steps, onAbsent, diagnostics);
}

function partsOf(root: string, { config, file, within }: Referrer): Parts | undefined {
  const { includes } = config;
  switch (root) {
    case 'local':
      return { names: () => file.locals.keys(), get: (name) => file.local(name)?.value };
    case 'dependency':
      return lazily(visibleBlocks('dependency', config.layers, file), (block) =>
        withOutputsAsParts(exposedDependency(block, config)),
      );
    case 'feature':
      return lazily(visibleBlocks('feature', withoutAutoinclude(config), file), (block) =>
        objectWith({ name: stringValue(block.name), value: block.get('default')?.value ?? UNKNOWN }),
      );
    case 'include': {
      const exposed = new Map(
        (file === config.own ? includes : []).filter(({ isExposed }) => isExposed).map((each) => [each.name, each]),
      );
      const bare = exposed.get('');
      return bare ? exposedParts(config, [bare]) : lazily(exposed, (include) => exposedParts(config, [include]));
    }
    case 'unit':
    case 'stack':
      return isStackFile(file.path) && within.type !== 'locals' ? componentPaths(root, config) : undefined;
    default:
      return undefined;
  }
}

/** `unit.NAME.path` and `stack.NAME.path`. */
function componentPaths(type: string, config: Config): Parts {
  const ofType = componentsOf(config).filter(({ section }) => section.type === type);
  return lazily(new Map(ofType.map((component) => [component.section.name, component])), (component) => {
    const directory = config.reading.isTemplate ? undefined : directoryOfComponent(component, config);
    return objectWith({ path: directory === undefined ? UNKNOWN_TEXT : stringValue(directory) });
  });
}

/** Feature flags are settled before an autoinclude is read. */
function withoutAutoinclude({ layers, autoinclude }: Config): Layer[] {
  return layers.filter((layer) => !autoinclude?.layers.includes(layer));
}

/** Those of the merged configuration, and those of an included file that is not merged into it. */
function visibleBlocks(
  type: string,
  layers: readonly Layer[],
  file: EvaluatedFile,
): ReadonlyMap<string, EvaluatedBlock> {
  return new Map([...namedBlocks([{ file, strategy: 'shallow' }], type), ...namedBlocks(layers, type)]);
}

/** So that a missing output gets a message of its own. Picking from a marked object has to keep its marks. */
function withOutputsAsParts(dependency: Value): Value | Parts {
  if (!isMapping(dependency)) return dependency;
  const outputs = dependency.entries.get('outputs');
  if (!outputs || !isMapping(outputs) || outputs.marks) return dependency;
  return lazily(dependency.entries, (entry) =>
    entry === outputs ? lazily(outputs.entries, (output) => output) : entry,
  );
}

function lazily<Item>(items: ReadonlyMap<string, Item>, expose: (item: Item) => Value | Parts): Parts {
  const get = (name: string): Value | Parts | undefined => {
    const item = items.get(name);
    return item === undefined ? undefined : expose(item);
  };
  return { names: () => items.keys(), get };
}

function follow(start: Parts, steps: readonly Step[], onAbsent: OnAbsent, diagnostics: Diagnostics): Value {
  const [step, ...rest] = steps;
  const name = step?.kind === 'attribute' ? step.name : step?.key.kind === 'string' ? step.key.value : undefined;
  if (!step || name === undefined) return applySteps(wholeOf(start), steps, diagnostics);
  const part = start.get(name);
  if (!part) onAbsent(name, start.names(), step);
  if (part && 'names' in part) return follow(part, rest, onAbsent, diagnostics);
  return applySteps(part ?? UNKNOWN, rest, diagnostics);
}
