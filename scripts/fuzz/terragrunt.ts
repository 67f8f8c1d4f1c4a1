import { join } from 'node:path';
import { validate } from '../../src/commands/index.js';
import {
  createModuleCache,
  loadConfiguration,
  ModuleLoader,
  TERRAFORM,
  type ModuleFetcher,
} from '../../src/config/index.js';
import { createDocumentCache, openUnit } from '../../src/deployments/index.js';
import type { Diagnostic } from '../../src/diagnostics/index.js';
import type { Finding } from '../../src/findings/index.js';
import { UNKNOWN } from '../../src/values/index.js';
import { write } from '../write-files.js';
import { DIRECTORY, MemoryFiles } from './memory-files.js';
import { mutate, type Dice } from './mutations.js';
import type { Sample } from './samples.js';

const TERRAGRUNT_FILES = Object.entries({
  'root.hcl': `locals {
  env = read_terragrunt_config(find_in_parent_folders("env.hcl")).locals
}
generate "names" {
  path      = "names.tf"
  if_exists = "overwrite"
  contents  = <<-EOT
    locals {
      region = "\${local.env.region}-\${get_aws_account_id()}"
    }
  EOT
}
remote_state {
  backend  = "local"
  generate = { path = "backend.tf", if_exists = "skip" }
  config   = { path = "\${path_relative_to_include()}/state" }
}
inputs = merge(local.env, { tags = { team = get_env("TEAM", "a") } })
`,
  'live/env.hcl': 'locals {\n  region = "west"\n  size   = 1\n}\n',
  'live/network/terragrunt.hcl': `include { path = find_in_parent_folders("root.hcl") }
terraform {
  source = "../../modules//app"
  extra_arguments "values" {
    commands  = get_terraform_commands_that_need_vars()
    arguments = ["-var", "size=2"]
    env_vars  = { TF_VAR_tags = "{}" }
  }
  before_hook "note" {
    commands = ["plan"]
    execute  = ["echo", "a"]
  }
}
`,
  'live/app/terragrunt.hcl': `include "root" {
  path           = find_in_parent_folders("root.hcl")
  merge_strategy = "deep"
  expose         = true
}
feature "large" { default = false }
terraform { source = "\${get_terragrunt_dir()}/../../modules//app" }
dependency "network" {
  config_path  = "../network"
  mock_outputs = { size = 1 }
}
inputs = {
  size = feature.large.value ? 9 : dependency.network.outputs.size
  tags = { region = include.root.locals.env.region }
}
`,
  'live/stack/terragrunt.stack.hcl': `locals { size = 3 }
unit "one" {
  source = "../../catalog/app"
  path   = "one"
  values = { size = local.size }
}
`,
  'catalog/app/terragrunt.hcl': `terraform { source = "\${dirname(find_in_parent_folders("root.hcl"))}/modules//app" }
inputs = { size = values.size }
`,
});

const MODULE = `variable "size" { type = number }
variable "tags" { default = {} }
output "size" { value = var.size }
`;

/** One of the Terragrunt files of a small repository, changed. */
export function mutatedUnits(dice: Dice, expression: string): Sample {
  const [[name, text], [, donor]] = [dice.pick(TERRAGRUNT_FILES), dice.pick(TERRAGRUNT_FILES)];
  return new Map([[name, mutate(text, { dice, donor, expression })]]);
}

function repositoryWith(sample: Sample): Sample {
  return new Map([...TERRAGRUNT_FILES, ...sample, ['modules/app/main.tf', MODULE]]);
}

const documents = createDocumentCache();
const modules = createModuleCache();
const fetchModule: ModuleFetcher = () => Promise.resolve(undefined);

/** Reads a unit that uses the changed file, in memory and with no module walked, which is many times as fast. */
export async function readUnit(sample: Sample): Promise<Diagnostic[]> {
  const [changed = ''] = sample.keys();
  const isOfStack = /stack|catalog/.test(changed);
  const unit = isOfStack ? 'stack/.terragrunt-stack/one' : changed.includes('network') ? 'network' : 'app';
  const files = new MemoryFiles(repositoryWith(sample));
  const machine = { repositoryDirectory: DIRECTORY, homeDirectory: '/home', variable: () => undefined };
  const opened = await openUnit(`${DIRECTORY}/live/${unit}`, {
    surroundings: { ...machine, files, documents, isIgnored: (path) => path.length % 2 === 0 },
    fetchModule,
    circleOf: () => Promise.resolve(new Map()),
    outputsOf: () => Promise.resolve(UNKNOWN),
  });
  const constants = { name: 'default', files: [], values: new Map(), isComplete: true };
  const loading = {
    ...machine,
    ...opened.loading,
    dialect: TERRAFORM,
    fetchModule,
    testDirectory: undefined,
    constants,
  };
  const configuration = await loadConfiguration(new ModuleLoader(opened.files, modules), loading);
  const { diagnostics } = opened.check(configuration, constants);
  return [...diagnostics, ...configuration.diagnostics];
}

/** Checks every unit offline. A run turns a crash into a finding, so that is thrown again. */
export async function checkUnits(sample: Sample, scratch: string): Promise<Finding[]> {
  const workingDirectory = join(scratch, 'units');
  write(workingDirectory, Object.fromEntries(repositoryWith(sample)));
  const environment = { HOME: scratch, TFWALK_CACHE_DIR: join(scratch, 'cache') };
  const { roots } = await validate({ workingDirectory, environment, recursive: true, offline: true, jobs: 1 });
  const findings = roots.flatMap((root) => root.findings);
  const crash = findings.find(({ code }) => code === 'internal-error');
  if (crash) throw new Error(crash.detail);
  return findings;
}
