import { BY_DESIGN, FILES, type KnownProvider } from './facts.js';

export const DOCKER: KnownProvider = {
  sources: ['kreuzwerker/docker'],
  types: [
    ['docker_volume', FILES],
    ['docker_container docker_image', BY_DESIGN],
  ],
};
