import { EMR_DEFAULTS } from './cluster';
import { executorContainer, largestHeap, masterContainer } from './containers';

describe('executorContainer', () => {
  it.each([
    [{}, 4096 + 409],
    [EMR_DEFAULTS, 4096 + 768],
    [{ 'spark.executor.memory': '1g' }, 1024 + 384],
    [{ 'spark.executor.memoryOverhead': '100' }, 4096 + 100],
    [{ 'spark.yarn.executor.memoryOverhead': '1g' }, 4096 + 1024],
    [{ 'spark.memory.offHeap.size': '1g' }, 4096 + 409],
    [
      {
        'spark.memory.offHeap.enabled': 'true',
        'spark.memory.offHeap.size': '1g',
        'spark.executor.pyspark.memory': '500'
      },
      4096 + 409 + 1024 + 500
    ]
  ])('adds up %j', (conf, memory) => {
    const all = { 'spark.executor.memory': '4g', ...conf };
    expect(executorContainer(all).memory).toBe(memory);
  });
});

it('puts the driver in the application master only in cluster mode', () => {
  const conf = { 'spark.driver.memory': '6000M' };
  expect(masterContainer(conf, 'cluster').memory).toBe(6600);
  expect(masterContainer(conf, 'client').memory).toBe(896);
});

it('finds the largest heap under a limit', () => {
  expect(largestHeap(EMR_DEFAULTS, 'executor', 12288)).toBe(10348);
  expect(largestHeap({}, 'driver', 300)).toBe(0);
});
