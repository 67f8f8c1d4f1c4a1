import { describe, vi } from 'vitest';

const windows = await vi.hoisted(() => import('../support/windows.js'));
vi.mock('node:path', async (real) => windows.windowsPath(await real()));
vi.mock('node:os', async (real) => windows.windowsOs(await real()));
vi.mock('node:fs', async (real) => windows.windowsFs(await real()));
vi.mock('node:child_process', async (real) => windows.windowsChildProcess(await real()));

describe('on Windows', async () => {
  await import('../deployments/terragrunt/units.test.js');
  await import('../deployments/terragrunt/autoinclude.test.js');
  await import('../deployments/terragrunt/between-units.test.js');
  await import('../deployments/atlantis.test.js');
  await import('../deployments/contracts.test.js');
  await import('../deployments/declared.test.js');
  await import('../deployments/discovery.test.js');
  await import('../deployments/modules.test.js');
  await import('../deployments/roots.test.js');
});
