// Why a run is skipped or not run. Each says what stands in the way, and what would remove it where anything would.
import type { Resource, RunBlock } from '../config/index.js';
import { describeLimit, describePlace, quote, type Range, type Unchecked } from '../diagnostics/index.js';
import { describeAddress, describeBlock, type Address, type PlannedInstance } from '../plan/index.js';

export const NOT_LOADED = 'The configuration or the test file could not be loaded. Mend the errors above.';
export const FILE_HAS_ERROR = 'A block that the whole file shares has an error.';
export const REFRESH_ONLY = 'tfwalk does not run plans in the refresh-only mode.';
export const KEYED_TARGET = 'tfwalk runs targets that are whole blocks. Leave the instance key out.';

export function afterError({ name }: RunBlock): string {
  return `The run ${quote(name)} ended in an error.`;
}

export function afterEffects({ name }: RunBlock): string {
  return `The run ${quote(name)} was not run, and may write files that this one reads.`;
}

export function lostState({ name }: RunBlock): string {
  return `It starts from the state of the run ${quote(name)}, which was not run.`;
}

export function readsLostRun({ name }: RunBlock): string {
  return `It reads the outputs of the run ${quote(name)}, which was not run.`;
}

export function circularVariable(name: string): string {
  return `The value of var.${name} is worked out from itself. Give one of the variables another name.`;
}

export function untypedText(name: string): string {
  return `The text given for var.${name} is not a valid expression, and the test file does not say that it is a string. Declare it there in a variable block.`;
}

export function repeatedMock(header: Range): string {
  return `tfwalk does not run a mock_provider with for_each, as at ${describePlace(header)}.`;
}

export function unchecked({ what, reason, subject }: Pick<Unchecked, 'what' | 'reason' | 'subject'>): string {
  return `${what} (${describePlace(subject)}) could not be checked. ${reason}`;
}

export function noModule(what: string): string {
  return `${what} could not be loaded.`;
}

export function noProvider({ address }: PlannedInstance): string {
  return `The provider of ${describeAddress(address)} could not be had in the version that the module asks for.`;
}

export function addMock({ mode }: Resource, localName: string, alias: string | undefined, canMock: boolean): string {
  const override = `an ${mode === 'data' ? 'override_data' : 'override_resource'} block`;
  const mock = `mock_provider ${quote(localName)} {${alias === undefined ? '' : ` alias = ${quote(alias)} `}}`;
  return `Add ${canMock ? `${mock} or ${override}` : override} to the test file.`;
}

export function mockDoesNotReach(localName: string, isNamedByRoot: boolean): string {
  const remedy = isNamedByRoot
    ? 'Add it to the "providers" of the run'
    : `Add ${quote(localName)} to the required_providers of the module under test`;
  return `The file's mock_provider ${quote(localName)} does not reach it, so the real provider would be used. ${remedy}.`;
}

export function wouldApply(address: Address, advice: string): string {
  return `It would really apply ${describeAddress(address)}, which tfwalk never does. ${advice}`;
}

export function provisions(address: Address): string {
  return `It would run a provisioner or an action of ${describeAddress(address)}, which tfwalk never does. A run with command = plan runs none.`;
}

export function needsService(address: Address, advice: string): string {
  return `A mock made ${describeAddress(address)}, and its real provider would now look for it. ${advice}`;
}

export function notPlanned(address: Address, why: string, advice: string): string {
  return `The provider did not plan ${describeAddress(address)}. ${why} ${advice}`;
}

export function notRead(address: Address, advice: string): string {
  return `Only its real provider can read ${describeAddress(address)}. ${advice}`;
}

export function notMade(address: Address, why = 'Its arguments are not all known to tfwalk.'): string {
  return `The values of ${describeAddress(address)} could not be made. ${why}`;
}

export function opensEphemeral(address: Address): string {
  return `Only its real provider can open ${describeAddress(address)}, and no mock can stand in for that. Override the module around it.`;
}

export function mocksEphemeral(address: Address): string {
  return `No mock can stand in for ${describeAddress(address)}, and the real tool fails if it has to open it. Leave its provider unmocked, or override the module around it.`;
}

export function imports(address: Address): string {
  return `It would import ${describeAddress(address)}, which tfwalk never does.`;
}

export function tooMany(address: Address): string {
  return `${describeBlock(address)} has ${describeLimit('instances')}, which is the most that tfwalk tests.`;
}

const GIVE_IT = 'Give the test that value with a mock or an override.';

export function uncounted(address: Address): string {
  return `The instances of ${describeAddress(address)} depend on a value that tfwalk does not have. ${GIVE_IT}`;
}

export function unsureChange(address: Address): string {
  return `What happens to ${describeAddress(address)} depends on a value that tfwalk does not have. ${GIVE_IT}`;
}

export function openCondition(range: Range): string {
  return `The condition at ${describePlace(range)} depends on a value that tfwalk does not have. ${GIVE_IT}`;
}

export function openAssertion(range: Range, unknown: readonly string[]): string {
  const what = unknown[0] ?? 'a value';
  return `The assertion at ${describePlace(range)} depends on ${what}, which tfwalk does not have. ${GIVE_IT}`;
}
