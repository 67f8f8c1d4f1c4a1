provider "azurerm" {
  features {}
}

resource "azurerm_public_ip" "gateway" {
  name                = "gateway"
  resource_group_name = "acme"
  location            = "westeurope"
  allocation_method   = "Dynamic"
}
