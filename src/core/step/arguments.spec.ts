import { toSparkConf } from '../configure/request';
import { checkArguments, sparkSubmit, stepArguments } from './arguments';
import { isStepOf, namesOf } from './names';
import { s3Join, sparkFileUri } from './s3';
import { stepConf } from './step-conf';

const argsOf = (request = {}, options = {}, hasRole = false) =>
  stepArguments(
    sparkSubmit(
      stepConf(toSparkConf(request), { name: 'etl', ...options }),
      's3://b/etl.py'
    ),
    hasRole
  );
const rulesOf = (conf: Record<string, string>) =>
  checkArguments(conf, argsOf({ conf })).map(({ rule }) => rule);

test('a session request becomes options that come before the script', () => {
  const request = {
    executorMemory: '4G',
    executorCores: 2,
    proxyUser: 'someone',
    jars: ['/apps/a.jar'],
    conf: {
      'spark.executor.memory': '1g',
      'spark.jars': 's3://b/b.jar, s3://b/c.jar',
      'spark.sql.shuffle.partitions': 8,
      'spark.pyspark.virtualenv.enabled': 'true',
      'spark.submit.deployMode': 'client',
      'spark.yarn.maxAppAttempts': '3',
      'spark.yarn.tags': 'team',
      'livy.rsc.x': 'y'
    }
  };
  expect(argsOf(request, { tag: 't', catalog: 'hive' }).join(' ')).toBe(
    [
      'spark-submit --master yarn --deploy-mode cluster --executor-memory 4G',
      '--jars s3://b/b.jar,s3://b/c.jar,hdfs:///apps/a.jar',
      '--executor-cores 2 --name etl --conf spark.sql.shuffle.partitions=8',
      '--conf spark.yarn.maxAppAttempts=1 --conf spark.yarn.tags=team,t',
      '--conf spark.sql.catalogImplementation=hive',
      '--conf spark.yarn.submit.waitAppCompletion=true s3://b/etl.py'
    ].join(' ')
  );
});

test('a packed environment joins the archives and supplies Python', () => {
  const args = argsOf(
    { archives: ['s3://b/a.zip'], conf: { 'spark.pyspark.python': 'python3' } },
    { environment: 's3://b/env.tar.gz' }
  );
  expect(args).toContain('s3://b/a.zip,s3://b/env.tar.gz#environment');
  expect(args).toContain('spark.pyspark.python=./environment/bin/python');
});

test('no argument is empty', () => {
  expect(argsOf({ queue: '', name: '' })).not.toContain('');
});

test('under a runtime role, arguments are quoted for the shell', () => {
  const conf = { 'spark.driver.extraJavaOptions': '-Da=$HOME -Db' };
  expect(argsOf({ conf }, {}, true)).toContain(
    "'spark.driver.extraJavaOptions=-Da=$HOME -Db'"
  );
});

test.each([
  ['spark.hadoop.fs.s3a.secret.key', 'hunter2', 'secret-argument'],
  ['spark.x.url', 'jdbc:pg://me:hunter2@db/x', 'secret-argument'],
  ['spark.x', '{"a":{"b":1}}', 'braces-in-argument'],
  ['spark.x', 'a\u0001', 'control-character'],
  ['spark.x', 'a'.repeat(10_200), 'arguments-too-long']
])('%s is blocked', (key, value, rule) => {
  expect(rulesOf({ [key]: value })).toEqual([rule]);
  expect(argsOf({ conf: { [key]: value } }).join()).not.toContain('hunter2');
});

test('ordinary settings pass', () => {
  expect(
    rulesOf({
      'spark.hadoop.fs.s3a.aws.credentials.provider': 'com.example.Provider',
      'spark.hadoop.fs.s3a.encryption.key':
        'arn:aws:kms:eu-west-1:123456789012:key/1',
      'spark.x': '{"a": {"b": 1} }\n'
    })
  ).toEqual([]);
});

test.each(['a/b/Daily ETL.ipynb', '売上.ipynb', '--{{x}}$(y).ipynb', '.ipynb'])(
  'the names of %s are safe, and lead back to it',
  path => {
    const { step, script } = namesOf(path, 'abc123');
    expect(script).toMatch(/^\w[\w-]*-abc123\.py$/);
    expect(step).not.toMatch(/^-|[{}$]/);
    expect(isStepOf(path, step)).toBe(true);
    expect(isStepOf('other.ipynb', step)).toBe(false);
  }
);

test("a script's name keeps the letters under accents", () => {
  expect(namesOf('données été.ipynb', 'a1').script).toBe('donnees_ete-a1.py');
});

test('S3 locations are read as people type them', () => {
  for (const typed of ['s3://b1/x', ' S3://b1/x/ ', 's3a://b1/x//']) {
    expect(s3Join(typed, 'a.py')).toBe('s3://b1/x/a.py');
  }
  expect(s3Join('s3n://b1', 'a.py')).toBe('s3://b1/a.py');
  expect(() => s3Join('b1/x')).toThrow('s3://bucket/folder/');
  expect(() => sparkFileUri('s3://b1/my scripts')).toThrow('the " " in it');
});
