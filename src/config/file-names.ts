import type { DirectoryEntry } from '../host/index.js';
import type { Dialect } from './dialect/dialect.js';

const CONFIGURATION = /\.(?:tf|tofu)(?:\.json)?$/;
const TEST = /\.(?:tf|tofu)test\.(?:hcl|json)$/;
const QUERY = /\.tfquery\.(?:hcl|json)$/;
const MOCK_DATA = /\.tfmock\.(?:hcl|json)$/;
const FORMATTABLE = /\.(?:tf|tofu|tfvars|(?:tftest|tofutest|tfmock|tfquery)\.hcl)$/;
const OVERRIDE = /(?:^|_)override\.(?:tf|tofu)(?:\.json)?$/;
const TEMPLATE =
  /(?<=\.(?:tf|tofu)(?:\.json)?)\.(?:jinja2?|j2|tpl|tmpl|gotmpl|tftpl|template|erb|mustache|hbs|liquid|in|jsonnet)$/;
const TOFU_EXTENSION = /\.tofu(?=(?:\.json|test\.hcl|test\.json)?$)/;

/** In either dialect. Hidden files are passed over, and editors' backups have other endings. */
export function isConfigurationFile(name: string): boolean {
  return CONFIGURATION.test(name) && !name.startsWith('.');
}

/** `main.tf` for `main.tf.jinja`. Undefined for a file that is no template of a configuration file. */
export function generatedName(name: string): string | undefined {
  return TEMPLATE.test(name) && !name.startsWith('.') ? name.replace(TEMPLATE, '') : undefined;
}

export function isTestFile(name: string): boolean {
  return TEST.test(name) && !name.startsWith('.');
}

export function isQueryFile(name: string): boolean {
  return QUERY.test(name) && !name.startsWith('.');
}

export function isMockDataFile(name: string): boolean {
  return MOCK_DATA.test(name) && !name.startsWith('.');
}

/** Whether `terraform fmt` or `tofu fmt` takes a file of this name. */
export function isFormattable(name: string): boolean {
  return FORMATTABLE.test(name);
}

export function isOverrideFile(name: string): boolean {
  return OVERRIDE.test(name);
}

export function isTofuFile(name: string): boolean {
  return TOFU_EXTENSION.test(name);
}

/** The names of the files of one kind that a dialect reads. For OpenTofu, `x.tofu` hides `x.tf`. */
export function selectFiles(
  entries: readonly DirectoryEntry[],
  isOfKind: (name: string) => boolean,
  dialect: Dialect,
): string[] {
  const names = entries.filter(({ name, kind }) => kind !== 'directory' && isOfKind(name)).map(({ name }) => name);
  if (!dialect.readsTofuFiles) return names.filter((name) => !isTofuFile(name));
  const hidden = new Set(names.filter(isTofuFile).map((name) => name.replace(TOFU_EXTENSION, '.tf')));
  return names.filter((name) => !hidden.has(name));
}
