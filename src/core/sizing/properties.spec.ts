import fc from 'fast-check';

import { readRequest, writeConfigure } from '../configure/cell';
import { checkConfigure } from '../configure/check';
import { mergeConfigure } from '../configure/merge';
import { toSparkConf } from '../configure/request';
import { notebookOf } from '../fixtures/notebook';
import { type Cluster, minus, type Resources } from './cluster';
import { containersOf } from './containers';
import { anyCluster, anyRequest } from './fixtures/clusters';
import { valuesOf } from './fit';
import { rounded } from './placement';
import { type Plan, plan } from './plan';
import { PINS, type PlanRequest } from './request';
import { toLivyRequest } from './settings';

const cellOf = (result: Plan, source = writeConfigure({})) =>
  mergeConfigure(source, toLivyRequest(result));

function forEveryPlan(
  check: (result: Plan, request: PlanRequest, order: number[]) => void
) {
  const order = fc.array(fc.nat(), { minLength: 1 });
  let plans = 0;
  fc.assert(
    fc.property(anyCluster, anyRequest, order, (cluster, request, order) => {
      const result = plan(cluster, request);
      if (!('refused' in result)) {
        plans++;
        check(result, request, order);
      }
    }),
    { seed: 1, numRuns: 120 }
  );
  expect(plans).toBeGreaterThan(50);
}

/** Places containers one at a time, as YARN does, on nodes picked by `order`. */
function scheduler(cluster: Cluster, order: number[]) {
  const nodes = cluster.nodes.map(node => ({
    ...node,
    free: minus(node.size, node.others)
  }));
  let turn = 0;
  let { room } = cluster.queue;
  return (request: Resources, role: 'runsMaster' | 'runsExecutors') => {
    const size = rounded(cluster, request);
    const holds = (space: Resources) =>
      space.memory >= size.memory &&
      (!cluster.countsCores || space.cores >= size.cores);
    const open = nodes.filter(node => node[role] && holds(node.free));
    if (!open.length || !holds(room ?? size) || !holds(cluster.maxContainer)) {
      throw new Error(`No room for ${JSON.stringify(size)}`);
    }
    const node = open[order[turn++ % order.length] % open.length];
    node.free = minus(node.free, size);
    room &&= minus(room, size);
    return node;
  };
}

it('every written plan is granted in any order, within each node’s cores', () => {
  forEveryPlan((result, request, order) => {
    const { cluster, spare } = result;
    const conf = toSparkConf(readRequest(cellOf(result))!);
    const { master, executor } = containersOf(cluster, conf);
    const place = scheduler(cluster, order);
    place(master, 'runsMaster');
    const count =
      conf['spark.dynamicAllocation.maxExecutors'] ??
      conf['spark.executor.instances'];
    const hosts = Array.from({ length: Number(count) }, () =>
      place(executor, 'runsExecutors')
    );
    if (spare) {
      place(spare, 'runsMaster');
    }
    const oversubscribed = hosts.some(
      node =>
        hosts.filter(host => host === node).length * executor.cores >
        node.size.cores
    );
    expect(oversubscribed && !result.stacks).toBe(false);
    expect(result.stacks && !request.pins.executorMemory).toBe(false);
  });
});

it('every plan passes the checker', () => {
  forEveryPlan(result => {
    const { cluster, stacks } = result;
    const findings = checkConfigure(notebookOf(cellOf(result)), { cluster });
    expect(
      findings.filter(({ severity }) => severity === 'error' || !stacks)
    ).toEqual([]);
  });
});

it('every plan keeps its pins', () => {
  forEveryPlan((result, { pins }) => {
    const written = valuesOf(result);
    PINS.forEach(pin => expect(written[pin]).toBe(pins[pin] ?? written[pin]));
  });
});

it('every plan is stable when inserted twice, and loses no key', () => {
  const own = { jars: ['a.jar'], conf: { 'spark.serializer': 'kryo' } };
  forEveryPlan((result, request) => {
    const once = cellOf(result, writeConfigure(own));
    const kept = toSparkConf(readRequest(once)!);
    const again = plan(result.cluster, { ...request, kept }) as Plan;
    expect(cellOf(again, once)).toBe(once);
    expect(readRequest(once)).toMatchObject(own);
  });
});

it('the nearest request of a refusal gets a plan', () => {
  fc.assert(
    fc.property(anyCluster, anyRequest, (cluster, request) => {
      const result = plan(cluster, request);
      const nearest = 'refused' in result ? result.nearest : undefined;
      fc.pre(nearest !== undefined);
      expect(plan(cluster, nearest.request)).toHaveProperty('conf');
    }),
    { seed: 1, numRuns: 30 }
  );
});
