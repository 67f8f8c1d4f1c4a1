import { listOf } from '../../diagnostics/index.js';
import { HoleWriter } from '../../functions/index.js';
import { defineRule } from '../rule.js';
import { HOLE, type Argument } from './argument.js';
import { Inventory, type CloudObject } from './cloud-object.js';
import { byArgument, rowsOf } from './clouds.js';
import { describeLength, samplesOf } from './random/sampler.js';

const nameRulesOf = byArgument(rowsOf('names'));

/** The provider passes these names on unchecked, or checks them only while it creates the object. */
export const refusedName = defineRule({
  code: 'refused-name',
  topic: 'What apply rejects',
  meaning: 'The cloud refuses this name for its length or its characters; change it as the message says.',
  reads: 'plan',
  stage: 'apply',
  severity: 'warning',
  check(plan, report) {
    for (const object of Inventory.of(plan).created) {
      for (const { row, argument } of nameRulesOf(object)) {
        if (!argument.isSet || row.appliesTo?.(object) === false) continue;
        const texts = textsOf(object, argument);
        if (texts.some((text) => row.exempts?.test(text))) continue;
        const broken = row.demands.filter((demand) => !texts.some((text) => demand.isMetBy(text)));
        if (broken.length === 0) continue;
        const sentences = [`Creating this ${object.type} fails with ${argument.shownOr('this name')}.`];
        if (!argument.isSecret) {
          sentences.push(`${row.subject ?? 'The name'} ${listOf(broken.map(({ wording }) => wording))}.`);
          if (broken.some(({ isOfLength }) => isOfLength)) sentences.push(`This one has ${lengthOf(texts)}.`);
        }
        report(
          object.violation(argument, 'Name refused on creation', [...sentences, row.advice ?? []].flat().join(' ')),
        );
      }
    }
  },
});

/** A demand is broken only if it is by each of these: the samples of a random name, or else a text with holes. */
function textsOf(object: CloudObject, { value }: Argument): string[] {
  return samplesOf(object, value) ?? [new HoleWriter(() => HOLE).textOf(value) ?? HOLE];
}

function lengthOf(texts: readonly string[]): string {
  return describeLength(texts.flatMap((text) => [text, text.replaceAll(HOLE, '')]));
}
