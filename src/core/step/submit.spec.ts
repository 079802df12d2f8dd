import fc from 'fast-check';

import { journalOf, runOf } from './fixtures/run';
import { Refusal, type Submission, submitOnce } from './submit';

const click = fc.record({
  upload: fc.boolean(),
  send: fc.constantFrom('ok', 'refused', 'request lost', 'reply lost'),
  find: fc.boolean()
});

test('whatever is lost, and however clicks overlap, one run makes at most one step', () =>
  fc.assert(
    fc.asyncProperty(
      fc.scheduler(),
      fc.array(click, { minLength: 1, maxLength: 4 }),
      async (scheduler, clicks) => {
        let steps = 0;
        const journal = journalOf();
        const later = () => scheduler.schedule(Promise.resolve());
        const submissions = clicks.map((fate): Submission => ({
          wait: later,
          upload: async () => {
            await later();
            if (!fate.upload) {
              throw new Error('lost');
            }
          },
          send: async () => {
            await later();
            if (fate.send === 'refused') {
              throw new Refusal('throttled');
            }
            steps += fate.send === 'request lost' ? 0 : 1;
            return fate.send === 'ok' ? 's-1' : Promise.reject(new Error());
          },
          find: async () => {
            if (!fate.find) {
              throw new Error('lost');
            }
            return steps ? { state: 'pending', id: 's-1' } : null;
          }
        }));
        await scheduler.waitFor(
          Promise.allSettled(
            submissions.map(s => submitOnce(runOf(), s, journal))
          )
        );
        const state = journal.get(runOf().tag)?.state;
        expect(steps).toBeLessThanOrEqual(1);
        expect(
          steps ? ['pending', 'unknown'] : [undefined, 'unknown']
        ).toContain(state);
      }
    ),
    { seed: 6, numRuns: 300 }
  ));

test('nothing is sent that could not be written down first', async () => {
  const send = jest.fn();
  const submission = {
    upload: jest.fn(),
    send,
    find: jest.fn(),
    wait: jest.fn()
  };
  const put = () => {
    throw new Error('full');
  };
  await expect(
    submitOnce(runOf(), submission, { ...journalOf(), put })
  ).rejects.toThrow('full');
  expect(send).not.toHaveBeenCalled();
});

test('a step that was sent is never reported as refused', async () => {
  const journal = journalOf();
  const send = async () => {
    journal.put = () => {
      throw new Error('full');
    };
    return 's-1';
  };
  const submission = {
    upload: jest.fn(),
    send,
    find: jest.fn(),
    wait: jest.fn()
  };
  expect(await submitOnce(runOf(), submission, journal)).toMatchObject({
    id: 's-1'
  });
});
