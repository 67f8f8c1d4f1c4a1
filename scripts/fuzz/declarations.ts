import { join } from 'node:path';
import { Repository } from '../../src/deployments/scan/repository.js';
import { survey } from '../../src/deployments/survey.js';
import type { Diagnostic } from '../../src/diagnostics/index.js';
import { destinationOf } from '../../src/host/index.js';
import { startRun, type Settings } from '../../src/options/index.js';
import { write } from '../write-files.js';
import { mutate, type Dice } from './mutations.js';
import type { Sample } from './samples.js';

const TFWALK_FILES = [
  `exclude = ["docs/**"]
ignore  = ["deprecated"]
checks  = ["format"]

roots "envs/*" {
  deployment {
    for_each  = keys(jsondecode(file("settings.json")))
    name      = each.key
    var_files = ["../../common.tfvars", "\${each.key}.tfvars"]
    workspace = "\${root.name}-\${each.key}"
    variables = { size = 2, tags = { path = root.path } }
  }
}
`,
  `roots "envs/app" {
  deployment {
    for_each  = { for name in fileset(".", "*.tfvars") : trimsuffix(name, ".tfvars") => [name] }
    var_files = each.value
  }
  deployment {
    name      = "spare"
    variables = merge({ size = "1" }, jsondecode(file("settings.json")))
  }
}
`,
];

const ATLANTIS_FILES = [
  `version: 3
projects:
  - &app
    name: "app"
    dir: envs/app
    workspace: dev
    workflow: built-in
  - <<: *app
    workflow: "script"
workflows:
  built-in:
    plan:
      steps:
        - init
        - plan:
            extra_args: ["-var-file", "$WORKSPACE.tfvars", "-var=size=2"]
  script:
    plan:
      steps:
        - env: { name: STAGE, value: dev }
        - run: terraform plan -var-file="\${STAGE}.tfvars" -out $PLANFILE
`,
];

const AROUND = {
  'common.tfvars': 'size = 1\n',
  'envs/app/main.tf': 'variable "size" {}\nresource "terraform_data" "a" {}\n',
  'envs/app/dev.tfvars': 'size = 3\n',
  'envs/app/settings.json': '{"dev": {}}',
};

/** A changed .tfwalk.hcl or atlantis.yaml, and the other of the two empty. */
export function mutatedDeclarations(dice: Dice, expression: string): Sample {
  const [name, texts] = dice.below(3) === 0 ? ['atlantis.yaml', ATLANTIS_FILES] : ['.tfwalk.hcl', TFWALK_FILES];
  const text = mutate(dice.pick(texts), { dice, donor: dice.pick(texts), expression });
  return new Map([
    ['.tfwalk.hcl', ''],
    ['atlantis.yaml', ''],
    [name, text],
  ]);
}

/** Finds the deployments of one small repository, with each sample's declarations in turn. */
export class DeclarationReader {
  readonly #settings: Settings;
  readonly #repository: Repository;

  constructor(scratch: string) {
    const workingDirectory = join(scratch, 'declarations');
    write(workingDirectory, { ...AROUND, '.tfwalk.hcl': '', 'atlantis.yaml': '' });
    const run = startRun({ workingDirectory, recursive: true, environment: { HOME: scratch } });
    this.#settings = run.settings;
    this.#repository = new Repository(this.#settings.repositoryDirectory, run);
  }

  async check(sample: Sample): Promise<Diagnostic[]> {
    const { host, directory } = this.#repository;
    host.pretend(
      new Map(Array.from(sample, ([name, text]) => [destinationOf(join(directory, name)), Buffer.from(text)])),
    );
    return (await survey(['.'], this.#repository, this.#settings)).problems.diagnostics;
  }
}
