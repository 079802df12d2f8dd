import { notebookOf } from '../fixtures/notebook';
import { convert } from './convert';
import {
  findPlace,
  readFailure,
  readSubmitFailure,
  sourceMapOf
} from './traceback';

const UDF = 'def rate(city):\n    rates = {}\n    return rates[city]';
const { cells } = notebookOf('df = spark.range(1)', UDF, 'df.show()');
const { script, lineMap } = convert({ kernelName: 'pysparkkernel', cells });
const map = sourceMapOf('etl-1.py', lineMap, cells);

const frame = (code: string) =>
  `  File "/mnt/yarn/container_1/etl-1.py", line ${script.split('\n').findIndex(line => line.includes(code)) + 1}, in <module>\n    ${code}`;
const LIBRARY =
  '  File "/mnt/yarn/container_1/pyspark.zip/pyspark/sql/dataframe.py", line 946, in show';
const TRACEBACK = 'Traceback (most recent call last):';

const failedUdf = [
  TRACEBACK,
  frame('df.show()'),
  LIBRARY,
  'pyspark.errors.exceptions.captured.PythonException: ',
  '  An exception was thrown from the Python worker. Please see the stack trace below.',
  TRACEBACK,
  frame('return rates[city]'),
  '           ~~~~~^^^^^^',
  "KeyError: 'Nairobi'",
  ''
].join('\n');

test('a failed UDF lands on its own line', () => {
  expect(readFailure(failedUdf, map)).toMatchObject({
    message: "KeyError: 'Nairobi'",
    place: { cell: 1, line: 3, code: 'return rates[city]' }
  });
});

test("a JVM's exception keeps its cause, and loses its stack", () => {
  const message =
    'py4j.protocol.Py4JJavaError: An error occurred while calling o1.showString.\n: java.io.IOException: No such bucket';
  const output = [
    failedUdf,
    TRACEBACK,
    frame('df.show()'),
    LIBRARY,
    message,
    '\tat org.A.b(A.java:1)'
  ];
  expect(readFailure(output.join('\r\n'), map)).toMatchObject({
    message,
    place: { cell: 2, line: 1 }
  });
});

test('a failure in the prelude has no cell, and other output is no failure', () => {
  const output = `${frame('import SparkSession')}\nImportError: no`;
  expect(readFailure(output, map)).toEqual({ message: 'ImportError: no' });
  expect(readFailure(`${LIBRARY}\nValueError`, map)).toBeUndefined();
});

test("spark-submit's own failure is found in its log", () => {
  const log =
    'INFO Client: hello\nException in thread "main" java.io.FileNotFoundException: a.jar\n\tat b';
  expect(readSubmitFailure(log)?.message).toBe(
    'java.io.FileNotFoundException: a.jar'
  );
});

test.each([
  [
    'moved',
    ['x', { id: 'new' }, { id: 'c1', source: UDF }],
    { cell: 2, line: 3, edited: false }
  ],
  [
    'cut and pasted',
    [{ id: 'new', source: UDF }],
    { cell: 0, line: 3, edited: false }
  ],
  ['added to', ['x', `# a\n# b\n${UDF}`], { cell: 1, line: 5, edited: true }],
  ['rewritten', ['x', 'pass'], { cell: 1, line: 1, edited: true }],
  ['deleted', ['x'], undefined]
])('the place is followed when its cell is %s', (_, now, expected) => {
  const { place } = readFailure(failedUdf, map)!;
  expect(findPlace(place!, notebookOf(...now).cells)).toEqual(expected);
});
