import { STAND_IN, STAND_IN_UUID } from '../plugin/calls.js';

const part = (fields: object): string => Buffer.from(JSON.stringify(fields)).toString('base64url');
const UNSIGNED_TOKEN = `${part({ alg: 'none' })}.${part({ oid: STAND_IN_UUID, tid: STAND_IN_UUID, appid: STAND_IN_UUID })}.x`;

/** One object answers `az version`, `az account show` and `az account get-access-token`. */
const ANSWER = JSON.stringify({
  'azure-cli': '2.80.0',
  id: STAND_IN_UUID,
  tenantId: STAND_IN_UUID,
  user: { name: STAND_IN, type: 'user' },
  accessToken: UNSIGNED_TOKEN,
  tokenType: 'Bearer',
  expiresOn: '2200-01-01 00:00:00.000000',
});

/**
 * azurerm and azuread take no dummy key, and some of their types panic when they are not configured. Of their ways to
 * log in, only asking `az` needs no server, so they find this script under that name.
 */
export const AZURE_CLI = `#!/bin/sh\nif [ "$2" = list ]; then echo '[${ANSWER}]'; else echo '${ANSWER}'; fi\n`;

export const CAN_RUN_AZURE_CLI = process.platform !== 'win32';
