import { error, quote, suggest, warning, type Diagnostic, type Range } from '../../diagnostics/index.js';

function invalidTest(title: string, detail: string, subject: Range): Diagnostic {
  return error('invalid-test-file', title, detail, subject);
}

export function experimentalInTest(title: string, name: string, subject: Range): Diagnostic {
  return invalidTest(title, `${quote(name)} works only in experimental builds. Remove it.`, subject);
}

export function versionInTestProvider(subject: Range): Diagnostic {
  const detail =
    'Tests use the provider versions of the configuration. Move this constraint to its required_providers.';
  return invalidTest('Version constraints are not allowed in test files', detail, subject);
}

export function runModuleWithoutSource(subject: Range): Diagnostic {
  return invalidTest(
    'Missing "source" attribute for module block',
    'Say which module this run uses: set "source".',
    subject,
  );
}

export function refreshOnlyWithoutRefresh(subject: Range): Diagnostic {
  return invalidTest(
    'Incompatible plan options',
    'The refresh-only mode does nothing but refresh. Remove refresh = false.',
    subject,
  );
}

export function notCheckable(subject: Range): Diagnostic {
  const detail =
    'Only what can have conditions can be expected to fail: a variable, output, resource, data source or check.';
  return invalidTest('Invalid `expect_failures` reference', detail, subject);
}

export function undefinedTestProvider(name: string, declared: Iterable<string>, subject: Range): Diagnostic {
  const { hint, fix } = suggest(name, declared, subject);
  const detail = `This test file has no provider or mock_provider block for ${name}.${hint}`;
  return error('invalid-test-file', `Missing provider definition for ${name}`, detail, subject, { fix });
}

export function overrideWithoutTarget(subject: Range): Diagnostic {
  return invalidTest('Missing target attribute', 'Say what this block overrides: set "target".', subject);
}

export function wrongKindOfTarget(title: string, wanted: string, subject: Range): Diagnostic {
  return invalidTest(title, `The target of this block must be ${wanted}.`, subject);
}

export function mockValuesNotObject(subject: Range): Diagnostic {
  return invalidTest('Object expected', 'Write the mocked values as an object: { name = value }.', subject);
}

export function absentOverrideTarget(address: string, subject: Range): Diagnostic {
  const detail = `The configuration under test has no ${address}, so this override does nothing. Correct the address, or remove the block.`;
  return warning('unused-test-override', 'Invalid override target', detail, subject);
}
