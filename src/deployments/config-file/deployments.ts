import {
  describePlace,
  limitExceeded,
  LIMITS,
  noProblems,
  quote,
  type Problems,
  type Range,
} from '../../diagnostics/index.js';
import {
  asKeyword,
  asPairs,
  evaluateConstant,
  keyedElements,
  writeValue,
  type Attribute,
  type Expression,
} from '../../hcl/index.js';
import { absolutePath, nameOf, relativePath } from '../../host/index.js';
import {
  deepMarks,
  isMapping,
  isWhollyKnown,
  nullValue,
  objectValue,
  stringValue,
  type Value,
} from '../../values/index.js';
import { declaredFiles } from '../declared-files.js';
import { stemOf } from '../file-names.js';
import { placeOf, type Deployment, type GivenValue } from '../model.js';
import type { Repository } from '../scan/repository.js';
import { ArgumentReader } from './arguments.js';
import { duplicateName } from './messages.js';
import type { ConfigFile, Declaration } from './model.js';
import { publicFiles, scopeOf, type DeclarationReads } from './scope.js';

interface Each {
  readonly key: string;
  readonly value: Value;
}

/** Evaluates the `deployment` blocks of .tfwalk.hcl for one root. */
export class DeclaredRoot {
  readonly deployments: Deployment[] = [];
  readonly dependencies: DeclarationReads = { read: new Set(), sought: new Set() };
  readonly #directory: string;
  readonly #path: string;
  readonly #config: ConfigFile;
  readonly #repository: Repository;
  readonly #problems = noProblems();
  readonly #named = new Map<string, Range>();

  constructor(directory: string, config: ConfigFile, repository: Repository, problems: Problems) {
    this.#directory = directory;
    this.#path = relativePath(repository.directory, directory);
    this.#config = config;
    this.#repository = repository;
    for (const declaration of config.roots.get(directory) ?? []) {
      for (const each of this.#expand(declaration)) this.#declare(declaration, each);
    }
    const values = [{ traversal: 'root.path', statement: `is ${quote(this.#path)}` }];
    for (const diagnostic of this.#problems.diagnostics) problems.diagnostics.push({ ...diagnostic, values });
    for (const item of this.#problems.unchecked) problems.unchecked.push(item);
  }

  #expand({ attributes }: Declaration): (Each | undefined)[] {
    const attribute = attributes.get('for_each');
    if (attribute === undefined) return [undefined];
    const reader = this.#readerFor(undefined);
    const collection = reader.value(attribute);
    const elements = collection && keyedElements(collection);
    if (collection === undefined || elements === undefined) {
      if (!reader.hasFailed) reader.refuse(attribute, 'a list, a set or a map', collection ?? nullValue());
      return [];
    }
    const { range } = attribute.expression;
    if (elements.length > LIMITS.deployments.most) {
      this.#problems.diagnostics.push(limitExceeded('deployments', range));
      return [];
    }
    return elements.flatMap(([index, value]) => {
      const key = reader.textOf(isMapping(collection) ? index : value, attribute, 'a map, or only strings', range);
      return key ? { key: key.text, value } : [];
    });
  }

  #declare({ block, attributes }: Declaration, each: Each | undefined): void {
    const reader = this.#readerFor(each);
    const given = reader.text(attributes.get('name'));
    const workspace = reader.text(attributes.get('workspace'))?.text;
    const written = reader.texts(attributes.get('var_files'));
    const values = givenValues(attributes.get('variables'), reader);
    for (const { text } of written) this.dependencies.sought.add(absolutePath(this.#directory, text));
    const files = declaredFiles(written, this.#directory, this.#repository, this.#problems);
    if (reader.hasFailed || files === undefined) return;
    const name = given?.text ?? each?.key ?? workspace ?? stemOf(nameOf(written.at(-1)?.text ?? 'default'));
    const subject = given?.range ?? block.header;
    const first = this.#named.get(name);
    if (first) this.#problems.diagnostics.push(duplicateName(name, this.#path, subject, first));
    else {
      this.#named.set(name, subject);
      const reason = `declared at ${describePlace(block.header)}`;
      this.deployments.push({ name, source: 'config', guessed: false, reason, workspace, values, ...files });
    }
  }

  #readerFor(each: Each | undefined): ArgumentReader {
    const object = (entries: Record<string, Value>): Value => objectValue(new Map(Object.entries(entries)));
    const root = object({ name: stringValue(nameOf(this.#directory)), path: stringValue(this.#path) });
    const names = new Map([['root', root]]);
    if (each) names.set('each', object({ key: stringValue(each.key), value: each.value }));
    const scope = scopeOf(names, this.#directory, publicFiles(this.#repository.files, this.dependencies));
    return new ArgumentReader(scope, this.#config.budget, this.#problems);
  }
}

function givenValues(attribute: Attribute | undefined, reader: ArgumentReader): GivenValue[] {
  const variables = reader.value(attribute);
  if (attribute === undefined || variables === undefined) return [];
  if (!isMapping(variables)) {
    reader.refuse(attribute, 'an object', variables);
    return [];
  }
  const { expression } = attribute;
  const written = new Map(asPairs(expression)?.map((pair) => [keyText(pair.key), pair]));
  return Array.from(variables.entries, ([name, value]) => ({
    name,
    text: isWhollyKnown(value) && !deepMarks(value) && !variables.marks ? writeValue(value) : undefined,
    namePlace: placeOf((written.get(name)?.key ?? expression).range),
    valuePlace: placeOf((written.get(name)?.value ?? expression).range),
  }));
}

function keyText(key: Expression): string | undefined {
  const value = evaluateConstant(key, []);
  return asKeyword(key) ?? (value.kind === 'string' ? value.value : undefined);
}
