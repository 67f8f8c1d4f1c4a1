import { chmodSync, readFileSync } from 'node:fs';
import type { Project } from './project.js';

/** Puts a git on the project's PATH that notes each start, runs `before` and then the real git. Gives the starts so far. */
export function watchGit(project: Project, before = ''): () => string[] {
  const log = project.path('../git-starts');
  const script = `#!/bin/sh\necho "$*" >> ${log}\n${before}\nexec ${project.git('--exec-path')}/git "$@"\n`;
  project.write({ '../bin/git': script, '../git-starts': '' });
  chmodSync(project.path('../bin/git'), 0o755);
  project.environment.PATH = `${project.path('../bin')}:${process.env.PATH}`;
  return () => readFileSync(log, 'utf8').split('\n').filter(Boolean);
}
