import type { Change } from '../findings/index.js';

export function destroys({ action }: Change): boolean {
  return action === 'destroy' || action === 'replace';
}
