import module from 'node:module';

module.enableCompileCache?.();
if (process.version.startsWith('v20.')) {
  process.getBuiltinModule('v8').setFlagsFromString('--interrupt-budget=700000 --semi-space-growth-factor=16');
}
const { action } = await import('./lib/index.js');
await action();
