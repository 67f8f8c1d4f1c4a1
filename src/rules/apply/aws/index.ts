import { keyOfInstance } from '../argument.js';
import type { CloudObject } from '../cloud-object.js';
import type { Cloud } from '../tables.js';
import { NAMES } from './names.js';
import { UNIQUE_KEYS } from './unique-keys.js';
import { CLOSED_SETS, GROWING_SETS } from './values.js';

const vpcOf = (object: CloudObject): string | undefined => object.get('vpc_id').key;

export const AWS: Cloud = {
  uniqueKeys: UNIQUE_KEYS,
  ranges: [
    { type: 'aws_vpc', role: 'network', ranges: 'cidr_block', networkOf: ({ address }) => keyOfInstance(address) },
    { type: 'aws_vpc_ipv4_cidr_block_association', role: 'extension', ranges: 'cidr_block', networkOf: vpcOf },
    { type: 'aws_subnet', role: 'subnet', ranges: 'cidr_block', networkOf: vpcOf },
  ],
  closedSets: CLOSED_SETS,
  growingSets: GROWING_SETS,
  names: NAMES,
  creationChecks: [],
};
