import { quote } from '../../diagnostics/index.js';
import { defineRule } from '../rule.js';

export const breakingInterface = defineRule({
  code: 'breaking-interface',
  topic: 'What a change does',
  meaning:
    'The change removes a variable or output of a module that others call, or adds a required variable; keep the old interface, or release a major version.',
  reads: 'interface',
  stage: 'change',
  severity: 'warning',
  check({ before, after }, report) {
    for (const { name, header } of before.variables.values()) {
      if (after.variables.has(name) || after.mayHaveLost(name)) continue;
      const detail = `The module no longer has the variable ${quote(name)}, so each caller that sets it fails.`;
      report({ summary: 'Variable removed from a module', detail, subject: header, identity: name });
    }
    for (const { name, header } of before.outputs.values()) {
      if (after.outputs.has(name) || after.mayHaveLost(name)) continue;
      const detail = `The module no longer has the output ${quote(name)}, so each caller that reads it fails.`;
      report({ summary: 'Output removed from a module', detail, subject: header, identity: name });
    }
    for (const { name, header, broken, default: fallback } of after.variables.values()) {
      const former = before.variables.get(name);
      const wasOptional = former ? former.default !== undefined : !before.mayHaveLost(name);
      if (fallback || broken || !wasOptional) continue;
      const detail = `The variable ${quote(name)} has no default, so each caller that does not set it fails. Give it one to keep them working.`;
      report({ summary: 'New required variable in a module', detail, subject: header });
    }
  },
});
