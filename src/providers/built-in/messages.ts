import { didYouMean, listOf, quote } from '../../diagnostics/index.js';
import type { Path } from '../../values/index.js';
import type { ProviderDiagnostic } from '../provider.js';

const INVALID_BACKEND = 'Invalid backend configuration';

function problem(summary: string, detail: string, path: Path = []): ProviderDiagnostic {
  return { severity: 'error', summary, detail, path };
}

export function fileWithoutSource(): ProviderDiagnostic {
  const detail = 'This provisioner has nothing to upload. Set "source" to a path, or "content" to the text itself.';
  return problem("Must provide one of 'source' or 'content'", detail);
}

export function fileWithBothSources(): ProviderDiagnostic {
  const detail = 'This provisioner uploads either a path or a text. Remove "source" or "content".';
  return problem("Cannot set both 'source' and 'content'", detail);
}

export function remoteExecNeedsOneScript(given: readonly string[]): ProviderDiagnostic {
  const found = given.length === 0 ? 'has nothing to run' : `sets ${listOf(given.map(quote))}`;
  const detail = `This provisioner ${found}. Set exactly one of "inline", "script" and "scripts".`;
  return problem('Invalid remote-exec provisioner configuration', detail);
}

export function readOnlyAttribute(name: string): ProviderDiagnostic {
  const detail = `terraform_data works out ${quote(name)} by itself. Remove it; a value to keep goes in "input".`;
  return problem(`"${name}" attribute is read-only`, detail, [name]);
}

export function unknownBackend(name: string, known: Iterable<string>): ProviderDiagnostic {
  const detail = `State cannot be read from a backend of type ${quote(name)}: there is none.${didYouMean(name, known)}`;
  return problem(INVALID_BACKEND, detail, ['backend']);
}

export function backendConfigNotObject(): ProviderDiagnostic {
  return problem(INVALID_BACKEND, 'Write "config" as an object of the backend\'s settings.', ['config']);
}

export function unknownBackendSetting(backend: string, name: string, known: Iterable<string>): ProviderDiagnostic {
  const detail = `The ${backend} backend has no setting named ${quote(name)}.${didYouMean(name, known)}`;
  return problem(INVALID_BACKEND, detail, ['config']);
}

export function missingBackendSettings(backend: string, names: readonly string[]): ProviderDiagnostic {
  const detail = `The ${backend} backend needs ${listOf(names.map(quote))} in "config".`;
  return problem(INVALID_BACKEND, detail, ['config']);
}

export function defaultsNotObject(): ProviderDiagnostic {
  const detail = 'Write "defaults" as an object with a value for each output that the state may lack.';
  return problem('Invalid default values', detail, ['defaults']);
}
