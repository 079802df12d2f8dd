import { notebookOf } from '../fixtures/notebook';
import { toFinding } from './remedy';

const KEY = 'spark.sql.shuffle.partitions';
const SET = { set: { [KEY]: 8 } };

function findingFor(remedy, source, place = {}) {
  const notebook = notebookOf('x = 1', source);
  return toFinding(
    { rule: 'r', severity: 'warning', message: 'Slow.', saves: 9, remedy },
    {
      notebook,
      host: 'kernel',
      language: 'python',
      cellId: notebook.cells[1].id,
      ...place
    }
  );
}

test.each([
  ['python', '#', `spark.conf.set("${KEY}", "8")`],
  ['scala', '//', `spark.conf.set("${KEY}", "8")`],
  ['r', '#', `sql("SET ${KEY}=8")`]
])('a run-time setting is a new cell in %s', (language, comment, line) => {
  const { cell, fix } = findingFor(SET, 'df.count()', { language });
  const [note, code] = fix!['newCell'].split('\n');
  expect([cell, note.split(' ')[0], code]).toEqual([1, comment, line]);
});

test('in plain IPython the new cell goes to the same session', () => {
  const { fix } = findingFor(SET, '%%spark -c sql -s etl\nSELECT 1', {
    host: 'ipython'
  });
  expect(fix!['newCell']).toMatch(/^%%spark -s etl\n#/);
});

test('no cell is inserted that the slow cell would undo', () => {
  const { message, fix } = findingFor(SET, `spark.conf.set("${KEY}", 2000)`);
  expect(message).toContain('paste the fix below that line');
  expect(fix).not.toHaveProperty('newCell');
});

test('a fix that needs a restart says so', () => {
  const { message, fix } = findingFor({ restart: { maxExecutors: 9 } }, 'x');
  expect(message).toContain('restarts the session');
  expect(fix).toMatchObject({
    command: 'emr-spark:insert-config',
    args: { maxExecutors: 9 }
  });
});
