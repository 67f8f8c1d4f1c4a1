import type { WritableItem } from '../../src/hcl/index.js';
import { numberValue, objectValue, stringValue, tupleValue, type Value } from '../../src/values/index.js';

/** Valid files that use every part of the grammar, as seeds for mutation. */
export const NATIVE_SAMPLE = `# A comment.
variable "names" { default = ["a", "b\\n\\u00e9"] }

locals {
  sum   = (1 + 2.5) * -3 % 4 >= 1e3 || !true ? null : max([1, 2]...)
  pairs = { for k, v in var.names : upper(v) => k... if v != "" }
  list  = [for v in var.names : "\${v}-$\${kept}"]
  ids   = [aws_vpc.main[*].tags["x"], aws_vpc.main.*.id[0], local.list.0, local.list[local.sum]]
  text  = "%{if local.sum > 1}a%{else}b%{endif} %{for v in local.list~} \${~v} %{endfor}"
  doc   = <<-EOT
    first \${lower("A")}
    %{ if true ~}
      second
    %{ endif ~}
  EOT
}

resource "terraform_data" "main" {
  input = {
    a = 1, "b" : provider::time::parse("x") /* why */
    (local.text) = [
      1, // one
    ]
  }
  lifecycle {
    ignore_changes = [input]
  }
}
`;

export const JSON_SAMPLE = `{
  "locals": { "a": [1, -2.5e3, true, null], "b": { "c": "x\\n\${local.a[0]}" } },
  "output": { "o": [{ "value": "v" }] }
}
`;

const tags = new Map<string, Value>([
  ['z', numberValue(1)],
  ['for', objectValue(new Map())],
  ['a b', tupleValue([numberValue(1), numberValue(-2)])],
]);

/** Every kind of thing that the writer takes. */
export const WRITABLE_SAMPLE: readonly WritableItem[] = [
  { kind: 'comment', text: 'First line.\n\nThird line.' },
  {
    kind: 'block',
    type: 'resource',
    labels: ['local_file', 'a'],
    items: [
      { kind: 'attribute', name: 'content', value: stringValue('a') },
      { kind: 'attribute', name: 'id', value: stringValue('b') },
      { kind: 'attribute', name: 'tags', value: objectValue(tags) },
      { kind: 'blank' },
      { kind: 'block', type: 'lifecycle', labels: [], items: [] },
    ],
  },
];
