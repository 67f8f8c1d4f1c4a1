import type { KnownProvider } from './facts.js';

export const TLS: KnownProvider = {
  sources: ['hashicorp/tls'],
  // It replaces a certificate for a new key only if the old key looks like PEM, and not like the digest that version 3 kept.
  planning: () => ({ valuesOnly: /^tls_/, replacingArguments: /^(?:(?:ca_)?private_key|ca_cert|cert_request)_pem$/ }),
};
