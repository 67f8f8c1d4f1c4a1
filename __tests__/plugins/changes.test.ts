import { expect, it } from 'vitest';
import { compareAgain, describeChange } from '../changes/compare.js';
import { readRecordings } from '../recorded/archive.js';
import { Project } from '../support/project.js';

const HEAD = 'head/';
const recordings = readRecordings(new URL('../changes/cases/', import.meta.url));

/** The files of every case, each in a folder of its own. Those of the head replace the base's, and empty ones are deleted. */
function filesOf(side: 'base' | 'head'): Record<string, string | null> {
  const entries = recordings.flatMap(({ name, files }) =>
    Object.entries(files)
      .filter(([path]) => path.startsWith(HEAD) === (side === 'head'))
      .map(([path, text]) => [`${name}/${path.replace(HEAD, '')}`, text === '' ? null : text] as const),
  );
  return Object.fromEntries(entries);
}

// One run checks all the cases, so that each plugin starts once.
it('predicts what real plans do once the base is applied', async () => {
  const project = Project.committed(filesOf('base'));
  project.write(filesOf('head'));
  project.environment.TF_CLI_CONFIG_FILE = process.env.TF_CLI_CONFIG_FILE;
  const { roots } = await project.validate({ paths: recordings.map(({ name }) => name), compare: 'HEAD' });
  for (const { name, verdicts } of recordings) {
    const { changes = [], findings = [] } = roots.find(({ root }) => root === name) ?? {};
    const errors = findings.filter(({ severity }) => severity === 'error').map(({ summary }) => `error ${summary}`);
    const actions = changes.map((change) => describeChange({ ...change, because: [], atWorst: undefined }));
    expect.soft(errors.length > 0 ? errors : actions, name).toEqual(verdicts['terraform plan']);
  }
});

it('takes an unknown argument that the provider keeps in capitals for unchanged', async () => {
  const bucket = (team: string): string => `
variable "location" { type = string }

resource "google_storage_bucket" "a" {
  name     = "shop"
  project  = "shop"
  location = var.location
  labels   = { team = "${team}" }
}
`;
  const project = Project.committed({ 'main.tf': bucket('a') });
  project.write({ 'main.tf': bucket('b') });
  project.environment.TF_CLI_CONFIG_FILE = process.env.TF_CLI_CONFIG_FILE;
  expect((await compareAgain(project)).changes).toEqual(['update google_storage_bucket.a']);
});

it('reads a data source alike on both sides, beside a provider whose block is generated', async () => {
  const record = (name: string): string => `
data "aws_route53_zone" "${name}" {
  name = "example.com"
}
resource "aws_route53_record" "${name}" {
  zone_id  = data.aws_route53_zone.${name}.id
  name     = "${name}"
  type     = "TXT"
  ttl      = 60
  records  = ["a"]
}
`;
  const project = Project.committed({
    'terragrunt.hcl':
      'generate "p" {\n  path = "p.tf"\n  if_exists = "overwrite"\n  contents = run_cmd("./providers")\n}\n',
    'main.tf': `${record('near')}module "far" {\n  source = "./far"\n  providers = { aws = aws.east }\n}\n`,
    'far/main.tf': record('far'),
  });
  project.write({ 'queue.tf': 'resource "aws_sqs_queue" "a" {}\n' });
  project.environment.TF_CLI_CONFIG_FILE = process.env.TF_CLI_CONFIG_FILE;
  expect((await compareAgain(project)).changes).toEqual(['create aws_sqs_queue.a']);
});

it('tells once of the blocks that one edit replaces', async () => {
  const main = (length: number): string =>
    `locals { length = ${length} }\n` +
    ['a', 'b', 'c'].map((name) => `resource "random_string" "${name}" { length = local.length }\n`).join('') +
    `resource "random_string" "own" { length = ${length + 2} }\n`;
  const project = Project.committed({ 'main.tf': main(8) });
  project.write({ 'main.tf': main(9) });
  project.environment.TF_CLI_CONFIG_FILE = process.env.TF_CLI_CONFIG_FILE;
  const { stdout } = await project.cli(['validate', '--compare', 'HEAD']);
  expect(stdout.match(/^ {2}replace .*|main\.tf:\d+(?=:\d+, in)/gm)).toEqual([
    '  replace  random_string.a, random_string.b and random_string.c',
    '  replace  random_string.own',
    'main.tf:2',
    'main.tf:5',
  ]);
});

it.each(['code', 'code/', 'code//'])(
  'replaces what reads an archive of %s only when its files change',
  async (path) => {
    const main = `
data "archive_file" "a" {
  type        = "zip"
  source_dir  = "\${path.module}/${path}"
  output_path = "a.zip"
}

resource "terraform_data" "a" {
  triggers_replace = data.archive_file.a.output_md5
}
`;
    const project = Project.committed({ 'main.tf': main, 'code/main.py': 'old' });
    project.environment.TF_CLI_CONFIG_FILE = process.env.TF_CLI_CONFIG_FILE;
    project.write({ 'main.tf': `# A comment${main}` });
    expect(await compareAgain(project)).toMatchObject({ changes: [], findings: [] });
    project.write({ 'code/main.py': 'new' });
    expect((await compareAgain(project)).changes).toEqual(['replace terraform_data.a (triggers_replace)']);
  },
);

const ACCOUNT = `
provider "azurerm" {
  features {}
}

resource "azurerm_storage_account" "a" {
  name                     = "reports"
  resource_group_name      = "shop"
  location                 = "westeurope"
  account_tier             = "Standard"
  account_replication_type = "LRS"
}

resource "azurerm_storage_container" "a" {
  name = "logs"
`;
const BY_ID = 'storage_account_id = azurerm_storage_account.a.id';
const BY_NAME = 'storage_account_name = azurerm_storage_account.a.name';
const GOOGLE = `
provider "google" {
  project = "shop"
  region  = "europe-west1"
  zone    = "europe-west1-b"
}
`;
const DISK = `${GOOGLE}
resource "google_compute_disk" "a" {
  name = "data"
}
`;
const NETWORKS = ['a', 'b'].map((name) => `networks { network_url = google_compute_network.${name}.id }`);
const LAUNCH = `
variable "disks" { type = list(string) }
variable "others" { type = list(string) }

resource "aws_launch_configuration" "a" {
  image_id      = "ami-1"
  instance_type = "t3.micro"

  dynamic "ebs_block_device" {
    for_each = var.disks
    content {
      device_name = ebs_block_device.value
      volume_size = 10
    }
  }
}
`;

// Terraform 1.15.5 planned an edit of each kind against a state of the planned creations, with made-up ids. Where tfwalk
// is not given a variable, Terraform was given a value that causes the worst action.
const EDITS = [
  {
    name: 'container-of-a-replaced-account',
    base: `${ACCOUNT}${BY_ID}\n}`,
    edit: ['"LRS"', '"ZRS"'],
    changes: [
      'replace azurerm_storage_account.a (account_replication_type)',
      'replace azurerm_storage_container.a (storage_account_id)',
    ],
  },
  {
    name: 'container-that-names-a-renamed-account',
    base: `${ACCOUNT}${BY_NAME}\n}`,
    edit: ['"reports"', '"archive"'],
    changes: ['replace azurerm_storage_account.a (name)', 'replace azurerm_storage_container.a (storage_account_name)'],
  },
  {
    name: 'container-switched-to-the-id',
    base: `${ACCOUNT}${BY_NAME}\n}`,
    edit: [BY_NAME, BY_ID],
    changes: ['update azurerm_storage_container.a'],
  },
  {
    name: 'zone-of-the-provider-written-out',
    base: DISK,
    edit: ['name = "data"', 'name = "data"\nzone = "europe-west1-b"'],
    changes: [],
  },
  {
    name: 'another-zone-written-out',
    base: DISK,
    edit: ['name = "data"', 'name = "data"\nzone = "europe-west1-c"'],
    changes: ['unknown, at worst replace google_compute_disk.a'],
  },
  {
    name: 'unknown-flag-left-to-its-default',
    base: `${GOOGLE}
variable "automatic" { type = bool }

resource "google_compute_network" "a" {
  name                    = "main"
  auto_create_subnetworks = var.automatic
}
`,
    edit: ['auto_create_subnetworks = var.automatic', ''],
    changes: ['unknown, at worst replace google_compute_network.a'],
  },
  ...NETWORKS.map((network, at) => ({
    name: `member-${at}-taken-from-a-set-of-links`,
    base: `${GOOGLE}
resource "google_compute_network" "a" { name = "a" }
resource "google_compute_network" "b" { name = "b" }

resource "google_dns_managed_zone" "a" {
  name       = "inner"
  dns_name   = "inner.example."
  visibility = "private"

  private_visibility_config {
    ${NETWORKS.join('\n')}
  }
}
`,
    edit: [network, ''],
    changes: ['update google_dns_managed_zone.a'],
  })),
  {
    name: 'replaced-only-when-old-and-new-are-set',
    base: `
provider "azurerm" {
  features {}
}

variable "login" { type = string }

resource "azurerm_postgresql_flexible_server" "a" {
  name                = "orders"
  resource_group_name = "shop"
  location            = "westeurope"
  administrator_login = "psqladmin"
}
`,
    edit: ['"psqladmin"', 'var.login'],
    changes: ['unknown, at worst replace azurerm_postgresql_flexible_server.a'],
  },
  {
    name: 'unknown-argument-that-must-be-set',
    base: `
variable "runtime" { type = string }

resource "aws_lambda_function" "a" {
  function_name = "api"
  role          = "arn:aws:iam::123456789012:role/api"
  filename      = "api.zip"
  handler       = "main.handle"
  runtime       = "python3.12"
}
`,
    edit: ['"python3.12"', 'var.runtime'],
    changes: ['unknown, at worst update aws_lambda_function.a'],
  },
  {
    name: 'edit-beside-an-unknown-whose-form-is-checked',
    base: `
variable "engine_version" { type = string }

resource "aws_elasticache_cluster" "a" {
  cluster_id      = "sessions"
  engine          = "redis"
  engine_version  = var.engine_version
  node_type       = "cache.t4g.small"
  num_cache_nodes = 1
}
`,
    edit: ['"sessions"', '"carts"'],
    changes: ['replace aws_elasticache_cluster.a (cluster_id)'],
  },
  {
    name: 'unknown-flag-swapped-for-one-in-use',
    base: `
variable "secure" { type = bool }
variable "shared" { type = bool }

resource "aws_ebs_volume" "a" {
  availability_zone    = "eu-west-1a"
  type                 = "io2"
  iops                 = 100
  size                 = 10
  encrypted            = var.secure
  multi_attach_enabled = var.shared
}
`,
    edit: ['= var.secure', '= var.shared'],
    changes: ['unknown, at worst replace aws_ebs_volume.a'],
  },
  {
    name: 'edit-in-a-dynamic-block-over-an-unknown',
    base: LAUNCH,
    edit: ['= 10', '= 20'],
    changes: ['unknown, at worst replace aws_launch_configuration.a'],
  },
  {
    name: 'dynamic-block-over-another-unknown',
    base: LAUNCH,
    edit: ['var.disks', 'var.others'],
    changes: ['unknown, at worst replace aws_launch_configuration.a'],
  },
  {
    name: 'dynamic-block-over-an-unknown-deleted',
    base: `
variable "volumes" { type = list(string) }

resource "aws_ecs_task_definition" "a" {
  family                = "api"
  container_definitions = jsonencode([{ name = "api", image = "api" }])

  dynamic "volume" {
    for_each = var.volumes
    content { name = volume.value }
  }
}
`,
    edit: [/dynamic[^]*?\n {2}\}/, ''],
    changes: ['unknown, at worst replace aws_ecs_task_definition.a'],
  },
  {
    name: 'unknown-edited-in-one-of-two-blocks-of-a-set',
    base: `
variable "size" { type = number }

resource "aws_launch_configuration" "a" {
  image_id      = "ami-1"
  instance_type = "t3.micro"

  ebs_block_device { device_name = "xvdf" }
  ebs_block_device {
    device_name = "xvdg"
    volume_size = var.size
  }
}
`,
    edit: ['= var.size', '= var.size * 2'],
    changes: ['unknown, at worst replace aws_launch_configuration.a'],
  },
  {
    name: 'unknown-left-to-a-computed-default',
    base: `
variable "special" { type = bool }

resource "random_password" "a" {
  length  = 20
  special = var.special
}
`,
    edit: ['special = var.special', ''],
    changes: ['unknown, at worst replace random_password.a'],
  },
  { name: 'dynamic-block-left-as-it-is', base: LAUNCH, edit: ['resource', '# A comment\nresource'], changes: [] },
];

it('is not misled by what it makes up of an existing object', async () => {
  const project = Project.committed(Object.fromEntries(EDITS.map(({ name, base }) => [`${name}/main.tf`, base])));
  for (const { name, base, edit } of EDITS) project.write({ [`${name}/main.tf`]: base.replace(edit[0], edit[1]) });
  project.environment.TF_CLI_CONFIG_FILE = process.env.TF_CLI_CONFIG_FILE;
  const { roots } = await project.validate({ paths: EDITS.map(({ name }) => name), compare: 'HEAD' });
  for (const { name, changes } of EDITS) {
    expect.soft(roots.find(({ root }) => root === name)?.changes?.map(describeChange), name).toEqual(changes);
  }
});

function withPlugins(base: string, head: string): Project {
  const project = Project.committed({ 'main.tf': base });
  project.write({ 'main.tf': head });
  project.environment.TF_CLI_CONFIG_FILE = process.env.TF_CLI_CONFIG_FILE;
  return project;
}

// The titles are those of Terraform 1.15.5, with a state that holds the object.
it.each([
  { from: 'random_pet', to: 'random_uuid', want: 'Unable to Move Resource State' },
  { from: 'terraform_data', to: 'null_resource', want: 'Unable to Move Resource State' },
  { from: 'random_pet', to: 'terraform_data', want: 'Unsupported source provider for move operation' },
  { from: 'null_resource', to: 'terraform_data' },
])('moves a $from to a $to: $want', async ({ from, to, want }) => {
  const head = `resource "${to}" "a" {}\nmoved {\n  from = ${from}.a\n  to   = ${to}.a\n}\n`;
  const { findings } = await compareAgain(withPlugins(`resource "${from}" "a" {}\n`, head));
  expect(findings.map(({ severity, summary, location }) => [severity, summary, location.start.line])).toEqual(
    want ? [['error', want, 2]] : [],
  );
});

const volumes = (keys: string, zone: string, more = ''): string => `
provider "aws" {
  region = "eu-west-1"
}

resource "aws_ebs_volume" "a" {
  for_each          = toset(${keys})
  availability_zone = "${zone}"
  size              = 8
  type              = "gp2"
  iops              = 100
  ${more}
}
`;
const OLD_VOLUME = volumes('["old"]', 'eu-west-1a');

it.each([
  { name: 'is untouched', head: OLD_VOLUME, want: [] },
  { name: 'is updated', head: volumes('["old"]', 'eu-west-1a', 'tags = { Team = "a" }'), want: [] },
  { name: 'gets a sibling', head: volumes('["old", "new"]', 'eu-west-1a'), want: [['aws_ebs_volume.a["new"]']] },
  { name: 'is replaced', head: volumes('["old"]', 'eu-west-1b'), want: [['aws_ebs_volume.a["old"]']] },
])('reports an error that only a new volume gets for no other, when the old one $name', async ({ head, want }) => {
  const project = withPlugins(OLD_VOLUME, head);
  for (const run of ['first', 'remembered']) {
    const errors = (await compareAgain(project)).findings.filter(({ severity }) => severity === 'error');
    expect(
      errors.map(({ instances }) => instances),
      run,
    ).toEqual(want);
  }
});

it('tells the loss of data from a plain replacement by the kind of a manifest', async () => {
  const manifests = (name: string): string =>
    ['PersistentVolumeClaim', 'ConfigMap']
      .map(
        (kind) => `resource "kubernetes_manifest" "${kind}" {
  manifest = { apiVersion = "v1", kind = "${kind}", metadata = { name = "${name}", namespace = "default" } }
}
`,
      )
      .join('');
  const { findings } = await compareAgain(withPlugins(manifests('a'), manifests('b')));
  expect(findings.map(({ code, location }) => [code, location.start.line])).toEqual([
    ['data-loss', 2],
    ['forced-replacement', 5],
  ]);
});
