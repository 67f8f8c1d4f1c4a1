import { isConfigurationFile } from '../../config/index.js';
import { textOf } from '../../diagnostics/index.js';
import { nameOf } from '../../host/index.js';
import { stringOf } from './language/field.js';
import { generateBlocksOf, type Config } from './language/layers.js';
import { GeneratedText } from './module/generated-text.js';

/** The words in the configuration that a unit generates, among which are the names that it declares for its module. */
export function generatedNamesOf({ layers, reading }: Config): string[] {
  const texts = generateBlocksOf(layers, reading).blocks.flatMap((block) => {
    const contents = block.get('contents');
    if (!contents || !isConfigurationFile(nameOf(stringOf(block.get('path')) ?? ''))) return [];
    const { text, omitted } = new GeneratedText(contents, reading);
    return [text, ...omitted.map(textOf)];
  });
  return [...new Set(texts.join('\n').match(/[\p{L}_][\p{L}\p{N}_-]*/gu))];
}
