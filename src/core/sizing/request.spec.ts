import { parseShare, requestFrom } from './request';
import { typedCluster } from './typed-cluster';

it('reads a command’s arguments', () => {
  expect(
    requestFrom({
      preset: 'Python heavy',
      share: '50 %',
      driverMemory: '6 GB',
      memoryOverhead: 1500,
      maxExecutors: '8',
      'spark.driver.maxResultSize': '4g'
    })
  ).toEqual({
    preset: 'python-heavy',
    share: 50,
    pins: { driverMemory: 6144, memoryOverhead: 1500, maxExecutors: 8 },
    overrides: { 'spark.driver.maxResultSize': '4g' }
  });
});

it.each([
  [{ driverMemory: '6000' }, /size with its unit/],
  [{ executorCores: '2.5' }, /whole number/],
  [{ preset: 'huge' }, /Choose from balanced/]
])('names the fix for %j', (args, message) => {
  expect(() => requestFrom(args)).toThrow(message);
});

it.each(['0%', '101%', '0.5', '1', 'half', ''])(
  'refuses the share "%s"',
  text => expect(() => parseShare(text)).toThrow(/such as 50%/)
);

describe('typedCluster', () => {
  const read = (instanceType: string, more = {}) =>
    typedCluster({ instanceType, nodes: '2', ...more }, 'client', ['A', 'B']);

  it('finds a type in any case', () => {
    expect(read(' M5.XLarge ').nodes[1].size).toEqual({
      memory: 12288,
      cores: 4
    });
  });

  it('asks for the figures of a type that it lacks', () => {
    expect(() => read('c9z.large')).toThrow(/one node's A and B/);
    expect(
      read('c9z.large', { vcpus: '2', yarnMemory: '3072' }).maxContainer
    ).toEqual({ memory: 3072, cores: 2 });
  });

  it.each(['0', '-1', '2.5', '1e9', '10001'])('refuses %s nodes', nodes =>
    expect(() => read('m5.xlarge', { nodes })).toThrow(/from 1 to 10000/)
  );
});
