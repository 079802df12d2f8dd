import { notebookOf } from '../src/core/fixtures/notebook';
import { convert } from '../src/core/step/convert';
import { expect, test } from './support';

const view = (query: string) => `CREATE OR REPLACE TEMP VIEW seen AS ${query}`;
const NOTE_VIEW = 'seen.append(spark.table("seen").first()[0])';

/** Each leaves a trace in Spark's `seen`, or in the `seen` beside Jupyter. */
const CELLS = [
  'seen = []',
  '%%local\nseen = []\nword = "a\\tb \\"é\\" \\x41"',
  '%local seen.append("one percent")',
  '%%time\nseen.append("timed")',
  '%lsmagic\nseen.append("below a line magic")',
  '%%time\n%%spark\nseen.append("nested")',
  '%spark\nseen.append("line form")',
  '%%pretty\nseen.append("pretty")',
  '  if True:\n    seen.append("""a\n    \n      b""")',
  '%%send_to_spark -i word -n sent',
  'seen.append(sent)\n%json seen',
  `%%sql\n${view(String.raw`SELECT concat('\\\\d', '\d', '\x41', "q");`)}`,
  NOTE_VIEW,
  `%%local\n%%sql -q\n${view('SELECT "SQL below local"')}`,
  NOTE_VIEW,
  'seen.append([sc.version, sqlContext.sql("SELECT 1").count(), sys.maxsize > 0])',
  'print(ascii(seen))'
];

test('the script does what the real kernel did with each cell @slow', async ({
  openNotebook
}) => {
  const { script, findings } = convert(notebookOf(...CELLS), {
    catalog: 'in-memory'
  });
  expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  const notebook = await openNotebook(
    [...CELLS, `exec(${JSON.stringify(script)}, {})`],
    { shared: true }
  );
  const outputs = [];
  for (let index = 0; index <= CELLS.length; index++) {
    outputs.push(await notebook.run(index));
  }
  const [byNotebook, byScript] = outputs.slice(-2);
  expect(byNotebook).toMatch(/^\['nested', .*'SQL below local'/);
  expect(byScript.split('\n').at(-1)).toBe(byNotebook);
});
