import { idleNode } from './cluster';
import {
  clusterFromEmr,
  type EmrLayout,
  unlistedTypes,
  withEmr
} from './emr-cluster';
import { cluster } from './fixtures/clusters';

const workers = (units: number, weights: Record<string, number>) => ({
  units,
  types: Object.entries(weights).map(([name, weight]) => ({ name, weight }))
});
const groups: EmrLayout = {
  primaryType: 'r5.xlarge',
  workers: [workers(2, { 'm5.2xlarge': 1 }), workers(0, { 'c5.xlarge': 1 })]
};
const read = (layout: EmrLayout) =>
  withEmr(clusterFromEmr(layout, 'client'), layout);

it('takes the running groups, and the primary node’s memory', () => {
  const { nodes, primaryMemory, growth } = read(groups);
  expect(nodes.map(node => node.name)).toEqual(['m5.2xlarge', 'm5.2xlarge']);
  expect(primaryMemory).toBe(24576);
  expect(growth).toBeUndefined();
});

it.each([
  ['Instances', 10, 8],
  ['VCPU', 40, 6],
  ['Instances', 1, 0]
])('with a limit in %s of %d, %d nodes may come', (unit, maximum, more) => {
  const { growth } = read({ ...groups, scalingLimit: { unit, maximum } });
  expect(growth?.moreNodes).toBe(more);
  expect(growth?.sizes).toContainEqual({ memory: 6144, cores: 4 });
});

it('counts a fleet as the least that it can be', () => {
  const fleet = workers(16, { 'm5.2xlarge': 8, 'm5.xlarge': 4 });
  const { nodes, growth } = read({ workers: [fleet] });
  expect(nodes.map(node => node.name)).toEqual(['m5.xlarge', 'm5.xlarge']);
  expect(growth).toMatchObject({ moreNodes: 0 });
});

it('guesses nothing for a type that the table lacks', () => {
  const layout = { workers: [workers(2, { 'm5.xlarge': 1, 'c9z.large': 1 })] };
  expect(() => clusterFromEmr(layout, 'client')).toThrow(/c9z.large is not/);
  expect(unlistedTypes(layout)).toEqual(['c9z.large']);
});

it('sees through the doubled vcores of an m4', () => {
  const nodes = [idleNode('a', { memory: 12288, cores: 8 })];
  const layout = { workers: [workers(1, { 'm4.xlarge': 1 })] };
  const live = withEmr(cluster('1 m4.xlarge', { nodes }), layout);
  expect(live.nodes[0].size.cores).toBe(4);
});
