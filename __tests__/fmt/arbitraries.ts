import fc from 'fast-check';

const blank = fc.constantFrom('', '', ' ', '   ', '\t', ' /* c */ ');
/** Within brackets, lines may break anywhere. */
const gap = fc.oneof({ weight: 3, arbitrary: blank }, fc.constantFrom('\n', '\n\n  ', ' # note\n', '\r\n'));
const ending = fc.constantFrom('\n', '\n', '\n\n', ' # note\n', '// é  \n', '\r\n');
const name = fc.constantFrom('a', 'in', 'long_name', 'é-日');

type Part = string | fc.Arbitrary<string>;

function joined(...parts: Part[]): fc.Arbitrary<string> {
  return fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((all) => all.join(''));
}

function some(item: fc.Arbitrary<string>): fc.Arbitrary<string> {
  return fc.array(item, { maxLength: 4 }).map((items) => items.join(''));
}

/** Valid files with every kind of expression, spaced at random. None has a value that is just `"${...}"`. */
export const carelessFile: fc.Arbitrary<string> = fc.letrec<Record<'value' | 'body', string>>((tie) => {
  const value = tie('value');
  const operator = fc.constantFrom('+', ' -', '*', '%', '==', '!=', '<=', '>', '&&', '||');
  const item = joined(
    blank,
    fc.oneof(name, fc.constant('"k e y"')),
    blank,
    fc.constantFrom('=', ':'),
    blank,
    value,
    ending,
  );
  return {
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(name, fc.constantFrom('1', '2.5e3', '""', '"a  b"', '"\\"$${a}"')),
      joined(fc.constantFrom('-', '!'), blank, value),
      joined(value, blank, operator, blank, value),
      joined('(', gap, value, gap, '?', gap, value, gap, ':', gap, value, gap, ')'),
      joined(name, blank, fc.constantFrom('. b', '[ 0 ]', '[*] .b', '.*.b')),
      joined(fc.constantFrom('f', 'p :: q::f'), blank, '(', some(joined(gap, value, gap, ',')), gap, ')'),
      joined('[', some(joined(gap, value, gap, ',')), gap, ']'),
      joined('{', gap, some(item), blank, '}'),
      joined('[', gap, 'for k,v in ', gap, value, gap, ':', gap, value, ' if ', value, gap, ']'),
      joined('{', gap, 'for v in ', value, ':', gap, value, '=>', gap, value, ' ...', gap, '}'),
      joined('"a ${', gap, value, gap, '}%{~ if ', value, blank, '} b %{ endif ~}"'),
      joined('(<<-END\n  a = ${', gap, value, gap, '}\n    b\n  END\n', blank, ')'),
    ),
    body: fc
      .array(
        fc.oneof(
          { maxDepth: 3 },
          joined(blank, '=', blank, value, blank, ending),
          joined(fc.constantFrom('', ' label', '"a" "b"'), blank, '{', ending, tie('body'), blank, '}', ending),
        ),
        { maxLength: 5 },
      )
      .map((items) => items.map((rest, at) => `${' '.repeat(at % 3)}${'n'.repeat(at + 1)}${rest}`).join('')),
  };
}).body;
