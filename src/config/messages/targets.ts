import { describePlace, error, warning, type Diagnostic, type Range } from '../../diagnostics/index.js';

export function invalidModuleStep(subject: Range): Diagnostic {
  const detail = 'A module is addressed as module.NAME, with at most one key: a string or a whole number in brackets.';
  return error('invalid-address', 'Invalid address operator', detail, subject);
}

export function invalidResourceAddress(subject: Range): Diagnostic {
  const detail =
    'This needs the address of a resource: TYPE.NAME, after any module.NAME steps and before at most one key.';
  return error('invalid-address', 'Invalid address', detail, subject);
}

export function keyInAddress(title: string, subject: Range): Diagnostic {
  const detail =
    'This address stands for a whole block, with all of its instances. End it at the name, and use no keys.';
  return error('invalid-address', title, detail, subject);
}

export function notManagedResource(title: string, blockType: string, subject: Range): Diagnostic {
  const detail = `This ${blockType} block needs the valid address of something that is kept in the state, such as a managed resource.`;
  return error('invalid-address', title, detail, subject);
}

export function mismatchedMove(subject: Range): Diagnostic {
  const detail = 'One address names a module and the other a resource. Make them both of one kind.';
  return error('invalid-address', 'Invalid "moved" addresses', detail, subject);
}

export function computedImportKey(subject: Range): Diagnostic {
  const detail = 'Without for_each, every key in this address must be a literal. Write the key out, or add for_each.';
  return error('invalid-import', 'Invalid expression', detail, subject);
}

export function importNeedsOneIdentifier(title: string, subject: Range): Diagnostic {
  return error('invalid-import', title, 'Set either "id" or "identity", but not both.', subject);
}

export function invalidImportProvider(subject: Range): Diagnostic {
  const detail =
    'An import uses the provider of the resource that it targets. Choose the provider there, and remove it here.';
  return error('invalid-import', 'Invalid import provider argument', detail, subject);
}

export function duplicateImport(address: string, subject: Range, first: Range): Diagnostic {
  const detail = `The import block at ${describePlace(first)} has the same target. Remove one of the two.`;
  return error('invalid-import', `Duplicate import configuration for ${JSON.stringify(address)}`, detail, subject);
}

export function importInChildModule(subject: Range): Diagnostic {
  const detail = 'This module is called by another, where it cannot import. Move its import blocks to the root module.';
  return error('invalid-import', 'Invalid import configuration', detail, subject);
}

export function removedNeedsDestroyTime(title: string, subject: Range): Diagnostic {
  return error('invalid-provisioner', title, 'A removed resource is never created again. Set when = destroy.', subject);
}

export function provisionerForModule(title: string, subject: Range): Diagnostic {
  const detail = 'This removed block names a module, and only a resource can have provisioners or a connection.';
  return error('invalid-provisioner', title, detail, subject);
}

export function removedWithoutLifecycle(subject: Range): Diagnostic {
  const detail = 'Say whether the object is destroyed or only forgotten: add lifecycle { destroy = true } or false.';
  return warning('unclear-removal', 'Missing lifecycle from the removed block', detail, subject);
}

export function provisionersNeverRun(subject: Range): Diagnostic {
  const detail = 'With destroy = false nothing is destroyed, so these provisioners never run.';
  return warning('unclear-removal', 'Removed block provisioners will not be executed', detail, subject);
}
