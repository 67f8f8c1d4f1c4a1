import { TERRAFORM } from '../../config/index.js';
import { limitExceeded, LIMITS, type Diagnostics, type Problems } from '../../diagnostics/index.js';
import { absolutePath } from '../../host/index.js';
import { UNKNOWN, type Value } from '../../values/index.js';
import { hasStackFile, STACK_FILE, unitFileIn, VALUES_FILE } from './file-names.js';
import type { AutoincludeBlock } from './language/autoinclude.js';
import { addressOf, componentsOf, directoryOfComponent, isValidated, type Component } from './language/components.js';
import { evaluateConfig, openConfig } from './language/config.js';
import { readDocument, readsValues, sectionsIn, type UnitSection } from './language/document.js';
import { flagOf, type EvaluatedBlock, type Field } from './language/field.js';
import { readConstants } from './language/file-functions.js';
import type { Config } from './language/layers.js';
import { startReading, type StackContents, type UnitSurroundings } from './language/reading.js';
import { leftOut, notKnown, repeatedBlock, samePath } from './messages.js';
import { MountedFiles } from './mounted-files.js';
import { sourceOf, type Source } from './source.js';

/** A unit that a stack generates. */
export interface StackUnit {
  readonly directory: string;
  readonly block: EvaluatedBlock;
  /** Undefined when it is wrong or not known. It is looked for when first asked for, so that a unit does not rest on all its siblings. */
  readonly source: () => Source | undefined;
  /** The folder that it is copied from, if that is a local one. */
  readonly origin: () => string | undefined;
  /** The stack that declares it. */
  readonly config: Config;
  readonly autoinclude: AutoincludeBlock | undefined;
}

/** A `terragrunt.stack.hcl` with the stacks that it nests, as `terragrunt stack generate` would write them. */
export class Stack {
  readonly files: MountedFiles;
  readonly units: StackUnit[] = [];
  /** By folder, for itself and for each stack that it nests. */
  readonly contents = new Map<string, StackContents>();
  /** The folders that the nested stacks are copied from. */
  readonly sources: string[] = [];
  /** It reads `values` that nothing gives it, so it is there for other stacks to use. */
  readonly isTemplate: boolean;
  readonly #surroundings: UnitSurroundings;
  readonly #configs: Config[] = [];
  readonly #taken = new Map<string, UnitSection>();

  constructor(directory: string, surroundings: UnitSurroundings) {
    this.files = new MountedFiles(surroundings.files);
    this.#surroundings = { ...surroundings, files: this.files };
    const document = readDocument(this.files, absolutePath(directory, STACK_FILE), surroundings.documents);
    const diagnostics: Diagnostics = [];
    const values = valuesIn(directory, this.#surroundings, diagnostics);
    this.isTemplate = !values && readsValues(document);
    this.#expand(directory, this.isTemplate ? UNKNOWN : values, 0).diagnostics.push(...diagnostics);
  }

  /** The `values` of a unit are evaluated only when they are read, so ask after that. */
  get problems(): Problems {
    return {
      diagnostics: this.#configs.flatMap(({ diagnostics }) => diagnostics),
      unchecked: this.#configs.flatMap(({ reading }) => reading.unchecked),
    };
  }

  #expand(directory: string, values: Value | undefined, depth: number, autoinclude?: AutoincludeBlock): Config {
    const reading = startReading(this.#surroundings, { unitDirectory: directory, values, isTemplate: this.isTemplate });
    const config = openConfig(absolutePath(directory, STACK_FILE), reading, { autoinclude });
    const contents: StackContents = { units: new Map(), directories: [], isWhole: config.isWhole && !this.isTemplate };
    this.#configs.push(config);
    this.contents.set(directory, contents);
    if (this.isTemplate) {
      evaluateConfig(config);
      return config;
    }
    for (const section of sectionsIn(config.own.document, 'locals')) config.own.evaluateAll(section);
    const named = new Map<string, Component>();
    for (const component of componentsOf(config)) {
      const { section, file } = component;
      const first = named.get(addressOf(section)) ?? component;
      named.set(addressOf(section), first);
      // Two in one file are reported when that is read.
      if (first.file !== file) {
        config.diagnostics.push(repeatedBlock(section.type, section.name, section.header, first.section.header));
      }
      if (flagOf(file.settings(section).get('enabled'), true) !== false) this.#add(component, config, contents, depth);
    }
    return config;
  }

  #add(component: Component, config: Config, contents: StackContents, depth: number): void {
    const { section, file } = component;
    const block = file.settings(section);
    const directory = this.#claim(component, config);
    const field = block.get('source');
    const isUnit = section.type === 'unit';
    if (directory === undefined || !field) {
      contents.isWhole = false;
      return;
    }
    const isStrict = isValidated(block);
    const located = once(() => {
      const source = this.#sourceOf(field, isUnit, isStrict, config);
      return { source, origin: source?.kind === 'local' ? this.files.originOf(source.directory) : undefined };
    });
    const source = (): Source | undefined => located()?.source;
    const origin = (): string | undefined => located()?.origin;
    const [autoinclude] = sectionsIn(section, 'autoinclude').map((inner) => ({ section: inner, file }));
    const from = isUnit && isStrict ? undefined : origin();
    this.files.mount(directory, origin);
    if (from !== undefined && !this.#holds(from, isUnit)) {
      const reason = `Its source is not itself a ${section.type}. The units in it are checked where they lie, not as copies.`;
      config.reading.unchecked.push(leftOut(`This ${section.type}`, reason, block.header));
      contents.isWhole = false;
    } else if (isUnit) {
      this.units.push({ directory, block, source, origin, config, autoinclude });
      contents.units.set(section.name, directory);
      contents.directories.push(directory);
    } else if (from === undefined) {
      const reason = 'Its source is remote, and tfwalk finds units without downloading anything.';
      if (source()) config.reading.unchecked.push(leftOut('The units of this stack', reason, field.expression.range));
    } else if (depth >= LIMITS.configDepth.most) {
      config.diagnostics.push(limitExceeded('configDepth', block.header));
    } else {
      const values = block.get('values')?.value ?? valuesIn(directory, this.#surroundings, config.diagnostics);
      this.sources.push(from);
      this.#expand(directory, values, depth + 1, autoinclude);
      contents.directories.push(...(this.contents.get(directory)?.directories ?? []));
    }
  }

  /** The folder that a component is generated into, unless that is not known, or another's. */
  #claim(component: Component, config: Config): string | undefined {
    const { section } = component;
    const { directory: parent, reading, diagnostics } = config;
    if (this.#taken.size > LIMITS.stackComponents.most) return undefined;
    const directory = directoryOfComponent(component, config);
    if (directory === undefined) {
      reading.unchecked.push(notKnown(`This ${section.type}`, 'path', section.header));
      return undefined;
    }
    const earlier = this.#taken.get(directory);
    if (earlier) {
      diagnostics.push(samePath(section.header, earlier.header));
      return undefined;
    }
    if (!directory.startsWith(`${parent}/`)) {
      reading.unchecked.push(
        leftOut(`This ${section.type}`, 'Its path leads out of the folder of its stack.', section.header),
      );
      return undefined;
    }
    this.#taken.set(directory, section);
    if (this.#taken.size <= LIMITS.stackComponents.most) return directory;
    diagnostics.push(limitExceeded('stackComponents', section.header));
    return undefined;
  }

  #holds(folder: string, isUnit: boolean): boolean {
    return isUnit ? unitFileIn(this.files, folder) !== undefined : hasStackFile(this.files, folder);
  }

  #sourceOf(field: Field, isUnit: boolean, isStrict: boolean, { directory, reading }: Config): Source | undefined {
    const { files } = this;
    const search = {
      directories: [directory, files.originOf(directory)],
      registryHost: TERRAFORM.registryHost,
      wanted: isUnit ? 'a terragrunt.hcl' : `a ${STACK_FILE}`,
      holdsWanted: (folder: string) => (isStrict ? this.#holds(folder, isUnit) : files.kindOf(folder) === 'directory'),
    };
    return sourceOf(field, search, reading);
  }
}

/** Does some work when it is first asked for. Asked again from inside that work, as by a source that lies in its own copy, it gives nothing. */
function once<Result>(work: () => Result): () => Result | undefined {
  let isStarted = false;
  let result: Result | undefined;
  return () => {
    if (isStarted) return result;
    isStarted = true;
    return (result = work());
  };
}

/** What a folder's own `terragrunt.values.hcl` gives, if it has one. */
export function valuesIn(directory: string, { files }: UnitSurroundings, diagnostics: Diagnostics): Value | undefined {
  const path = absolutePath(directory, VALUES_FILE);
  return files.kindOf(path) === 'file' ? readConstants(files, path, diagnostics) : undefined;
}
