import { enforceLimit } from '../diagnostics/index.js';
import { defineFunction, FunctionError, listValue, objectValue, stringValue, types } from '../values/index.js';
import { param } from './arguments.js';
import { csv } from './libraries.js';

export const csvdecode = defineFunction({
  params: [param.string('str')],
  returns: types.dynamic,
  call: (text) => {
    const [header, ...records] = readRecords(text);
    if (!header) throw new FunctionError('the text needs a first line that names the columns');
    if (new Set(header).size < header.length) throw new FunctionError('two columns have the same name');
    enforceLimit('valueSize', records.length * header.length);
    const rows = records.map((record) =>
      objectValue(new Map(header.map((name, column) => [name, stringValue(record[column] ?? '')]))),
    );
    return listValue(rows, types.object(new Map(header.map((name) => [name, types.string]))));
  },
});

function readRecords(text: string): string[][] {
  try {
    return csv.module.parse(text.replace(/\r(\n|$)/g, '$1'), { record_delimiter: '\n', skip_empty_lines: true });
  } catch (thrown) {
    if (!(thrown instanceof csv.module.CsvError)) throw thrown;
    const isRagged = thrown.code === 'CSV_RECORD_INCONSISTENT_FIELDS_LENGTH';
    const problem = isRagged ? 'does not have as many fields as the first' : 'has a quotation mark out of place';
    throw new FunctionError(`line ${String(thrown.lines)} of the CSV text ${problem}`);
  }
}
