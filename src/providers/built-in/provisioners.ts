import { types, type Value } from '../../values/index.js';
import type { ProviderDiagnostic } from '../provider.js';
import { flatBlock, optional, required } from '../schema/builders.js';
import type { BlockSchema } from '../schema/schema.js';
import { namesSet } from './arguments.js';
import { fileWithBothSources, fileWithoutSource, remoteExecNeedsOneScript } from './messages.js';

const text = optional(types.string);
const texts = optional(types.list(types.string));
const flag = optional(types.bool);
const port = optional(types.number);

interface Provisioner {
  readonly schema: BlockSchema;
  readonly validate?: (config: Value) => ProviderDiagnostic[];
}

const PROVISIONERS = new Map<string, Provisioner>([
  [
    'file',
    {
      schema: flatBlock({ source: text, content: text, destination: required(types.string) }),
      validate: validateFile,
    },
  ],
  [
    'local-exec',
    {
      schema: flatBlock({
        command: required(types.string),
        interpreter: texts,
        working_dir: text,
        environment: optional(types.map(types.string)),
        quiet: flag,
      }),
    },
  ],
  ['remote-exec', { schema: flatBlock({ inline: texts, script: text, scripts: texts }), validate: validateRemoteExec }],
]);

export const PROVISIONER_TYPES: readonly string[] = [...PROVISIONERS.keys()];

/** One schema serves both SSH and WinRM: `validate` does not tell them apart. */
export const CONNECTION_SCHEMA: BlockSchema = flatBlock({
  host: required(types.string),
  type: text,
  user: text,
  password: text,
  port,
  timeout: text,
  script_path: text,
  target_platform: text,
  private_key: text,
  certificate: text,
  host_key: text,
  agent: flag,
  agent_identity: text,
  proxy_scheme: text,
  proxy_host: text,
  proxy_port: port,
  proxy_user_name: text,
  proxy_user_password: text,
  bastion_host: text,
  bastion_host_key: text,
  bastion_port: port,
  bastion_user: text,
  bastion_password: text,
  bastion_private_key: text,
  bastion_certificate: text,
  https: flag,
  insecure: flag,
  cacert: text,
  use_ntlm: flag,
});

export function provisionerSchema(type: string): BlockSchema | undefined {
  return PROVISIONERS.get(type)?.schema;
}

/** The rules that a provisioner's schema cannot state. `config` is of the schema's implied type. */
export function validateProvisioner(type: string, config: Value): ProviderDiagnostic[] {
  if (config.kind === 'unknown') return [];
  return PROVISIONERS.get(type)?.validate?.(config) ?? [];
}

function validateFile(config: Value): ProviderDiagnostic[] {
  const given = namesSet(config, ['source', 'content']);
  if (given.length === 1) return [];
  return [given.length === 0 ? fileWithoutSource() : fileWithBothSources()];
}

function validateRemoteExec(config: Value): ProviderDiagnostic[] {
  const given = namesSet(config, ['inline', 'script', 'scripts']);
  return given.length === 1 ? [] : [remoteExecNeedsOneScript(given)];
}
