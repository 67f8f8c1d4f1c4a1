// From the manual of Terraform 1.16, of which no binary was at hand.
import { expect, it } from 'vitest';
import { findingsOf, Project } from '../support/project.js';

function triggering(argument: string, trigger: string): string {
  return `action "local_command" "a" {
  config { command = ${argument} }
}
resource "terraform_data" "a" {
  lifecycle {
    action_trigger {
      actions = [action.local_command.a]
      ${trigger}
    }
  }
}
`;
}

it.each([
  {
    argument: 'caller.id',
    trigger: 'events = [before_create, before_destroy, after_destroy]\non_failure = taint',
    want: [],
  },
  { argument: 'caller.id', trigger: 'events = [after_create]\ncondition = caller.input == null', want: [] },
  { argument: 'caller.idd', trigger: 'events = [after_create]', want: ['error main.tf:2 Unsupported attribute'] },
  {
    argument: '"a"',
    trigger: 'events = [after_create]\non_failure = fail',
    want: ['error main.tf:9 Invalid "on_failure" keyword'],
  },
  {
    argument: 'terraform_data.a.id',
    trigger: 'events = [before_create]\non_failure = halt',
    want: ['warning main.tf:2 Cycle: action.local_command.a, terraform_data.a'],
  },
])('judges an action that reads $argument on $trigger', async ({ argument, trigger, want }) => {
  const project = new Project({ 'main.tf': triggering(argument, trigger) });
  project.environment.TF_CLI_CONFIG_FILE = process.env.TF_CLI_CONFIG_FILE;
  const findings = findingsOf(await project.validate());
  expect(project.brief(findings).map((line, at) => `${findings[at].severity} ${line}`)).toEqual(want);
});
