import type { Fault } from '../support/registry.js';
import { zipOf } from '../support/registry-archives.js';
import { createPublisher } from '../support/registry-keys.js';

interface FaultCase {
  readonly name: string;
  readonly at: RegExp;
  readonly fault: Fault;
  /** Part of what the user is told. */
  readonly told: string;
  /** Whether it is tried again, so that a fault that happens once goes unnoticed. */
  readonly isRetried?: boolean;
}

const strangersSignature = await (await createPublisher()).sign('other sums');

/** What can go wrong between a provider registry and us. */
export const PROVIDER_FAULTS: readonly FaultCase[] = [
  { name: 'a 401', at: /versions$/, fault: { status: 401 }, told: 'in TF_TOKEN_registry_terraform_io' },
  { name: 'a 404 for the provider', at: /versions$/, fault: { status: 404 }, told: 'is not in its registry' },
  { name: 'a 404 for the platform', at: /download/, fault: { status: 404 }, told: 'has no plugin for' },
  { name: 'a 404 for the zip', at: /zip$/, fault: { status: 404 }, told: '.zip answered 404' },
  {
    name: 'a 429',
    at: /versions$/,
    fault: { status: 429, headers: { 'retry-after': '0' } },
    told: 'it answered 429',
    isRetried: true,
  },
  { name: 'a 500', at: /zip$/, fault: { status: 500 }, told: '.zip: it answered 500', isRetried: true },
  { name: 'a cut-off download', at: /zip$/, fault: 'cut', told: '.zip: other side closed', isRetried: true },
  { name: 'a page in the place of JSON', at: /versions$/, fault: { body: '<html>' }, told: 'is not JSON' },
  { name: 'a wrong hash', at: /zip$/, fault: { body: zipOf({ other: '' }) }, told: 'does not match the checksum' },
  { name: 'other sums', at: /SUMS$/, fault: { body: '00  other.zip\n' }, told: "not in the publisher's list" },
  { name: 'a bad signature', at: /sig$/, fault: { body: strangersSignature }, told: 'not signed by any key' },
  { name: 'an empty signature', at: /sig$/, fault: { body: '' }, told: 'not signed by any key' },
];
