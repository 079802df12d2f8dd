import { toKernelState } from './kernel-state';

it("moves the kernel's times to our clock, and leaves the user's and Livy's data alone", () => {
  const own = { request: { conf: { runAt: 5 } }, reply: { ttl: null } };
  const raw = {
    running: { cellId: null, since: 10 },
    sessions: [
      {
        ...own,
        id: null,
        activeAt: 20,
        leaseUntil: null,
        statements: [{ postedAt: 30 }]
      }
    ]
  };
  expect(toKernelState(raw, -500)).toStrictEqual({
    running: { cellId: null, since: 9500 },
    sessions: [
      { ...own, id: null, activeAt: 19500, statements: [{ postedAt: 29500 }] }
    ]
  });
});
