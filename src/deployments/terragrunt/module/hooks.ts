import { nameOf } from '../../../host/index.js';
import { flagOf, itemsOf, namesAny, stringOf, type EvaluatedBlock } from '../language/field.js';
import { namedBlocks, type Config } from '../language/layers.js';
import { leftOut } from '../messages.js';
import type { WorkingCopy } from './working-copy.js';

const BEFORE_PLAN = ['terragrunt-read-config', 'read-config', 'init-from-module', 'init'];
/** Programs that leave the module's files as they are. */
const HARMLESS = new Set([
  ...['echo', 'printf', 'true', 'terraform', 'tofu', 'terragrunt'],
  ...['tflint', 'tfsec', 'trivy', 'checkov', 'terrascan', 'infracost', 'conftest', 'tfenv', 'tfswitch'],
]);
const WRITES_CONFIGURATION = /\.(?:tf|tofu)\b|^(?:cp|ln|mv|rsync)$/;

/** Hooks are never run. One that runs before the plan may make files, whose absence then proves nothing. */
export function allowForHooks(copy: WorkingCopy, { layers, reading }: Config): void {
  const blocksOf = (type: string, commands: readonly string[]): EvaluatedBlock[] =>
    [...namedBlocks(layers, type, 'terraform').values()].filter(
      (block) => flagOf(block.get('if'), true) !== false && namesAny(block.get('commands'), commands) !== false,
    );
  for (const hook of [...blocksOf('before_hook', [...BEFORE_PLAN, 'plan']), ...blocksOf('after_hook', BEFORE_PLAN)]) {
    const words = itemsOf(hook.get('execute'))?.map((word) => stringOf(word) ?? '') ?? [''];
    if (HARMLESS.has(nameOf(words[0] ?? ''))) continue;
    copy.mayLackFiles = true;
    copy.mayLackValues ||= words.some((word) => word === '' || /\.(?:tfvars|sh|py)\b/.test(word));
    copy.isOpen ||= words.some((word) => WRITES_CONFIGURATION.test(word));
    reading.unchecked.push(leftOut('What this hook may write', 'tfwalk runs no hooks.', hook.header));
  }
}
