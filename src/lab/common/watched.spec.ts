import { signalToPromise } from '@jupyterlab/testutils';

import { Watched } from './watched';

it('keeps the last value through a failure, and recovers by itself', async () => {
  const load = jest
    .fn()
    .mockResolvedValueOnce('first')
    .mockRejectedValueOnce(new Error('down'))
    .mockResolvedValue('second');
  const watched = new Watched({ load, interval: 1, isWanted: () => true });
  const seen = [];
  watched.wake();
  while (seen.length < 3) {
    await signalToPromise(watched.changed);
    seen.push([watched.value, watched.error?.message]);
  }
  watched.dispose();
  expect(seen).toEqual([
    ['first', undefined],
    ['first', 'down'],
    ['second', undefined]
  ]);
});

it('drops a reply to a request from before a reset', async () => {
  const load = async () => 'of the old session';
  const watched = new Watched({ load, interval: 1, isWanted: () => false });
  const loading = watched.refresh();
  watched.reset();
  await loading;
  expect(watched.value).toBeUndefined();
  watched.dispose();
});
