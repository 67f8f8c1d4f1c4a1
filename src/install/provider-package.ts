/**
 * A chosen version of a provider, which agrees with the lock file. Choosing downloads the plugin only when nothing
 * else can show that agreement.
 */
export interface ProviderPackage {
  readonly address: string;
  /** Undefined under `dev_overrides`. */
  readonly version: string | undefined;
  /** Names this very build, for keying what is remembered about it. */
  readonly buildId: string;
  /** Whether the plugin lies inside the checkout, where a pull request can put one. */
  readonly insideCheckout: boolean;
  /** Whether the repository's commits hold the plugin, or lead to it by a link or by a CLI configuration. */
  readonly isTracked: boolean;
  /** Fetches, verifies and unpacks the plugin if need be, and gives its path. Rejects with an `InstallError`. */
  executable(): Promise<string>;
}
