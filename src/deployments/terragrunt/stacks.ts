import { TERRAFORM } from '../../config/index.js';
import { limitExceeded, LIMITS, type Diagnostics, type Problems } from '../../diagnostics/index.js';
import { absolutePath } from '../../host/index.js';
import { UNKNOWN, type Value } from '../../values/index.js';
import { hasStackFile, STACK_FILE, STACK_FOLDER, unitFileIn, VALUES_FILE } from './file-names.js';
import { openConfig } from './language/config.js';
import { readDocument, refersTo, sectionsIn, type Section } from './language/document.js';
import { flagOf, stringOf, type EvaluatedBlock, type Field } from './language/field.js';
import { readConstants } from './language/file-functions.js';
import type { Config } from './language/layers.js';
import { startReading, type Surroundings } from './language/reading.js';
import { leftOut, notKnown, samePath } from './messages.js';
import { MountedFiles } from './mounted-files.js';
import { sourceOf, type Source } from './source.js';

/** A unit that a stack generates. */
export interface StackUnit {
  readonly directory: string;
  readonly block: EvaluatedBlock;
  /** Undefined when it is wrong or not known. */
  readonly source: Source | undefined;
  /** The stack that declares it. */
  readonly config: Config;
  /** An `autoinclude` block adds to it what we do not read. */
  readonly isAmended: boolean;
}

/** A `terragrunt.stack.hcl` with the stacks that it nests, as `terragrunt stack generate` would write them. */
export class Stack {
  readonly files: MountedFiles;
  readonly units: StackUnit[] = [];
  /** The folders that the components are copied from. */
  readonly sources: string[] = [];
  /** It reads `values` that nothing gives it, so it is there for other stacks to use. */
  readonly isTemplate: boolean;
  readonly #surroundings: Surroundings;
  readonly #configs: Config[] = [];
  readonly #taken = new Map<string, EvaluatedBlock>();

  constructor(directory: string, surroundings: Surroundings) {
    this.files = new MountedFiles(surroundings.files);
    this.#surroundings = { ...surroundings, files: this.files };
    const document = readDocument(this.files, absolutePath(directory, STACK_FILE), surroundings.documents);
    const diagnostics: Diagnostics = [];
    const values = valuesIn(directory, this.#surroundings, diagnostics);
    this.isTemplate = !values && refersTo(document, 'values');
    this.#expand(directory, this.isTemplate ? UNKNOWN : values, 0).diagnostics.push(...diagnostics);
  }

  /** The `values` of a unit are evaluated only when they are read, so ask after that. */
  get problems(): Problems {
    return {
      diagnostics: this.#configs.flatMap(({ diagnostics }) => diagnostics),
      unchecked: this.#configs.flatMap(({ reading }) => reading.unchecked),
    };
  }

  #expand(directory: string, values: Value | undefined, depth: number): Config {
    const reading = startReading(this.#surroundings, { unitDirectory: directory, values, isTemplate: this.isTemplate });
    const config = openConfig(absolutePath(directory, STACK_FILE), reading);
    this.#configs.push(config);
    for (const { file } of config.layers) {
      if (this.isTemplate) {
        file.evaluateAll();
        continue;
      }
      for (const section of sectionsIn(file.document, 'locals')) file.evaluateAll(section);
      for (const section of [...sectionsIn(file.document, 'unit'), ...sectionsIn(file.document, 'stack')]) {
        this.#add(section, file.settings(section), config, depth);
      }
    }
    return config;
  }

  #add(section: Section, block: EvaluatedBlock, config: Config, depth: number): void {
    const directory = this.#claim(section, block, config);
    const field = block.get('source');
    if (directory === undefined || !field) return;
    const isUnit = section.type === 'unit';
    const source = this.#sourceOf(field, isUnit, config);
    const from = source?.kind === 'local' ? this.files.originOf(source.directory) : undefined;
    this.files.mount(directory, from);
    if (from !== undefined) this.sources.push(from);
    if (isUnit) {
      this.units.push({ directory, block, source, config, isAmended: sectionsIn(section, 'autoinclude').length > 0 });
    } else if (depth >= LIMITS.configDepth.most) {
      config.diagnostics.push(limitExceeded('configDepth', block.header));
    } else if (from !== undefined) {
      const values = block.get('values')?.value ?? valuesIn(directory, this.#surroundings, config.diagnostics);
      this.#expand(directory, values, depth + 1);
    } else if (source) {
      const reason = 'Its source is remote, and tfwalk finds units without downloading anything.';
      config.reading.unchecked.push(leftOut('The units of this stack', reason, source.range));
    }
  }

  /** The folder that a component is generated into, unless it is switched off, not known, or another's. */
  #claim(
    section: Section,
    block: EvaluatedBlock,
    { directory: parent, reading, diagnostics }: Config,
  ): string | undefined {
    if (flagOf(block.get('enabled'), true) === false || this.#taken.size > LIMITS.stackComponents.most) {
      return undefined;
    }
    const path = stringOf(block.get('path'));
    const isBeside = flagOf(block.get('no_dot_terragrunt_stack'), false);
    // The path names the unit in reports, where a private value may not show.
    const isKnown = !block.get('path')?.value.marks && sectionsIn(section, 'expansion').length === 0;
    if (path === undefined || isBeside === undefined || !isKnown) {
      reading.unchecked.push(notKnown(`This ${section.type}`, 'path', block.header));
      return undefined;
    }
    const directory = absolutePath(parent, isBeside ? '.' : STACK_FOLDER, path);
    const earlier = this.#taken.get(directory);
    if (earlier) {
      diagnostics.push(samePath(block.header, earlier.header));
      return undefined;
    }
    if (!directory.startsWith(`${parent}/`)) {
      reading.unchecked.push(
        leftOut(`This ${section.type}`, 'Its path leads out of the folder of its stack.', block.header),
      );
      return undefined;
    }
    this.#taken.set(directory, block);
    if (this.#taken.size <= LIMITS.stackComponents.most) return directory;
    diagnostics.push(limitExceeded('stackComponents', block.header));
    return undefined;
  }

  #sourceOf(field: Field, isUnit: boolean, { directory, reading }: Config): Source | undefined {
    const { files } = this;
    const search = {
      directories: [directory, files.originOf(directory)],
      registryHost: TERRAFORM.registryHost,
      wanted: isUnit ? 'a terragrunt.hcl' : `a ${STACK_FILE}`,
      holdsWanted: (folder: string) => (isUnit ? unitFileIn(files, folder) !== undefined : hasStackFile(files, folder)),
    };
    return sourceOf(field, search, reading);
  }
}

/** What a folder's own `terragrunt.values.hcl` gives, if it has one. */
export function valuesIn(directory: string, { files }: Surroundings, diagnostics: Diagnostics): Value | undefined {
  const path = absolutePath(directory, VALUES_FILE);
  return files.kindOf(path) === 'file' ? readConstants(files, path, diagnostics) : undefined;
}
