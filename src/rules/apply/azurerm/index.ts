import type { Cloud } from '../tables.js';
import { nearest, prefixLengthBetween } from '../value-sets.js';
import { CREATION_CHECKS } from './creation-checks.js';
import { NAMES } from './names.js';
import { networkNamedBy } from './scopes.js';
import { UNIQUE_KEYS } from './unique-keys.js';

const SIZE_PARTS = /^(?:([a-z]{5,9})[ _-])?([a-z]{1,3}\d+(?:-\d+)?[a-z]*?)(?:[ _-]?(v\d))?$/i;

/** Sizes are too many to list, but all have one form: `Standard_D2s_v3`. Azure ignores their case. */
function machineSize(value: string): string | undefined {
  const [, tier = 'Standard', name, version] = SIZE_PARTS.exec(value.trim()) ?? [];
  if (name === undefined || (!/^standard$/i.test(tier) && !nearest(tier, ['Standard']))) return undefined;
  // From version 3 on, the S for premium storage comes after the number.
  const series = Number(version?.slice(1)) >= 3 ? name.replace(/^DS(\d+)$/i, 'D$1s') : name;
  const meant = ['Standard', series, ...(version === undefined ? [] : [version])].join('_');
  return meant.toLowerCase() === value.toLowerCase() ? undefined : meant;
}

export const AZURERM: Cloud = {
  uniqueKeys: UNIQUE_KEYS,
  names: NAMES,
  creationChecks: CREATION_CHECKS,
  ranges: [
    { type: 'azurerm_virtual_network', role: 'network', ranges: 'address_space.*', networkOf: networkNamedBy('name') },
    {
      type: 'azurerm_virtual_network',
      role: 'subnet',
      ranges: 'subnet.*.address_prefixes.*',
      networkOf: networkNamedBy('name'),
    },
    {
      type: 'azurerm_subnet',
      role: 'subnet',
      ranges: 'address_prefixes.*',
      networkOf: networkNamedBy('virtual_network_name'),
    },
  ],
  closedSets: [{ arguments: 'azurerm_subnet.address_prefixes.*', objection: prefixLengthBetween(2, 29) }],
  growingSets: [
    {
      arguments: `azurerm_linux_virtual_machine.size azurerm_windows_virtual_machine.size azurerm_virtual_machine.vm_size
        azurerm_linux_virtual_machine_scale_set.sku azurerm_windows_virtual_machine_scale_set.sku
        azurerm_kubernetes_cluster.default_node_pool.*.vm_size azurerm_kubernetes_cluster_node_pool.vm_size`,
      noun: 'a virtual machine size',
      correction: machineSize,
    },
  ],
};
