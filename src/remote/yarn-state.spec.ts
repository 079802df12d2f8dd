import { EMR_DEFAULTS } from '../core/sizing/cluster';
import { clusterFromYarn, type Newcomer } from '../core/sizing/yarn-cluster';
import capacity from './fixtures/yarn-capacity.json';
import fair from './fixtures/yarn-fair.json';
import { RemoteError } from './remote-error';
import { Yarn } from './yarn';
import { readYarnConf, readYarnState } from './yarn-state';

const SESSION = capacity['/apps'].apps.app[0].id;

/** Reads replies captured from Hadoop 3.3.6. Any other path is forbidden. */
async function read(
  replies: Record<string, unknown>,
  newcomer: Partial<Newcomer> = {}
) {
  const call = async (_service: string, _operation: string, args: object) => {
    const { pathname } = new URL((args as { url: string }).url);
    const reply = replies[pathname.replace('/ws/v1/cluster', '')];
    if (!reply) {
      throw new RemoteError('YARN', {
        kind: 'status',
        status: 403,
        detail: ''
      });
    }
    return reply;
  };
  const yarn = new Yarn({ call }, async () => ({
    value: ['http://rm'],
    source: 'YARN'
  }));
  const state = await readYarnState(yarn, await readYarnConf(yarn), SESSION);
  return clusterFromYarn(state, {
    deployMode: 'cluster',
    defaults: EMR_DEFAULTS,
    conf: {},
    ...newcomer
  });
}

describe('under the Capacity scheduler', () => {
  it('counts the session as free, on its node and in its queue', async () => {
    const { nodes, queue, countsCores } = await read(capacity);
    expect(nodes[1]).toMatchObject({
      mine: { memory: 6272 },
      others: { memory: 3008 }
    });
    expect(queue).toMatchObject({
      otherUsers: 1,
      room: { memory: 0.75 * 24576 - 3008 },
      userRoom: { memory: 0.5 * 24576 }
    });
    expect(countsCores).toBe(false);
  });

  it('finds its AM when a reservation took the first container id', async () => {
    const text = JSON.stringify(capacity).replace(
      /(?<=_01_00000)\d/g,
      number => `${Number(number) + 1}`
    );
    expect(await read(JSON.parse(text))).toEqual(await read(capacity));
  });

  it('counts it as held for a step', async () => {
    const { nodes, queue } = await read(capacity, { keepSession: true });
    expect(nodes[1].others.memory).toBe(9280);
    expect(queue).toMatchObject({
      otherUsers: 2,
      userRoom: { memory: 12288 - 6272 }
    });
  });

  it('lets executors, but no driver, borrow a label that is not exclusive', async () => {
    const roles = async (conf = {}) =>
      (await read(capacity, { conf })).nodes.map(node => [
        node.runsMaster,
        node.runsExecutors
      ]);
    expect(await roles()).toEqual([
      [false, true],
      [true, true],
      [false, false]
    ]);
    expect(
      (await roles({ 'spark.yarn.am.nodeLabelExpression': 'CORE' }))[0]
    ).toEqual([true, true]);
  });

  it.each(['adhoc', 'root.team.adhoc'])(
    'keeps %s under its parent’s maximum',
    async name => {
      const { queue } = await read(capacity, {
        conf: { 'spark.yarn.queue': name }
      });
      expect(queue).toMatchObject({
        room: { memory: 12288 },
        otherUsers: 0,
        masterRoom: undefined
      });
    }
  );

  it('names the queues when given one that YARN lacks', async () => {
    await expect(
      read(capacity, { conf: { 'spark.yarn.queue': 'etl' } })
    ).rejects.toThrow(/no queue etl.*default, adhoc/);
  });

  it('assumes the coarsest rounding when the settings are forbidden', async () => {
    expect((await read(capacity)).rounding.increment).toBe(1024);
  });
});

it('reads the Fair scheduler’s limits', async () => {
  expect(await read(fair)).toMatchObject({
    countsCores: true,
    queue: {
      otherUsers: 1,
      room: { memory: 30000 - 3072, cores: 11 },
      masterRoom: { memory: 15000 - 3072 }
    }
  });
});
