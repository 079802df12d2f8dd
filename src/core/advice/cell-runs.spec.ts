import { cellRuns } from './cell-runs';

test('statements are grouped by the run of the cell that sent them', () => {
  const sent = (id, cellId, postedAt) => ({
    id,
    cellId,
    postedAt,
    endedAt: postedAt + 100,
    state: 'available',
    progress: 1
  });
  const runs = cellRuns([
    sent(0, 'a', 0),
    sent(1, 'b', 200),
    sent(2, 'b', 400),
    sent(3, 'b', 9000)
  ]);
  expect(runs.map(run => run.statementIds)).toEqual([[0], [1, 2], [3]]);
});
