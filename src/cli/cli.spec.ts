import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const QUICKSTART = 'examples/quickstart.ipynb';
const M5 = ['--instance-type', 'M5.XLarge', '--nodes', '3'];
const folder = mkdtempSync(join(tmpdir(), 'emr-spark-'));

function cli(...args: string[]) {
  return spawnSync(process.execPath, ['dist/emr-spark.js', ...args], {
    encoding: 'utf8'
  });
}

function save(name: string, text: string) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

function notebook(...sources: string[]) {
  const cells = sources.map(source => ({ cell_type: 'code', source }));
  const metadata = { kernelspec: { name: 'pysparkkernel' } };
  return save('a.ipynb', JSON.stringify({ cells, metadata }));
}

beforeAll(() => {
  expect(spawnSync(process.execPath, ['scripts/build-cli.mjs']).status).toBe(0);
});
afterAll(() => rmSync(folder, { recursive: true }));

describe('emr-spark check', () => {
  it('passes the examples, as steps too', () => {
    const examples = ['quickstart', 'sql-report', 'greetings'].map(
      name => `examples/${name}.ipynb`
    );
    expect(cli('check', '--step', ...examples, ...M5)).toMatchObject({
      status: 0,
      stderr: 'No errors.\n'
    });
  });

  it('exits 1 on an error, and prints JSON', () => {
    const path = notebook(
      '%%info',
      '%%configure -f\n{"executorMemory": "11G"}'
    );
    const { status, stdout } = cli('check', path, '--json', ...M5);
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject([
      { severity: 'error', cell: 1, line: 2, fix: 'Use 10348M' }
    ]);
  });

  it('judges a step in cluster mode, and says each thing once', () => {
    const path = notebook(
      '%%configure -f\n{"driverMemory": "12G", "jars": ["s3://<b>/a"]}'
    );
    expect(cli('check', path, ...M5).status).toBe(0);
    const { stdout } = cli('check', path, '--step', ...M5);
    expect(stdout).toMatch(/cell 1, line 2: error: The driver needs/);
    expect(stdout.match(/looks like a placeholder/g)).toHaveLength(1);
  });

  it.each([
    [['missing.ipynb'], /missing.ipynb/],
    [['package.json'], /not a version 4 notebook/],
    [[QUICKSTART, '--nodes', '3'], /together/],
    [[QUICKSTART, '--livy-version', 'new'], /such as 0.8.0/],
    [[], /missing required argument/]
  ])('exits 2 on %j', (args, message) => {
    expect(cli('check', ...args)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message)
    });
  });
});

describe('emr-spark script', () => {
  it('prints the same script for a file saved on Windows', () => {
    const text = readFileSync(QUICKSTART, 'utf8')
      .replaceAll('\\n', '\\r\\n')
      .replaceAll('\n', '\r\n');
    const { status, stdout } = cli(
      'script',
      save('quickstart.ipynb', `\ufeff${text}`)
    );
    expect(status).toBe(0);
    expect(stdout).toBe(cli('script', QUICKSTART).stdout);
  });

  it('sets parameters, and refuses one that the notebook lacks', () => {
    expect(
      cli('script', QUICKSTART, '-p', 'output=s3://b/k=v').stdout
    ).toContain('output = "s3://b/k=v"');
    expect(cli('script', QUICKSTART, '-p', 'out=x')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('It has output, order_count.')
    });
  });

  it('prints no script until what blocks it is waived', () => {
    const path = notebook('password = "hunter2"');
    const { status, stdout, stderr } = cli('script', path);
    expect([status, stdout]).toEqual([1, '']);
    const [, waiver] = /--waive (\S+)\]/.exec(stderr)!;
    expect(cli('script', path, '--waive', waiver).status).toBe(0);
  });
});
