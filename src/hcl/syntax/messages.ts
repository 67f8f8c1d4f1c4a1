import {
  describePlace,
  error,
  quote,
  suggest,
  textOf,
  warning,
  type Diagnostic,
  type Range,
} from '../../diagnostics/index.js';
import type { FaultyToken } from './tokens.js';

/** The text of a syntax error, without its range. */
export type Wording = readonly [summary: string, detail: string];

export const PROBLEMS = {
  notAnItem: [
    'Argument or block definition required',
    'Only an argument (name = value) or a block can begin here. Look for a stray bracket, or a comment that is not closed.',
  ],
  nameAlone: [
    'Argument or block definition required',
    'Follow this name with "=" and a value to make an argument, or with braces to make a block.',
  ],
  quotedArgumentName: [
    'Invalid argument name',
    'Write the name of an argument without quotes. If this is meant to be a map, put "=" before its opening brace.',
  ],
  commaAfterArgument: [
    'Unexpected comma after argument',
    'Each argument of a block ends with its line. Remove the comma.',
  ],
  noNewlineAfterArgument: [
    'Missing newline after argument',
    'The value is complete before this point, so the line should end here.',
  ],
  noNewlineAfterBlock: [
    'Missing newline after block definition',
    'Nothing may follow the closing brace of a block on its line.',
  ],
  braceOnNextLine: [
    'Invalid block definition',
    'A block needs its opening brace on the same line as its type and labels.',
  ],
  equalsAfterLabel: [
    'Invalid block definition',
    'A block with labels takes no "=". Remove it, or keep only one name before it.',
  ],
  notALabel: [
    'Invalid block definition',
    'Only labels and an opening brace can follow a block type. For an argument, put "=" after the name.',
  ],
  templateInLabel: ['Invalid string literal', 'A label is fixed text, so it cannot hold ${ … } or %{ … }.'],
  unclosedLabel: ['Unterminated string literal', 'This label has no closing quote.'],
  unclosedBlock: [
    'Unclosed configuration block',
    'The file ends before this brace is closed. A "}" is missing from this block or from something inside it.',
  ],
  blockInOneLineBlock: [
    'Argument definition required',
    'A block on one line can hold only an argument. Put the nested block on a line of its own.',
  ],
  overfullOneLineBlock: [
    'Invalid single-argument block definition',
    'A block on one line holds one argument and then closes. Otherwise, start a new line after "{".',
  ],

  noExpression: ['Missing expression', 'The text ends where a value should come.'],
  notAnExpression: [
    'Invalid expression',
    'A value should begin here. To carry an expression over several lines, put it in parentheses.',
  ],
  extraAfterExpression: [
    'Extra characters after expression',
    'The expression is complete before this point. Remove the rest.',
  ],
  noFalseBranch: [
    'Missing false expression in conditional',
    'A conditional has the form condition ? a : b, and the ":" should come here.',
  ],
  unclosedParentheses: ['Unbalanced parentheses', 'A ")" should come here, to close the earlier "(".'],
  badNumber: ['Invalid number literal', 'This is not a number. If it is a version or an address, put it in quotes.'],
  noFunctionName: ['Missing function name', 'A name should follow "::".'],
  noOpenParenthesis: [
    'Missing open parenthesis',
    'A name with "::" in it is a function, so its arguments should follow in parentheses.',
  ],
  argumentAfterExpansion: [
    'Missing closing parenthesis',
    'Only the last argument can be expanded with "...", so ")" should follow it.',
  ],
  unclosedCall: ['Unterminated function call', 'The text ends before the ")" of this call.'],
  noArgumentSeparator: [
    'Missing argument separator',
    'Before this should come a comma, or the ")" that ends the call.',
  ],
  unclosedTuple: ['Unterminated tuple constructor expression', 'The text ends before this "[" is closed.'],
  noItemSeparator: ['Missing item separator', 'Before this should come a comma, or the "]" that ends the list.'],
  unclosedObject: ['Unterminated object constructor expression', 'The text ends before this "{" is closed.'],
  noObjectValue: ['Missing attribute value', 'Follow this key with "=" and a value.'],
  noKeySeparator: [
    'Missing key/value separator',
    'In an object, "=" should follow the key. If the object was meant to end earlier, add its "}".',
  ],
  noAttributeSeparator: [
    'Missing attribute separator',
    'Before this should come a comma, a new line, or the "}" that ends the object.',
  ],
  badForHead: [
    "Invalid 'for' expression",
    'It should begin as in "for value in collection :" or "for key, value in collection :".',
  ],
  unclosedFor: [
    "Invalid 'for' expression",
    'The for expression is complete before this point, so its closing bracket should come here.',
  ],
  forNeedsKey: [
    "Invalid 'for' expression",
    'In braces it builds an object, so write key => value. To build a list, use square brackets.',
  ],
  forTakesNoKey: [
    "Invalid 'for' expression",
    'In square brackets it builds a list, which has no keys or groups. To build an object, use braces.',
  ],
  badAttributeName: ['Invalid attribute name', 'A name should follow the dot. For any other key, use square brackets.'],
  badNameAfterSplat: ['Invalid attribute name', 'A name should follow each dot after this splat.'],
  chainedLegacyIndex: [
    'Invalid legacy index syntax',
    'Two indexes with dots read as one fraction. Write them in square brackets, as in [0][1].',
  ],
  unclosedIndex: ['Missing close bracket on index', 'An index has no "]" where its expression ends.'],
  unclosedSplat: ['Missing close bracket on splat index', 'A splat is written [*], with nothing else in the brackets.'],
  nestedSplat: ['Nested splat expression not allowed', 'One .* cannot follow another. Write both as [*].'],

  unclosedString: [
    'Unterminated template string',
    'The string cannot be read past this point, and has no closing quote before it.',
  ],
  newlineInString: [
    'Invalid multi-line string',
    'A quoted string is still open at the end of this line. Close it, or use a heredoc for several lines.',
  ],
  badHeredocOpener: [
    'Invalid expression',
    'A heredoc opens with <<NAME or <<-NAME, and nothing may follow on that line, not even a space.',
  ],
  unclosedHeredoc: [
    'Unterminated template string',
    'The heredoc has not ended by this point. Its marker must stand alone on a line, with a line ending after it.',
  ],
  unclosedInterpolation: ['Unclosed template interpolation sequence', 'A "${" in this string has no closing "}".'],
  colonInInterpolation: [
    'Extra characters after interpolation expression',
    'A colon cannot stand here. If this is for a shell or another language, write "$${" to keep it as text.',
  ],
  extraInInterpolation: [
    'Extra characters after interpolation expression',
    'The expression is complete before this point, so "}" should come here. To keep "${" as text, write "$${".',
  ],
  emptyDirective: [
    'Invalid template directive',
    '"%{" should be followed by if, else, endif, for or endfor. To keep it as text, write "%%{".',
  ],
  badForDirective: [
    "Invalid 'for' directive",
    'It should read "for value in collection" or "for key, value in collection".',
  ],
} as const satisfies Record<string, Wording>;

export const JSON_PROBLEMS = {
  rootNotObject: [
    'Root value must be object',
    'Nothing in this file was checked, since it is not one well-formed JSON object or an array of them.',
  ],
  dataAfterRoot: ['Extraneous data after value', 'The JSON document is complete before this point. Remove the rest.'],
  noValue: ['Missing JSON value', 'A value should come before this brace.'],
  noElement: ['Missing array element value', 'A value should come before this bracket.'],
  endsEarly: ['Missing value', 'The file ends where a value should come.'],
  byteOrderMark: [
    'Invalid start of value',
    'This file begins with a byte order mark, which JSON does not allow. Save it as UTF-8 without one.',
  ],
  notAValue: [
    'Invalid start of value',
    'No JSON value begins like this. Strings take double quotes, and JSON has no comments.',
  ],
  badKeyword: [
    'Invalid JSON keyword',
    'The only bare words in JSON are true, false and null. Put any other in double quotes.',
  ],
  badNumber: [
    'Invalid JSON number',
    'JSON does not allow this form of number. Look for a leading zero, a plus sign or a stray dot.',
  ],
  badString: [
    'Invalid JSON string',
    'This string has an unknown escape, or a raw tab or line break, or it lacks its closing quote.',
  ],
  badPropertyName: ['Invalid object property name', 'Put the name of a property in double quotes.'],
  noPropertyValue: ['Missing object value', 'Follow the name of the property with a colon and a value.'],
  noColon: ['Missing property value colon', 'A colon should come between the name of a property and its value.'],
  noComma: ['Missing attribute seperator comma', 'A comma is missing between two items.'],
  colonInArray: ['Invalid array value', 'An array holds values with no names. For named values, use braces.'],
  lastCommaInObject: ['Trailing comma in object', 'JSON allows no comma after the last property. Remove it.'],
  lastCommaInArray: ['Trailing comma in array', 'JSON allows no comma after the last element. Remove it.'],
  bracketClosesObject: ['Mismatched braces', 'The "]" before this closes an object, which needs "}".'],
  braceClosesArray: ['Mismatched brackets', 'An array is closed with "}", and needs "]".'],
  unclosed: ['Unclosed object', 'The file ends before this is closed.'],
} as const satisfies Record<string, Wording>;

export function syntaxError([summary, detail]: Wording, subject: Range): Diagnostic {
  return error('syntax-error', summary, detail, subject);
}

export function reportedAfterCause([summary, detail]: Wording, subject: Range, cause: Range): Diagnostic {
  const related = [{ message: 'The mistake is here.', range: cause }];
  return error('syntax-error', summary, `${detail} See ${describePlace(cause)}.`, subject, { related });
}

export function extraInDirective(keyword: string): Wording {
  return [
    `Extra characters in ${keyword} marker`,
    `The ${keyword} directive is complete before this point, so "}" should come here.`,
  ];
}

export function misplacedDirective(keyword: string): Wording {
  return [`Unexpected ${keyword} directive`, `This ${keyword} matches no directive that is open here.`];
}

export function unfinishedDirective(keyword: string, opener: Range): Wording {
  const closer = keyword === 'for' ? 'endfor' : 'endif';
  return [
    'Unexpected end of template',
    `The ${keyword} directive at ${describePlace(opener)} needs a %{ ${closer} } before the template ends.`,
  ];
}

export function unknownDirective(keyword: string, subject: Range): Diagnostic {
  const { hint, fix } = suggest(keyword, ['if', 'else', 'endif', 'for', 'endfor'], subject);
  const detail = `There is no directive named ${quote(keyword)}.${hint} To keep "%{" as text, write "%%{".`;
  return error('syntax-error', 'Invalid template control keyword', detail, subject, { fix });
}

export function badEscape(subject: Range): Diagnostic {
  const detail = String.raw`The escapes are \n, \r, \t, \", \\, \uNNNN and \UNNNNNNNN. For a backslash itself, write two.`;
  return error('syntax-error', 'Invalid escape sequence', detail, subject);
}

function invalidEncoding(detail: string, subject: Range): Diagnostic {
  return error('invalid-encoding', 'Invalid character encoding', detail, subject);
}

export function savedAsUtf16(subject: Range): Diagnostic {
  return invalidEncoding('This file is saved as UTF-16. Save it as UTF-8.', subject);
}

export function concealedFile(concealment: string, subject: Range): Diagnostic {
  const detail = `This file cannot be read. ${concealment} Put its real content in place before tfwalk runs.`;
  return error('unreadable-file', 'File is encrypted, or a Git LFS pointer', detail, subject);
}

export function commentPastCarriageReturn(subject: Range): Diagnostic {
  const detail =
    'A carriage return (CR) alone ends no line, so what looks like the next lines is part of this comment and has no effect. Save the file with LF or CRLF line endings.';
  return warning('invalid-encoding', 'Comment hides the lines after it', detail, subject);
}

const CHARACTER_ADVICE = new Map([
  [';', 'Put each argument on a line of its own, with no semicolon.'],
  ...["'", '`', '‘', '’', '“', '”'].map((mark) => [mark, 'Strings take straight double quotes (").'] as const),
  ['$', 'Outside a string, write a reference without ${ }.'],
  ['\r', 'Save the file with LF or CRLF line endings.'],
  ['\0', 'If the file is saved as UTF-16, save it as UTF-8.'],
]);

export function faultyToken(token: FaultyToken, subject: Range): Diagnostic {
  const character = textOf(subject);
  switch (token) {
    case 'bad-encoding':
      return invalidEncoding('These bytes are not UTF-8. Save the file as UTF-8.', subject);
    case 'quoted-newline':
      return syntaxError(PROBLEMS.newlineInString, subject);
    case 'bad-heredoc':
      return syntaxError(PROBLEMS.badHeredocOpener, subject);
    case 'bad-operator': {
      const detail = `There is no ${quote(character)} operator. The logical ones are &&, || and !.`;
      return syntaxError(['Unsupported operator', detail], subject);
    }
    case 'bad-character': {
      const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
      const advice = CHARACTER_ADVICE.get(character) ?? 'Remove it, or put it inside a string.';
      const detail = `${quote(character)} (U+${code}) has no meaning here. ${advice}`;
      return syntaxError(['Invalid character', detail], subject);
    }
  }
}
