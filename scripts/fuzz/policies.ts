import { HOLE } from '../../src/rules/apply/argument.js';
import { POLICIES } from '../../src/rules/apply/aws/policies.js';
import { documentFlaws } from '../../src/rules/apply/policy/grammar.js';
import { parseWithHoles } from '../../src/rules/apply/policy/json.js';
import { mutate, type Dice } from './mutations.js';

const ALLOW = { Effect: 'Allow', Action: ['s3:GetObject', 's3:List*'] };
const CONDITION = { 'ForAnyValue:StringLike': { 'aws:TagKeys': ['a*'] }, Bool: { 'aws:SecureTransport': true } };

const DOCUMENTS = [
  { Sid: 'Read', ...ALLOW, Resource: ['arn:aws:s3:::logs', `${HOLE}/*`], Condition: CONDITION },
  [{ Effect: 'Allow', Action: 'sts:AssumeRole', Principal: { Service: ['ec2.amazonaws.com'], AWS: HOLE } }],
  [
    { Sid: 'One', ...ALLOW, Resource: '*', Principal: '*' },
    { Effect: 'Deny', NotAction: 's3:*', NotResource: [HOLE], NotPrincipal: { AWS: ['1'] }, Condition: CONDITION },
  ],
].map((Statement) => JSON.stringify({ Version: '2012-10-17', Statement }, null, 2));

/** What stands in for an expression here: JSON of each shape, and an unknown part. */
const VALUES = ['null', '1', 'true', '""', '[]', '[[]]', '[{}]', '{}', '{"AWS": {}}', '{"__proto__": []}', HOLE];

export function mutatedPolicy(dice: Dice): string {
  const text = mutate(dice.pick(DOCUMENTS), { dice, donor: dice.pick(DOCUMENTS), expression: dice.pick(VALUES) });
  // An expression is put in parentheses, which JSON lacks.
  return text.replaceAll(/[()]/g, '');
}

/** The furthest stage that the text gets through, read as some kind of policy. */
export function checkPolicy(text: string, dice: Dice): 'nothing' | 'parser' | 'everything' {
  const parsed = parseWithHoles(text);
  if (typeof parsed === 'string') return 'nothing';
  return documentFlaws(parsed.json, dice.pick(POLICIES).kind).length > 0 ? 'parser' : 'everything';
}
