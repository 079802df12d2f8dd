import fc from 'fast-check';

import { applyEdits } from '../../finding';
import { notebookOf } from '../../fixtures/notebook';
import { cluster } from '../../sizing/fixtures/clusters';
import { readRequest } from '../cell';
import type { CheckContext } from '.';
import { checkConfigure } from '.';

const M5: CheckContext = { cluster: cluster('3 m5.xlarge') };
const MAX = 'spark.dynamicAllocation.maxExecutors';
const MIN = 'spark.dynamicAllocation.minExecutors';

const cellOf = (body: string | object) =>
  `%%configure -f\n${typeof body === 'string' ? body : JSON.stringify(body)}`;
const check = (source: string, context?: CheckContext) =>
  checkConfigure(notebookOf(source), context);
const verdicts = (findings: { severity: string; rule: string }[]) =>
  findings.map(({ severity, rule }) => `${severity} ${rule}`);

/** The cell after the first finding's fix. */
function fixed(source: string, context?: CheckContext) {
  const { fix } = check(source, context)[0];
  return applyEdits(source, fix && 'edits' in fix ? fix.edits : []);
}

describe('a valid cell', () => {
  it.each([
    '{}',
    '\n{"executorMemory": "4G", "driverMemory": "900m", "executorCores": 2}\n',
    { conf: { 'spark.shuffle.service.db.enabled': 'true' } },
    { jars: ['s3://b/a.jar'], name: 'etl', kind: 'pyspark', queue: null },
    { conf: { 'spark.executor.cores': 2, 'spark.sql.ansi.enabled': true } },
    { conf: { 'spark.jars': 'a.jar, b.jar', 'spark.my.own': "it's # “x”" } },
    {
      conf: {
        'emr-serverless.session.executionRoleArn': 'arn:aws:iam::1:role/r'
      }
    },
    {
      conf: {
        'spark.executor.memoryOverhead': 1024,
        'spark.driver.maxResultSize': '0'
      }
    },
    {
      numExecutors: 2,
      conf: { 'spark.dynamicAllocation.enabled': 'false', [MAX]: '1' }
    }
  ])('has no finding: %j', body => {
    expect(check(cellOf(body), M5)).toEqual([]);
  });

  it('gets no error for any unknown spark.* key', () => {
    fc.assert(
      fc.property(fc.string(), fc.string(), (key, value) => {
        const findings = check(
          cellOf({ conf: { [`spark.${key}`]: value } }),
          M5
        );
        expect(findings.filter(found => found.severity === 'error')).toEqual(
          []
        );
      }),
      { seed: 1 }
    );
  });
});

describe('what sparkmagic cannot read', () => {
  it.each([
    ['trailing-comma', cellOf('{"conf": {"spark.a": "1,]",},\n}')],
    [
      'comment',
      cellOf('{\n  # why\n  "conf": {"spark.a": "1,]"} // it\'s so\n}')
    ],
    ['single-quotes', cellOf("{'conf': {'spark.a': '1,]'}}")],
    ['curly-quotes', cellOf('{“conf”: {"spark.a”: “1,]"}}')],
    ['invisible-space', cellOf('{\u00a0"conf":\u00a0{"spark.a": "1,]"}}')],
    ['unquoted', cellOf('{conf: {spark.a: "1,]"}}')],
    ['json', cellOf('{"conf": {"spark.a": "1,]"}')],
    ['json', cellOf('{"conf" {"spark.a": "1,]"}}')],
    ['json-on-magic-line', '%%configure -f {"conf": {"spark.a": "1,]"}}'],
    ['magic-arguments', '%%configure –f\n{"conf": {"spark.a": "1,]"}}'],
    ['misplaced-magic', `# sizes\n${cellOf({ conf: { 'spark.a': '1,]' } })}`],
    ['misplaced-magic', '%configure -f\n{"conf": {"spark.a": "1,]"}}']
  ])('is one %s error, with a fix: %j', (rule, source) => {
    expect(verdicts(check(source))).toEqual([`error ${rule}`]);
    expect(readRequest(fixed(source))).toEqual({ conf: { 'spark.a': '1,]' } });
    expect(check(fixed(source))).toEqual([]);
  });

  it.each([
    ['{"conf": {"spark.a": True}}', /`true`/],
    ['{"driverMemory": $memory}', /no variables/],
    ['{"name": "a"\n "queue": "b"}', /comma is missing/],
    ['{"name": "a,\n "queue": "b"}', /no closing quote/],
    ['{}\nspark.range(1)', /Nothing may follow/],
    ['', /One JSON object/],
    ['[1]', /One JSON object/],
    ['['.repeat(50_000), /may hold up to/]
  ])('names the cause (%#)', (body, message) => {
    expect(check(cellOf(body))).toMatchObject([
      { severity: 'error', cell: 0, message: expect.stringMatching(message) }
    ]);
  });

  it('gives an error exactly when the JSON is broken, and never throws', () => {
    const valid = '{"jars": ["a"], "conf": {"spark.a": "b"}}';
    const damage = fc.tuple(
      fc.nat(valid.length),
      fc.nat(3),
      fc.string({ maxLength: 3 })
    );
    fc.assert(
      fc.property(damage, ([at, cut, insert]) => {
        const source = cellOf(
          valid.slice(0, at) + insert + valid.slice(at + cut)
        );
        const findings = check(source, M5);
        fc.pre(!readRequest(source));
        expect(findings[0].severity).toBe('error');
      }),
      { seed: 1, numRuns: 300 }
    );
  });
});

describe('keys, values and sizes', () => {
  it.each([
    [
      'error spark-key-at-top',
      { 'spark.jars': 'a' },
      { conf: { 'spark.jars': 'a' } }
    ],
    ['error server-key', { 'livy.server.session.timeout': '5h' }, {}],
    [
      'error unknown-key',
      { 'executor-memory': '2G' },
      { executorMemory: '2G' }
    ],
    ['error type', { executorCores: '4' }, { executorCores: 4 }],
    ['error type', { jars: 'a, b' }, { jars: ['a', 'b'] }],
    [
      'error type',
      { conf: { 'spark.jars': ['a', 'b'] } },
      { conf: { 'spark.jars': 'a,b' } }
    ],
    ['error name', { name: '42' }, {}],
    [
      'warning near-miss',
      { conf: { 'spark.pyspark.virtualenv.enable': 'true' } },
      { conf: { 'spark.pyspark.virtualenv.enabled': 'true' } }
    ],
    [
      'warning livy-key-in-conf',
      { conf: { executorCores: '2' } },
      { executorCores: 2, conf: {} }
    ],
    [
      'warning reserved-key',
      { conf: { 'spark.submit.deployMode': 'cluster' } },
      { conf: {} }
    ],
    [
      'warning overridden',
      { executorCores: 2, conf: { 'spark.executor.cores': '3' } },
      { executorCores: 2, conf: {} }
    ],
    ['warning repeated-key', '{"name": "a", "name": "b"}', { name: 'b' }],
    [
      'info not-spark-key',
      { conf: { 'fs.s3.maxRetries': '9' } },
      { conf: { 'spark.hadoop.fs.s3.maxRetries': '9' } }
    ],
    [
      'error memory-syntax',
      { executorMemory: '1.5g' },
      { executorMemory: '1536M' }
    ],
    ['error memory-syntax', { driverMemory: '6 GB' }, { driverMemory: '6G' }],
    ['error memory-unit', { executorMemory: 4096 }, { executorMemory: '4G' }],
    ['error small-heap', { executorMemory: '4M' }, { executorMemory: '512M' }],
    [
      'warning not-a-cap',
      { numExecutors: 2 },
      { numExecutors: 2, conf: { [MAX]: '2' } }
    ],
    [
      'error allocation-conflict',
      { numExecutors: 3, conf: { [MAX]: 2 } },
      { numExecutors: 2, conf: { [MAX]: 2 } }
    ],
    [
      'error allocation-conflict',
      { conf: { [MIN]: 3, [MAX]: 2 } },
      { conf: { [MIN]: '2', [MAX]: 2 } }
    ],
    // 10348 + 18.75% is exactly the 12288 MiB of an m5.xlarge.
    [
      'error container-memory',
      { executorMemory: '10500M' },
      { executorMemory: '10348M' }
    ],
    [
      'error container-memory',
      { driverMemory: '12G' },
      { driverMemory: '11171M' }
    ],
    ['error container-cores', { executorCores: 5 }, { executorCores: 4 }],
    [
      'warning too-many-executors',
      { executorMemory: '9984M', conf: { [MAX]: 3 } },
      { executorMemory: '9984M', conf: { [MAX]: '2' } }
    ]
  ])('%s: %j', (verdict, body, repaired) => {
    expect(verdicts(check(cellOf(body), M5))).toEqual([verdict]);
    const source = fixed(cellOf(body), M5);
    expect(readRequest(source)).toEqual(repaired);
    expect(check(source, M5)).toEqual([]);
  });

  it.each([
    ['error count', { conf: { [MAX]: '0' } }],
    ['error type', { executorCores: 2.5 }],
    ['error off-heap', { conf: { 'spark.memory.offHeap.enabled': true } }],
    [
      'error java-heap',
      { conf: { 'spark.executor.extraJavaOptions': '-Xmx2g' } }
    ],
    ['error task-cpus', { executorCores: 1, conf: { 'spark.task.cpus': 2 } }],
    ['warning placeholder', { jars: ['s3://<bucket>/a.jar'] }],
    ['warning secret', { conf: { 'spark.url': 'https://me:hunter2@host' } }],
    ['warning shared-cores', { executorCores: 4, conf: { [MAX]: 6 } }]
  ])('%s: %j', (verdict, body) => {
    const findings = check(cellOf(body), M5);
    expect(verdicts(findings)).toEqual([verdict]);
    expect(findings[0].message).not.toContain('hunter2');
  });

  it('counts off-heap and PySpark memory, and marks the value', () => {
    const source = cellOf({
      executorMemory: '8G',
      conf: {
        'spark.executor.memoryOverhead': '1G',
        'spark.executor.pyspark.memory': '2G',
        'spark.memory.offHeap.enabled': 'true',
        'spark.memory.offHeap.size': '2G'
      }
    });
    const [{ message, range }] = check(source, M5);
    expect(message).toMatch(/needs 13312 MiB.*fits is `7G`/);
    expect(source.slice(range!.from, range!.to)).toBe('"8G"');
  });

  it('finds that no executor fits beside the driver on one node', () => {
    const one = { cluster: cluster('1 m5.xlarge') };
    const source = cellOf({ executorMemory: '10G' });
    expect(verdicts(check(source, one))).toEqual(['error no-room']);
    expect(check(fixed(source, one), one)).toEqual([]);
  });

  it.each([
    ['0.7.1-incubating', ['error livy-version', 'error livy-version']],
    ['0.8.0', ['error livy-version']],
    ['0.9.0', []],
    [undefined, ['warning livy-version', 'info livy-version']]
  ])('knows the keys of Livy %s', (livyVersion, expected) => {
    const source = cellOf({ ttl: '8h', idleTimeout: '2h' });
    expect(verdicts(check(source, { livyVersion }))).toEqual(expected);
  });
});

describe('the place of a cell', () => {
  it('may be the wrong kernel', () => {
    const notebook = notebookOf('%load_ext sparkmagic.magics', cellOf({}));
    expect(
      verdicts(checkConfigure({ ...notebook, kernelName: 'python3' }))
    ).toEqual(['warning wrong-kernel']);
  });

  it.each([
    [['%%configure\n{}'], ['info no-force']],
    [['spark', '%%configure\n{}'], ['warning no-force']],
    [['spark', cellOf({})], ['warning after-spark-code']],
    [['%%local\nx = 1', cellOf({})], []],
    [[cellOf({}), cellOf({})], ['warning replaced']],
    [['# see %%configure\nx = """\n%%configure\n"""'], []]
  ])('%j', (cells, expected) => {
    expect(verdicts(checkConfigure(notebookOf(...cells)))).toEqual(expected);
  });
});
