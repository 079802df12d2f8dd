import { setTimeout } from 'node:timers/promises';

/** A JSON reply, whose shape the test itself asserts. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Json = any;

/** A JSON API, reached directly and not through the extension. */
export class RestApi {
  constructor(readonly url: string) {}

  get(path: string): Promise<Json> {
    return this.send('GET', path);
  }

  /** Throws unless the reply is a success. */
  async send(method: string, path: string, body?: object): Promise<Json> {
    const reply = await fetch(this.url + path, {
      method,
      headers: {
        Accept: 'application/json',
        'Content-Type': 'application/json',
        'X-Requested-By': 'tests'
      },
      body: body && JSON.stringify(body)
    });
    const text = await reply.text();
    if (!reply.ok) {
      throw new Error(`${method} ${reply.url}: ${reply.status} ${text}`);
    }
    return text && JSON.parse(text);
  }

  /** Gets `path` until its reply passes `isDone`, and returns that reply. */
  async until(path: string, isDone: (reply: Json) => boolean): Promise<Json> {
    const deadline = Date.now() + 300_000;
    for (;;) {
      const reply = await this.get(path);
      if (isDone(reply)) {
        return reply;
      }
      if (Date.now() > deadline) {
        throw new Error(`Gave up on ${path} at ${JSON.stringify(reply)}`);
      }
      await setTimeout(250);
    }
  }
}
