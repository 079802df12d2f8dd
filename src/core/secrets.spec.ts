import { holdsSecret, maskText } from './secrets';

it.each([
  ['spark.hadoop.fs.s3a.secret.key', 'x', true],
  ['spark.hadoop.fs.s3a.session.token', 'x', true],
  ['spark.executorEnv.AWS_SECRET_ACCESS_KEY', 'x', true],
  ['spark.hadoop.javax.jdo.option.ConnectionPassword', 'x', true],
  ['spark.driver.extraJavaOptions', '-Ddb.password=x', true],
  ['spark.mongodb.uri', 'mongodb://ann:x@db/orders', true],
  ['spark.hadoop.fs.s3a.aws.credentials.provider', 'a.Class', false],
  ['spark.jars', 'hdfs://node:8020/a.jar,s3://b/c@d.jar', false]
])('%s = %s is a secret: %s', (key, value, expected) => {
  expect(holdsSecret(key, value)).toBe(expected);
});

it('masks the secret and keeps the rest', () => {
  expect(
    maskText('GET https://ann:pw@h/?token=abc&x=1 Authorization: Bearer abc')
  ).toBe(
    'GET https://ann:[masked]@h/?token=[masked]&x=1 Authorization: Bearer [masked]'
  );
});
