import module from 'node:module';

module.enableCompileCache?.();
const { action } = await import('./lib/index.js');
await action();
