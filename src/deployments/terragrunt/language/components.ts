import { absolutePath } from '../../../host/index.js';
import { STACK_FOLDER } from '../file-names.js';
import { sectionsIn, type UnitSection } from './document.js';
import type { EvaluatedFile } from './evaluated-file.js';
import { flagOf, stringOf, type EvaluatedBlock } from './field.js';
import type { Config } from './layers.js';

/** A `unit` or `stack` block of a stack. */
export interface Component {
  readonly section: UnitSection;
  readonly file: EvaluatedFile;
}

/** The components of a stack, in order. One that an autoinclude adds replaces the one of its name. */
export function componentsOf({ layers, autoinclude }: Config): Component[] {
  const components = layers.flatMap(({ file }) =>
    [...sectionsIn(file.document, 'unit'), ...sectionsIn(file.document, 'stack')].map((section) => ({ section, file })),
  );
  const added = new Set(autoinclude?.own.document.sections.map(addressOf));
  return components.filter(({ section, file }) => file === autoinclude?.own || !added.has(addressOf(section)));
}

export function addressOf({ type, name }: UnitSection): string {
  return `${type}.${name}`;
}

/** Whether Terragrunt insists that a component's source is a unit or a stack itself, and not a folder that holds some. */
export function isValidated(block: EvaluatedBlock): boolean {
  return ['no_validation', 'no_dot_terragrunt_stack'].every((name) => flagOf(block.get(name), false) === false);
}

/** The folder that a component is generated into, if that is known. */
export function directoryOfComponent({ section, file }: Component, { directory }: Config): string | undefined {
  const block = file.settings(section);
  // The path names the unit in reports, where a private value may not show.
  const path = block.get('path')?.value.marks ? undefined : stringOf(block.get('path'));
  const isBeside = flagOf(block.get('no_dot_terragrunt_stack'), false);
  if (path === undefined || isBeside === undefined || sectionsIn(section, 'expansion').length > 0) return undefined;
  return absolutePath(directory, isBeside ? '.' : STACK_FOLDER, path);
}
