/** Every way in which Terraform 1.15 and OpenTofu 1.11 differ. No other code asks which of the two it is. */
export interface Dialect {
  readonly name: 'terraform' | 'opentofu';
  /** As sentences name it. */
  readonly product: string;
  /** The host of a provider or module address that names none. */
  readonly registryHost: string;
  /** `tofu.workspace` means `terraform.workspace`. */
  readonly hasTofuSymbol: boolean;
  /** `action` blocks, `action_trigger` and references to actions. */
  readonly hasActions: boolean;
}

export const TERRAFORM: Dialect = {
  name: 'terraform',
  product: 'Terraform',
  registryHost: 'registry.terraform.io',
  hasTofuSymbol: false,
  hasActions: true,
};

export const OPENTOFU: Dialect = {
  name: 'opentofu',
  product: 'OpenTofu',
  registryHost: 'registry.opentofu.org',
  hasTofuSymbol: true,
  hasActions: false,
};
