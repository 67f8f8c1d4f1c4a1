import type { CloudObject } from '../cloud-object.js';
import { ALPHANUMERICS, atLeast, atMost, only, without } from '../name-demands.js';
import type { NameDemand, NameRule } from '../tables.js';

const HYPHEN_AT_END = without(/-$/, 'may not end with "-"');

const WINDOWS_HOST = [only(`${ALPHANUMERICS} -`), without(/^\d+$/, 'may not be a number')];
const LINUX_HOST = [
  without(/[\\/"[\]:|<>+=;,?*@&~!#$%^()_{}']/, 'may have no punctuation but "." and "-"'),
  without(/\.$/, 'may not end with "."'),
];

/** While it creates a machine, the provider takes its name for the host name that is left out, and checks it as one. */
function asHostName(type: string, hostName: string, demands: readonly NameDemand[]): NameRule {
  const isLeftOut = (object: CloudObject): boolean =>
    !object.get(hostName).isSet && !object.get('os_managed_disk_id').isSet;
  return {
    arguments: `${type}.name`,
    appliesTo: isLeftOut,
    demands,
    subject: `With no ${hostName} it is used as that, which`,
    advice: `Set ${hostName}, or change the name.`,
  };
}

export const NAMES: readonly NameRule[] = [
  {
    arguments: `azurerm_application_gateway.name azurerm_application_security_group.name azurerm_firewall.name
      azurerm_firewall_policy.name azurerm_lb.name azurerm_local_network_gateway.name azurerm_network_interface.name
      azurerm_network_security_group.name azurerm_network_security_rule.name azurerm_public_ip.name
      azurerm_public_ip_prefix.name azurerm_subnet.name azurerm_virtual_network.name azurerm_virtual_network_gateway.name
      azurerm_virtual_network_peering.name`,
    demands: [
      // Letters outside ASCII are left alone: the manual rules them out, but the service speaks of "word characters".
      without(/[^\w.\-\u0080-\uFFFF]/, 'may have only letters, digits, ".", "_" and "-"'),
      without(/^[.-]|[.-]$/, 'may not start or end with "." or "-"'),
      atMost(80),
    ],
  },
  {
    arguments: 'azurerm_user_assigned_identity.name',
    demands: [only(`${ALPHANUMERICS} _ -`), atLeast(3), atMost(128)],
  },
  { arguments: 'azurerm_kubernetes_cluster.name', demands: [only(`${ALPHANUMERICS} _ -`), atMost(63)] },
  {
    arguments: 'azurerm_redis_cache.name azurerm_signalr_service.name',
    demands: [only(`${ALPHANUMERICS} -`), HYPHEN_AT_END, atMost(63)],
  },
  asHostName('azurerm_windows_virtual_machine', 'computer_name', [...WINDOWS_HOST, HYPHEN_AT_END, atMost(15)]),
  asHostName('azurerm_windows_virtual_machine_scale_set', 'computer_name_prefix', [...WINDOWS_HOST, atMost(9)]),
  asHostName('azurerm_linux_virtual_machine', 'computer_name', [...LINUX_HOST, HYPHEN_AT_END, atMost(64)]),
  asHostName('azurerm_linux_virtual_machine_scale_set', 'computer_name_prefix', [...LINUX_HOST, atMost(58)]),
];
