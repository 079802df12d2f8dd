import { RemoteError } from '../../src/remote/remote-error';
import { Yarn } from '../../src/remote/yarn';

/** The extension's YARN client, with Node carrying its requests in place of a kernel. */
export function yarnAt(address: string): Yarn {
  return new Yarn(
    {
      async call(service, _operation, args) {
        // As the probe does, since YARN hangs up after some replies.
        const headers = { Accept: 'application/json', Connection: 'close' };
        const reply = await fetch((args as { url: string }).url, { headers });
        if (!reply.ok) {
          const { status, url: detail } = reply;
          throw new RemoteError(service, { kind: 'status', status, detail });
        }
        return reply.json();
      }
    },
    async () => ({ value: [address], source: 'your setting' })
  );
}
