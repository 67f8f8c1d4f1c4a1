// Rewrites what ncc makes so that it starts and runs faster. A run is over before V8 would have done the same.
import { transformSync } from 'esbuild';

const MODULE_START = /^(?=\/\*\*\*\/ \d+:$)/m;
const MODULE_WRAPPER = /^\/\*\*\*\/ \((\([\w, ]*\)) => \{$/gm;
const IMPORT_FROM_SOURCE = /^\/\/ EXTERNAL MODULE: \.\/src\/.*\nvar (\w+) = .*$/gm;

export function optimizeChunk(chunk: string): string {
  return minified(chunk.split(MODULE_START).map(withImportsBound).map(compiledEagerly).join(''));
}

/**
 * ncc calls a getter for each use of an import. Here each is read once, which is the same for our own modules:
 * they import one another in no circle, and export nothing that is assigned again.
 */
function withImportsBound(module: string): string {
  let result = module;
  for (const [index, [declaration, exports]] of [...module.matchAll(IMPORT_FROM_SOURCE)].entries()) {
    const bindings = new Set<string>();
    const use = new RegExp(String.raw`\b${exports}/\* (\w+)[\w.]* \*/\.([\w$]+)`, 'g');
    result = result.replace(use, (_, name: string, key: string) => {
      bindings.add(`var ${name}$${index} = ${exports}.${key};`);
      return `${name}$${index}`;
    });
    result = result.replace(declaration, () => [declaration, ...bindings].join('\n'));
  }
  return result;
}

/**
 * ncc wraps each module in an arrow function, which V8 parses twice: on loading, and again when it is called.
 * A `function` in parentheses is compiled at once, and so also gets into the compile cache.
 */
function compiledEagerly(module: string): string {
  return module.replace(MODULE_WRAPPER, '(function $1 {');
}

/** ncc's own minifier leaves the lazy chunks alone. Names are kept, so that a stack trace can still be read. */
function minified(chunk: string): string {
  return transformSync(chunk, {
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 500,
    legalComments: 'eof',
    // V8 builds the tables of a `\p{...}` literal when it loads the file, but those of `new RegExp` only when that runs.
    supported: { 'regexp-sticky-and-unicode-flags': false },
  }).code;
}
