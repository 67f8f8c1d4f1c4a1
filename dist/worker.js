import module from 'node:module';

module.enableCompileCache?.();
const { worker } = await import('./lib/index.js');
await worker();
