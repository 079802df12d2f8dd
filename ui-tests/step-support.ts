import type { Locator, Page } from '@playwright/test';
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

import type { Emr } from '../sandbox/emr';
import { Moto } from '../sandbox/emr/moto';
import type { Step } from '../sandbox/emr/step-queue';
import { expect } from './support';

export const STEP_TIMEOUT = { timeout: 180_000 };
export const SWITCHED_ON = { emr_spark: { version: 1, runAsStep: true } };

export async function listSteps(
  emr: Pick<Emr, 'url' | 'clusterId'>
): Promise<Step[]> {
  const steps: Step[] = [];
  let Marker: string | undefined;
  do {
    const page: { Steps: Step[]; Marker?: string } = await new Moto(
      emr.url
    ).emr('ListSteps', { ClusterId: emr.clusterId, Marker });
    steps.push(...page.Steps);
    Marker = page.Marker;
  } while (Marker);
  return steps;
}

/** Opens the current notebook's review from its toolbar, and waits for its checks. */
export async function openReview(page: Page): Promise<Locator> {
  await page
    .locator('.jp-NotebookPanel:visible')
    .getByRole('button', { name: /^Submit…/ })
    .click();
  const review = page.getByRole('dialog');
  await expect(review.getByText('Catalog', { exact: true })).toBeVisible();
  await expect(review.getByRole('status')).not.toHaveText('Checking…');
  return review;
}

export async function latestRun(page: Page): Promise<Locator> {
  await page.evaluate(() =>
    window.jupyterapp.commands.execute('emr-spark:show')
  );
  return page.locator('.jp-EmrSpark-run').first();
}

export function setHostSetting(page: Page, key: string, value: string) {
  return page.evaluate(
    async ([key, value]) => {
      const registry = await window.galata.getPlugin(
        '@jupyterlab/apputils-extension:settings'
      );
      await registry!.set('jupyterlab-emr-spark:host', key, value);
    },
    [key, value]
  );
}

export type Fault =
  | 'none'
  | 'request lost'
  | 'reply lost'
  /** Carried out at once, and never answered. */
  | 'reply held'
  /** Neither carried out nor answered until `release`. */
  | 'request held'
  | 'failed after'
  | 'throttled'
  | 'denied';

export interface AwsProxy {
  url: string;
  /** The operation of each request so far: EMR's name, or the HTTP method for S3. */
  calls: string[];
  release(): Promise<void>;
  stop(): void;
}

/** Stands between boto3 and the sandbox's AWS, and does to each call what `faultOf` says. */
export async function startAwsProxy(
  target: string,
  faultOf: (operation: string) => Fault
): Promise<AwsProxy> {
  const calls: string[] = [];
  const held: (() => Promise<unknown>)[] = [];
  const server = createServer(
    { keepAliveTimeout: 0 },
    async (request, response) => {
      const { method = '', url: path, headers } = request;
      const operation =
        headers['x-amz-target']?.toString().split('.')[1] ?? method;
      const fault = faultOf(operation);
      calls.push(operation);
      const body = await buffer(request);
      const carryOut = async () => {
        const [reply] = await once(
          forward(target, { method, path, headers }).end(body),
          'response'
        );
        return { reply, text: await buffer(reply) };
      };
      const refuse = (status: number, code: string, message: string) =>
        response
          .writeHead(status)
          .end(
            operation === method
              ? `<Error><Code>${code}</Code><Message>${message}</Message></Error>`
              : JSON.stringify({ __type: code, message })
          );

      if (fault === 'throttled') {
        refuse(400, 'ThrottlingException', 'Rate exceeded');
      } else if (fault === 'denied') {
        refuse(
          400,
          'AccessDeniedException',
          `User is not authorized to perform: elasticmapreduce:${operation}`
        );
      } else if (fault === 'request lost') {
        response.destroy();
      } else if (fault === 'request held') {
        held.push(carryOut);
      } else {
        const { reply, text } = await carryOut();
        if (fault === 'none') {
          response.writeHead(reply.statusCode, reply.headers).end(text);
        } else if (fault === 'failed after') {
          refuse(500, 'InternalServerError', 'Try again');
        } else if (fault === 'reply lost') {
          response.destroy();
        }
      }
    }
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    calls,
    release: async () =>
      void (await Promise.all(held.splice(0).map(send => send()))),
    stop: () => server.close().closeAllConnections()
  };
}
