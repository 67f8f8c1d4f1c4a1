provider "azurerm" {
  features {}
}

variable "unknown" {}

locals {
  group    = "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/acme"
  subnet   = "${local.group}/providers/Microsoft.Network/virtualNetworks/main/subnets/AzureBastionSubnet"
  password = "Correct-Horse-42"
}

resource "azurerm_windows_virtual_machine" "spot" {
  name                  = "spot"
  resource_group_name   = "acme"
  location              = "westeurope"
  size                  = "Standard_D2s_v5"
  admin_username        = "builder"
  network_interface_ids = ["${local.group}/providers/Microsoft.Network/networkInterfaces/a"]
  admin_password        = local.password
  priority              = "Spot"  # want refused-on-create: needs an eviction_policy
  reboot_setting        = "Never" # want refused-on-create: needs patch_mode
  os_disk {
    caching              = "None"
    storage_account_type = "Standard_LRS"
  }
  source_image_id = "${local.group}/providers/Microsoft.Compute/images/base"
}
resource "azurerm_windows_virtual_machine" "regular" {
  name                  = "regular"
  resource_group_name   = "acme"
  location              = "westeurope"
  size                  = "Standard_D2s_v5"
  admin_username        = "builder"
  network_interface_ids = ["${local.group}/providers/Microsoft.Network/networkInterfaces/a"]
  admin_password        = local.password
  eviction_policy       = "Delete" # want refused-on-create: needs priority
  os_disk {
    caching              = "None"
    storage_account_type = "Standard_LRS"
  }
  source_image_id = "${local.group}/providers/Microsoft.Compute/images/base"
}
resource "azurerm_windows_virtual_machine" "hot" {
  name                  = "hot"
  resource_group_name   = "acme"
  location              = "westeurope"
  size                  = "Standard_D2s_v5"
  admin_username        = "builder"
  network_interface_ids = ["${local.group}/providers/Microsoft.Network/networkInterfaces/a"]
  admin_password        = local.password
  hotpatching_enabled   = true # want refused-on-create: needs patch_mode
  os_disk {
    caching              = "None"
    storage_account_type = "Standard_LRS"
  }
  source_image_id = "${local.group}/providers/Microsoft.Compute/images/base"
}
resource "azurerm_windows_virtual_machine" "good" {
  name                  = "vm-build-agent-prod-01"
  resource_group_name   = "acme"
  location              = "westeurope"
  size                  = "Standard_D2s_v5"
  admin_username        = "builder"
  network_interface_ids = ["${local.group}/providers/Microsoft.Network/networkInterfaces/a"]
  admin_password        = local.password
  priority              = "Spot"
  eviction_policy       = "Delete"
  patch_mode            = "AutomaticByPlatform"
  reboot_setting        = "Never"
  computer_name         = "build"
  os_disk {
    caching              = "None"
    storage_account_type = "Standard_LRS"
  }
  source_image_id = "${local.group}/providers/Microsoft.Compute/images/base"
}
resource "azurerm_windows_virtual_machine" "long_name" {
  resource_group_name   = "acme"
  location              = "westeurope"
  name                  = "vm-build-agent-prod-02" # want refused-name: at most 15 characters. This one has 22 characters. Set computer_name
  size                  = "Standard_D2s_v5"
  admin_username        = "builder"
  network_interface_ids = ["${local.group}/providers/Microsoft.Network/networkInterfaces/a"]
  admin_password        = local.password
  os_disk {
    caching              = "None"
    storage_account_type = "Standard_LRS"
  }
  source_image_id = "${local.group}/providers/Microsoft.Compute/images/base"
}
resource "azurerm_linux_virtual_machine" "no_key" { # want refused-on-create: admin_ssh_key
  name                  = "nokey"
  resource_group_name   = "acme"
  location              = "westeurope"
  size                  = "Standard_D2s_v5"
  admin_username        = "builder"
  network_interface_ids = ["${local.group}/providers/Microsoft.Network/networkInterfaces/a"]
  admin_password        = local.password
  os_disk {
    caching              = "None"
    storage_account_type = "Standard_LRS"
  }
  source_image_id = "${local.group}/providers/Microsoft.Compute/images/base"
}
resource "azurerm_linux_virtual_machine" "no_password" {
  name                            = "nopassword"
  resource_group_name             = "acme"
  location                        = "westeurope"
  size                            = "Standard_D2s_v5"
  admin_username                  = "builder"
  network_interface_ids           = ["${local.group}/providers/Microsoft.Network/networkInterfaces/a"]
  disable_password_authentication = false # want refused-on-create: needs an admin_password
  os_disk {
    caching              = "None"
    storage_account_type = "Standard_LRS"
  }
  source_image_id = "${local.group}/providers/Microsoft.Compute/images/base"
}
resource "azurerm_linux_virtual_machine" "underscore" {
  resource_group_name             = "acme"
  location                        = "westeurope"
  name                            = "vm_build" # want refused-name: no punctuation
  size                            = "Standard_D2s_v5"
  admin_username                  = "builder"
  network_interface_ids           = ["${local.group}/providers/Microsoft.Network/networkInterfaces/a"]
  admin_password                  = local.password
  disable_password_authentication = false
  os_disk {
    caching              = "None"
    storage_account_type = "Standard_LRS"
  }
  source_image_id = "${local.group}/providers/Microsoft.Compute/images/base"
}
resource "azurerm_linux_virtual_machine" "good" {
  name                            = "linux.good"
  resource_group_name             = "acme"
  location                        = "westeurope"
  size                            = "Standard_D2s_v5"
  admin_username                  = "builder"
  network_interface_ids           = ["${local.group}/providers/Microsoft.Network/networkInterfaces/a"]
  admin_password                  = local.password
  disable_password_authentication = false
  os_disk {
    caching              = "None"
    storage_account_type = "Standard_LRS"
  }
  source_image_id = "${local.group}/providers/Microsoft.Compute/images/base"
}
resource "azurerm_windows_virtual_machine_scale_set" "rolling" {
  name                = "rolling"
  resource_group_name = "acme"
  location            = "westeurope"
  sku                 = "Standard_D2s_v5"
  instances           = 1
  admin_username      = "builder"
  admin_password      = local.password
  upgrade_mode        = "Rolling" # want refused-on-create: rolling_upgrade_policy
  os_disk {
    caching              = "None"
    storage_account_type = "Standard_LRS"
  }
  source_image_id = "${local.group}/providers/Microsoft.Compute/images/base"
  network_interface {
    name = "a"
    ip_configuration {
      name = "a"
    }
  }
}
resource "azurerm_managed_disk" "copy" {
  name                 = "copy"
  resource_group_name  = "acme"
  location             = "westeurope"
  storage_account_type = "Standard_LRS"
  create_option        = "Copy" # want refused-on-create: source_resource_id
}
resource "azurerm_managed_disk" "import" {
  name                 = "import"
  resource_group_name  = "acme"
  location             = "westeurope"
  storage_account_type = "Standard_LRS"
  create_option        = "Import" # want refused-on-create: source_uri
}
resource "azurerm_kubernetes_cluster" "fixed" {
  name                = "fixed"
  resource_group_name = "acme"
  location            = "westeurope"
  dns_prefix          = "acme"
  default_node_pool {
    name      = "system"
    vm_size   = "Standard_D2s_v5"
    min_count = 1 # want refused-on-create: min_count needs auto_scaling_enabled
    max_count = 3
  }
  identity {
    type = "SystemAssigned"
  }
}
resource "azurerm_kubernetes_cluster" "unbounded" {
  name                = "unbounded"
  resource_group_name = "acme"
  location            = "westeurope"
  dns_prefix          = "acme"
  default_node_pool {
    name                 = "system"
    vm_size              = "Standard_D2s_v5"
    auto_scaling_enabled = true # want refused-on-create: needs a min_count
  }
  identity {
    type = "SystemAssigned"
  }
}
resource "azurerm_kubernetes_cluster" "too_many" {
  name                = "toomany"
  resource_group_name = "acme"
  location            = "westeurope"
  dns_prefix          = "acme"
  default_node_pool {
    name                 = "system"
    vm_size              = "Standard_D2s_v5"
    auto_scaling_enabled = true
    node_count           = 4 # want refused-on-create: at most max_count
    min_count            = 1
    max_count            = 3
  }
  identity {
    type = "SystemAssigned"
  }
}
resource "azurerm_kubernetes_cluster" "too_few" {
  name                = "toofew"
  resource_group_name = "acme"
  location            = "westeurope"
  dns_prefix          = "acme"
  default_node_pool {
    name                 = "system"
    vm_size              = "Standard_D2s_v5"
    auto_scaling_enabled = true
    node_count           = 1 # want refused-on-create: at least min_count
    min_count            = 2
    max_count            = 3
  }
  identity {
    type = "SystemAssigned"
  }
}
resource "azurerm_kubernetes_cluster" "pods" {
  name                = "pods"
  resource_group_name = "acme"
  location            = "westeurope"
  dns_prefix          = "acme"
  network_profile {
    network_plugin = "azure"
    pod_cidr       = "10.244.0.0/16" # want refused-on-create: overlay
    service_cidr   = "10.0.0.0/16"   # want refused-on-create: dns_service_ip
  }
  default_node_pool {
    name       = "system"
    vm_size    = "Standard_D2s_v5"
    node_count = 1
  }
  identity {
    type = "SystemAssigned"
  }
}
resource "azurerm_kubernetes_cluster" "dns" {
  name                = "dns"
  resource_group_name = "acme"
  location            = "westeurope"
  dns_prefix          = "acme"
  network_profile {
    network_plugin = "azure"
    dns_service_ip = "10.0.0.10" # want refused-on-create: needs a service_cidr
  }
  default_node_pool {
    name       = "system"
    vm_size    = "Standard_D2s_v5"
    node_count = 1
  }
  identity {
    type = "SystemAssigned"
  }
}
resource "azurerm_kubernetes_cluster" "identity" {
  name                      = "identity"
  resource_group_name       = "acme"
  location                  = "westeurope"
  dns_prefix                = "acme"
  workload_identity_enabled = true # want refused-on-create: oidc_issuer_enabled
  default_node_pool {
    name       = "system"
    vm_size    = "Standard_D2s_v5"
    node_count = 1
  }
  identity {
    type = "SystemAssigned"
  }
}
resource "azurerm_kubernetes_cluster" "costs" {
  name                  = "costs"
  resource_group_name   = "acme"
  location              = "westeurope"
  dns_prefix            = "acme"
  cost_analysis_enabled = true # want refused-on-create: sku_tier
  default_node_pool {
    name       = "system"
    vm_size    = "Standard_D2s_v5"
    node_count = 1
  }
  identity {
    type = "SystemAssigned"
  }
}
resource "azurerm_kubernetes_cluster" "good" {
  name                      = "good"
  resource_group_name       = "acme"
  location                  = "westeurope"
  dns_prefix                = "acme"
  workload_identity_enabled = true
  oidc_issuer_enabled       = true
  cost_analysis_enabled     = true
  sku_tier                  = "Standard"
  network_profile {
    network_plugin      = "azure"
    network_plugin_mode = "overlay"
    pod_cidr            = "10.244.0.0/16"
    service_cidrs       = ["10.0.0.0/16"]
    dns_service_ip      = "10.0.0.10"
  }
  default_node_pool {
    name                 = "system"
    vm_size              = "Standard_D2s_v5"
    auto_scaling_enabled = true
    min_count            = 2
    max_count            = 2
  }
  identity {
    type = "SystemAssigned"
  }
}
resource "azurerm_kubernetes_cluster" "unknown" {
  name                = "unknown"
  resource_group_name = "acme"
  location            = "westeurope"
  dns_prefix          = "acme"
  default_node_pool {
    name                 = "system"
    vm_size              = "Standard_D2s_v5"
    auto_scaling_enabled = var.unknown
    min_count            = 2
    max_count            = 3
  }
  identity {
    type = "SystemAssigned"
  }
}
resource "azurerm_kubernetes_cluster_node_pool" "fixed" {
  name                  = "fixed"
  kubernetes_cluster_id = "${local.group}/providers/Microsoft.ContainerService/managedClusters/existing"
  vm_size               = "Standard_D2s_v5"
  max_count             = 3 # want refused-on-create: max_count needs
}
resource "azurerm_kubernetes_cluster_node_pool" "reversed" {
  name                  = "reversed"
  kubernetes_cluster_id = "${local.group}/providers/Microsoft.ContainerService/managedClusters/existing"
  vm_size               = "Standard_D2s_v5"
  auto_scaling_enabled  = true
  min_count             = 3 # want refused-on-create: at least min_count
  max_count             = 1
}
resource "azurerm_kubernetes_cluster_node_pool" "evicted" {
  name                  = "evicted"
  kubernetes_cluster_id = "${local.group}/providers/Microsoft.ContainerService/managedClusters/existing"
  vm_size               = "Standard_D2s_v5"
  eviction_policy       = "Delete" # want refused-on-create: Spot
}
resource "azurerm_kubernetes_cluster_node_pool" "good" {
  name                  = "good"
  kubernetes_cluster_id = "${local.group}/providers/Microsoft.ContainerService/managedClusters/existing"
  vm_size               = "Standard_D2s_v5"
  auto_scaling_enabled  = true
  min_count             = 0
  max_count             = 3
}
resource "azurerm_kubernetes_cluster_node_pool" "zeros" {
  name                  = "zeros"
  kubernetes_cluster_id = "${local.group}/providers/Microsoft.ContainerService/managedClusters/existing"
  vm_size               = "Standard_D2s_v5"
  min_count             = 0
  max_count             = 0
}
resource "azurerm_storage_account" "nfs" {
  name                     = "nfs"
  resource_group_name      = "acme"
  location                 = "westeurope"
  account_tier             = "Standard"
  account_replication_type = "LRS"
  nfsv3_enabled            = true # want refused-on-create: is_hns_enabled
}
resource "azurerm_storage_account" "lake" {
  name                     = "lake"
  resource_group_name      = "acme"
  location                 = "westeurope"
  account_tier             = "Standard"
  account_replication_type = "LRS"
  is_hns_enabled           = true
  blob_properties {
    versioning_enabled = true # want refused-on-create: cannot be used
  }
}
resource "azurerm_storage_account" "restore" {
  name                     = "restore"
  resource_group_name      = "acme"
  location                 = "westeurope"
  account_tier             = "Standard"
  account_replication_type = "LRS"
  blob_properties {
    versioning_enabled = true
    delete_retention_policy {}
    restore_policy { # want refused-on-create: change_feed_enabled
      days = 3
    }
  }
}
resource "azurerm_storage_account" "good" {
  name                     = "good"
  resource_group_name      = "acme"
  location                 = "westeurope"
  account_tier             = "Standard"
  account_replication_type = "LRS"
  is_hns_enabled           = true
  blob_properties {
    versioning_enabled = false
  }
}
resource "azurerm_public_ip" "by_default" {
  name                = "bydefault"
  resource_group_name = "acme"
  location            = "westeurope"
  allocation_method   = "Dynamic" # want refused-on-create: The default sku
}
resource "azurerm_public_ip" "standard" {
  name                = "standard"
  resource_group_name = "acme"
  location            = "westeurope"
  sku                 = "Standard"
  allocation_method   = "Dynamic" # want refused-on-create: "Static"
}
resource "azurerm_public_ip" "good" {
  name                = "good"
  resource_group_name = "acme"
  location            = "westeurope"
  allocation_method   = "Static"
}
resource "azurerm_public_ip" "imported" {
  name                = "imported"
  resource_group_name = "acme"
  location            = "westeurope"
  allocation_method   = "Dynamic"
}
import {
  to = azurerm_public_ip.imported
  id = "${local.group}/providers/Microsoft.Network/publicIPAddresses/imported"
}
resource "azurerm_network_interface" "no_subnet" {
  name                = "nosubnet"
  resource_group_name = "acme"
  location            = "westeurope"
  ip_configuration { # want refused-on-create: subnet_id
    name                          = "a"
    private_ip_address_allocation = "Dynamic"
  }
}
resource "azurerm_network_interface" "no_primary" { # want refused-on-create: primary
  name                = "noprimary"
  resource_group_name = "acme"
  location            = "westeurope"
  ip_configuration {
    name                          = "a"
    private_ip_address_allocation = "Dynamic"
    subnet_id                     = local.subnet
  }
  ip_configuration {
    name                          = "b"
    private_ip_address_allocation = "Dynamic"
    subnet_id                     = local.subnet
  }
}
resource "azurerm_network_interface" "good" {
  name                = "good"
  resource_group_name = "acme"
  location            = "westeurope"
  ip_configuration {
    name                          = "a"
    private_ip_address_allocation = "Dynamic"
    subnet_id                     = local.subnet
    primary                       = true
  }
  ip_configuration {
    name                          = "b"
    private_ip_address_allocation = "Dynamic"
    private_ip_address_version    = "IPv6"
  }
}
resource "azurerm_network_security_group" "both" { # want refused-on-create: but not both
  name                = "both"
  resource_group_name = "acme"
  location            = "westeurope"
  security_rule {
    name                    = "web"
    priority                = 100
    direction               = "Inbound"
    access                  = "Allow"
    protocol                = "Tcp"
    destination_port_range  = "80"
    destination_port_ranges = ["443"]
  }
}
resource "azurerm_network_security_group" "good" {
  name                = "good"
  resource_group_name = "acme"
  location            = "westeurope"
  security_rule {
    name                    = "web"
    priority                = 100
    direction               = "Inbound"
    access                  = "Allow"
    protocol                = "Tcp"
    destination_port_range  = "80"
    destination_port_ranges = []
  }
}
resource "azurerm_bastion_host" "basic" {
  name                = "basic"
  resource_group_name = "acme"
  location            = "westeurope"
  tunneling_enabled   = true # want refused-on-create: "Standard" or above
  ip_configuration {
    name                 = "main"
    subnet_id            = local.subnet
    public_ip_address_id = "${local.group}/providers/Microsoft.Network/publicIPAddresses/a"
  }
}
resource "azurerm_service_plan" "free" {
  name                = "free"
  resource_group_name = "acme"
  location            = "westeurope"
  os_type             = "Linux"
  sku_name            = "F1"
}
resource "azurerm_linux_web_app" "always_on" {
  name                = "alwayson"
  resource_group_name = "acme"
  location            = "westeurope"
  service_plan_id     = azurerm_service_plan.free.id
  site_config {} # want refused-on-create: always_on = false
}
resource "azurerm_linux_web_app" "good" {
  name                = "good"
  resource_group_name = "acme"
  location            = "westeurope"
  service_plan_id     = azurerm_service_plan.free.id
  site_config {
    always_on = false
  }
}
resource "azurerm_mssql_database" "serverless" {
  name         = "serverless"
  server_id    = "${local.group}/providers/Microsoft.Sql/servers/existing"
  sku_name     = "GP_S_Gen5_2"
  license_type = "BasePrice" # want refused-on-create: serverless
}
resource "azurerm_postgresql_flexible_server" "replica" {
  name                = "replica"
  resource_group_name = "acme"
  location            = "westeurope"
  create_mode         = "Replica" # want refused-on-create: source_server_id
}
resource "azurerm_mysql_flexible_server" "replica" {
  name                = "replica"
  resource_group_name = "acme"
  location            = "westeurope"
  create_mode         = "Replica" # want refused-on-create: source_server_id
}
resource "azurerm_redis_cache" "backup" {
  name                = "backup"
  resource_group_name = "acme"
  location            = "westeurope"
  capacity            = 1
  family              = "C"
  sku_name            = "Standard"
  redis_configuration {
    rdb_backup_enabled = true # want refused-on-create: Premium
  }
}
resource "azurerm_servicebus_namespace" "standard" {
  name                = "standard"
  resource_group_name = "acme"
  location            = "westeurope"
  sku                 = "Standard"
  capacity            = 1 # want refused-on-create: capacity needs
}
resource "azurerm_servicebus_namespace" "premium" {
  name                = "premium"
  resource_group_name = "acme"
  location            = "westeurope"
  sku                 = "Premium" # want refused-on-create: premium_messaging_partitions
  capacity            = 1
}
resource "azurerm_servicebus_namespace" "no_capacity" {
  name                         = "nocapacity"
  resource_group_name          = "acme"
  location                     = "westeurope"
  sku                          = "Premium" # want refused-on-create: needs a capacity
  premium_messaging_partitions = 1
}
resource "azurerm_eventhub_namespace" "basic_rules" { # want refused-on-create: network_rulesets
  name                = "basicrules"
  resource_group_name = "acme"
  location            = "westeurope"
  sku                 = "Basic"
  network_rulesets {
    default_action = "Allow"
  }
}
