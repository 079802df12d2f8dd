import {
  createServer,
  type IncomingMessage,
  request as forward,
  type Server,
  type ServerResponse
} from 'node:http';
import { json } from 'node:stream/consumers';

import { mirror } from './mirror';
import { EmrError, type Moto } from './moto';
import { Operations } from './operations';

type Handler = (request: unknown) => unknown;

/** One endpoint for EMR and S3: `operations` answers what it can, moto the rest. */
export function createFront(
  operations: Operations,
  moto: Moto,
  workDir: string
): Server {
  // An idle connection that closes as it is reused would look like a lost reply.
  return createServer({ keepAliveTimeout: 0 }, (request, response) => {
    const target = String(request.headers['x-amz-target']);
    const name = /^ElasticMapReduce\.([A-Z]\w+)$/.exec(target)?.[1] ?? '';
    if (Object.hasOwn(Operations.prototype, name)) {
      const handler = operations[name as keyof Operations] as Handler;
      void answer(handler.bind(operations), request, response);
    } else {
      pass(moto, workDir, request, response);
    }
  });
}

async function answer(
  handler: Handler,
  request: IncomingMessage,
  response: ServerResponse
): Promise<void> {
  const send = (status: number, body: unknown): void => {
    response.writeHead(status, {
      'content-type': 'application/x-amz-json-1.1'
    });
    response.end(JSON.stringify(body));
  };
  try {
    send(200, await handler(await json(request)));
  } catch (error) {
    const known = error instanceof EmrError;
    send(known ? 400 : 500, {
      __type: known ? error.code : 'InternalServerException',
      Message: (error as Error).message
    });
  }
}

function pass(
  moto: Moto,
  workDir: string,
  request: IncomingMessage,
  response: ServerResponse
): void {
  const { method, headers, url: path = '/' } = request;
  const upstream = forward(moto.url, { method, headers, path }, async reply => {
    if (reply.statusCode === 200) {
      await mirror(moto, workDir, method, path).catch(console.error);
    }
    response.writeHead(reply.statusCode ?? 502, reply.headers);
    reply.pipe(response);
  });
  upstream.on('error', () => response.destroy());
  request.pipe(upstream);
}
