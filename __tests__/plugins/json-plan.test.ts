import { expect, it } from 'vitest';
import { changeAt, changed, planOf } from '../json-plan/helpers.js';

function files(port: number, more = ''): Record<string, string> {
  const group = (name: string, source: string): string => `
resource "aws_security_group" "${name}" {
  name = "${name}"
  ingress {
    from_port       = ${port}
    to_port         = ${port}
    protocol        = "tcp"
    security_groups = [aws_security_group.${source}.id]
  }
  tags = { Peer = aws_security_group.${source}.id }
}`;
  return {
    'main.tf': `
provider "aws" { region = "eu-west-1" }
resource "aws_security_group" "old" { name = "old" }
resource "aws_db_instance" "same" {
  instance_class = "db.t3.micro"
  password       = sensitive("hunter2-hunter2")
  tags           = { Team = "web" }
}
${group('updated', 'old')}
${more && `resource "aws_security_group" "new" {\nname = "new"\ntags = {}\n}${group(more, 'new')}`}
`,
  };
}

// The expected values are those of Terraform 1.15.5 with aws 6.46.0.
it('has the values that the provider adds', async () => {
  const project = changed(files(80), files(8080, 'created'));
  project.environment.TF_CLI_CONFIG_FILE = process.env.TF_CLI_CONFIG_FILE;
  const { plan, text } = await planOf(project, '--compare', 'HEAD');
  const [same, updated, created] = ['db_instance.same', 'security_group.updated', 'security_group.created'].map(
    (name) => changeAt(plan, `aws_${name}`).change,
  );
  expect(same).toMatchObject({ actions: ['no-op'], after: { publicly_accessible: false, tags_all: { Team: 'web' } } });
  const rule = { from_port: 8080, description: '', self: false, cidr_blocks: [] };
  expect(updated).toMatchObject({ actions: ['update'], after: { ingress: [rule] } });
  expect(created).toMatchObject({
    after: { ingress: [rule] },
    after_unknown: { tags: true, ingress: [{ security_groups: true }] },
  });
  expect(changeAt(plan, 'aws_security_group.new').change.after.tags).toBeNull();
  expect(text).not.toContain('hunter2');
});
