import { once } from 'node:events';
import {
  createServer,
  type IncomingMessage,
  type OutgoingHttpHeaders,
  request as send,
  type ServerResponse
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

import type { Json } from './rest';

export interface Reply {
  status: number;
  body: Buffer | string;
  headers?: OutgoingHttpHeaders;
}

export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  /** Has the real service carry the request out. */
  forward(): Promise<Reply>;
}

/** Returns what to answer, or nothing to leave the response as it is. */
export type Meddler = (
  exchange: Exchange
) => Promise<Reply | void> | Reply | void;

export const passOn: Meddler = ({ forward }) => forward();

/** Stands between the kernel and a service on loopback, and meddles as told. */
export class FaultyProxy {
  meddle = passOn;
  /** When each request came, in epoch ms. */
  readonly requests: { path: string; at: number }[] = [];
  private port = 0;
  private readonly server = createServer(async (request, response) => {
    const { method, url: path = '', headers } = request;
    // Livy would compress its replies, which a meddler may want to read.
    delete headers['accept-encoding'];
    this.requests.push({ path, at: Date.now() });
    try {
      const body = await buffer(request);
      const forward = async (): Promise<Reply> => {
        // No connection is reused: one that the service is closing would be a fault too.
        const options = { method, path, headers, agent: false };
        const sent = send(this.target, options).end(body);
        const [reply] = await once(sent, 'response');
        const { statusCode: status } = reply;
        return { status, headers: reply.headers, body: await buffer(reply) };
      };
      const reply = await this.meddle({ request, response, forward });
      if (reply) {
        response.writeHead(reply.status, reply.headers).end(reply.body);
      }
    } catch {
      response.destroy();
    }
  });

  constructor(readonly target: string) {
    this.server.keepAliveTimeout = 0;
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** Starts, or after `stop` starts again on the same port. */
  async start(): Promise<this> {
    await once(this.server.listen(this.port, '127.0.0.1'), 'listening');
    this.port = (this.server.address() as AddressInfo).port;
    return this;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }
}

/** Passes requests on, and changes the JSON of the replies whose path matches. */
export function rewriting(
  path: RegExp,
  change: (json: Json) => unknown
): Meddler {
  return async ({ request, forward }) => {
    const reply = await forward();
    return reply.status === 200 && path.test(request.url!)
      ? {
          status: 200,
          body: JSON.stringify(change(JSON.parse(`${reply.body}`)))
        }
      : reply;
  };
}
