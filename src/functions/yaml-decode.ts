import type { Alias, ParsedNode, Scalar, YAMLMap } from 'yaml';
import { enforceLimit, hasTooMuchPunctuation } from '../diagnostics/index.js';
import {
  convert,
  defineFunction,
  FunctionError,
  nullValue,
  objectValue,
  tupleValue,
  types,
  UNKNOWN,
  type FunctionDefinition,
  type Value,
} from '../values/index.js';
import { param } from './arguments.js';
import type { FunctionContext } from './context.js';
import { GAPS } from './gaps.js';
import { yaml } from './libraries.js';
import { resolveScalar, STANDARD_TAG, unsupportedTag } from './yaml-scalar.js';
import { invalidYaml, parseYaml } from './yaml-syntax.js';

const MERGE_KEY = '<<';

export function yamldecode(context: Pick<FunctionContext, 'dialect' | 'onUnreadable' | 'release'>): FunctionDefinition {
  return defineFunction({
    params: [param.string('src')],
    returns: types.dynamic,
    nullable: true,
    call: (source) => {
      if (hasTooMuchPunctuation('yamlPunctuation', source)) {
        context.onUnreadable(GAPS['large-yaml']);
        return UNKNOWN;
      }
      const { root, text } = parseYaml(source);
      return new YamlReader(text, context.release?.mergesYamlLists === true).value(root, 0);
    },
  });
}

class YamlReader {
  readonly #text: string;
  /** An alias shares its anchor's value, so that aliases of aliases meet the size limit before they fill memory. */
  readonly #anchors = new Map<string, Value>();
  readonly #mergesLists: boolean;
  #openBrackets = 0;

  constructor(text: string, mergesLists: boolean) {
    this.#mergesLists = mergesLists;
    this.#text = text;
  }

  value(node: ParsedNode | null, depth: number): Value {
    enforceLimit('nesting', depth);
    if (!node) return nullValue();
    if (yaml.module.isAlias(node)) {
      const value = this.#anchors.get(node.source);
      if (!value) {
        throw new FunctionError(
          'an alias names no anchor that is complete before it; quote a value that starts with "*"',
        );
      }
      return value;
    }
    if (node.anchor) this.#anchors.delete(node.anchor);
    const value = this.#content(node, depth);
    if (node.anchor) this.#anchors.set(node.anchor, value);
    return value;
  }

  #content(node: Exclude<ParsedNode, Alias.Parsed>, depth: number): Value {
    const { isScalar, isMap } = yaml.module;
    if (isScalar(node)) return this.#scalar(node);
    if (node.tag && node.tag !== STANDARD_TAG + (isMap(node) ? 'map' : 'seq')) throw unsupportedTag();
    if (node.flow) this.#openBrackets++;
    const value = isMap(node)
      ? this.#mapping(node, depth + 1)
      : tupleValue(node.items.map((item) => this.value(item, depth + 1)));
    if (node.flow) this.#openBrackets--;
    return value;
  }

  #scalar({ source, tag, type, range }: Scalar.Parsed): Value {
    const hasSlashEscape =
      type === 'QUOTE_DOUBLE' && this.#text.slice(range[0], range[1]).replaceAll('\\\\', '').includes('\\/');
    if (hasSlashEscape) {
      throw invalidYaml(this.#text, range[0], 'Terraform does not know the escape \\/; write / alone');
    }
    if (type === 'PLAIN' && this.#openBrackets > 0 && /^:|\?/.test(source)) {
      const problem = 'between brackets, Terraform needs quotes around a value that holds "?" or starts with ":"';
      throw invalidYaml(this.#text, range[0], problem);
    }
    // The library ends a block with a line break even when the text has none there.
    const isUnfinished = type?.startsWith('BLOCK') && range[1] >= this.#text.length && !/\n *$/.test(this.#text);
    return resolveScalar(isUnfinished ? source.replace(/\n$/, '') : source, tag, type === 'PLAIN');
  }

  #mapping(node: YAMLMap.Parsed, depth: number): Value {
    const entries = new Map<string, Value>();
    for (const pair of node.items) {
      const key = convert(this.value(pair.key, depth), types.string);
      if (key.kind !== 'string') {
        throw new FunctionError('a key must be a string, a number or a bool; quote a value that starts with "{{"');
      }
      const value = this.value(pair.value, depth);
      if (key.value !== MERGE_KEY) entries.set(key.value, value);
      else for (const [name, merged] of this.#merged(value)) entries.set(name, merged);
    }
    return objectValue(entries);
  }

  /** Of several mappings the last wins, as in the reference tools. YAML's own specification says the first. */
  #merged(value: Value): (readonly [string, Value])[] {
    const wanted = this.#mergesLists ? 'a mapping or a list of mappings' : 'a single mapping, not a list or a scalar';
    return (this.#mergesLists && value.kind === 'tuple' ? value.items : [value]).flatMap((mapping) => {
      if (mapping.kind !== 'object') throw new FunctionError(`${MERGE_KEY} merges in ${wanted}`);
      return [...mapping.entries];
    });
  }
}
