import { cluster, planned } from './fixtures/clusters';
import { nodeRows } from './layout';

it('draws a small cluster node by node, with the plan on it', () => {
  const three = cluster('3 m5.xlarge');
  const rows = nodeRows(
    three,
    planned(three, { pins: { driverMemory: 6000 } })
  );
  expect(rows.map(row => [row.master, row.executors])).toEqual([
    [6624, 1],
    [0, 2],
    [0, 2]
  ]);
});

it('draws 1,000 nodes of many sizes in six rows, and loses none', () => {
  const sizes = ['', 2, 4, 8, 12, 16, 24].map(size => `100 m5.${size}xlarge`);
  const large = cluster([...sizes, '300 c5.xlarge'].join(' + '));
  const plan = planned(large);
  const rows = nodeRows(large, plan);
  const sum = (field: 'nodes' | 'executors') =>
    rows.reduce((sum, row) => sum + row[field], 0);
  expect(rows).toHaveLength(6);
  expect([sum('nodes'), sum('executors')]).toEqual([1000, plan.executors]);
});
