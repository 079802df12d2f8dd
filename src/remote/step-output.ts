import * as v from 'valibot';

import type { Run } from '../core/step/run';
import { parseS3Uri, s3Join } from '../core/step/s3';
import {
  type Failure,
  readFailure,
  readSubmitFailure
} from '../core/step/traceback';
import type { Aws } from './aws';
import { RemoteError } from './remote-error';
import type { Yarn } from './yarn';

const TAIL_BYTES = 128 * 1024;

const Listing = v.object({
  Contents: v.optional(v.array(v.object({ Key: v.string() })), [])
});

export type LogFile = 'stdout' | 'stderr';

export interface Output {
  text: string;
  /** `spark-submit` when the step never got an application. */
  of: 'driver' | 'spark-submit';
  source: 'YARN' | 'S3';
}

/** The end of a run's driver log: from YARN while it is there, and from S3 afterwards. */
export async function readOutput(
  { yarn, aws }: { yarn: Yarn; aws: Aws },
  run: Run,
  file: LogFile
): Promise<Output> {
  let failure: unknown = new Error('There is no output yet.');
  if (run.applicationId) {
    try {
      const application = await yarn.application(run.applicationId);
      const text = await yarn.masterLog(application, file);
      return { text, of: 'driver', source: 'YARN' };
    } catch (error) {
      failure = error;
    }
  }
  if (!run.logUri || !run.id) {
    throw failure;
  }
  const output = await readFromS3(
    aws,
    run,
    s3Join(run.logUri, run.target),
    file
  );
  if (!output) {
    throw new Error(
      'The output is not in S3 yet. EMR copies logs there about every five minutes.'
    );
  }
  return output;
}

/** Why a run failed, if its output says. */
export function explain(
  { map, reason = '' }: Run,
  output: Output
): Failure | undefined {
  if (output.of === 'spark-submit') {
    return readSubmitFailure(output.text);
  }
  // A driver that was killed raised nothing: any traceback that it printed was handled.
  const killed = /(exitCode:|status) (-\d+|137|143)\b/.test(reason);
  return killed ? { message: reason } : map && readFailure(output.text, map);
}

async function readFromS3(
  aws: Aws,
  run: Run,
  clusterLogs: string,
  file: LogFile
): Promise<Output | undefined> {
  const { bucket, key } = parseS3Uri(clusterLogs);
  const read = (path: string): Promise<string | undefined> =>
    aws.s3Text(bucket, path, TAIL_BYTES).catch(error => {
      if (error instanceof RemoteError && error.code === 'NoSuchKey') {
        return undefined;
      }
      throw error;
    });

  let { applicationId } = run;
  if (!applicationId) {
    const text = await read(`${key}/steps/${run.id}/stderr.gz`);
    applicationId = text?.match(/application_\d+_\d+/)?.[0];
    if (!applicationId) {
      return text === undefined
        ? text
        : { text, of: 'spark-submit', source: 'S3' };
    }
  }
  // The driver's container is listed first. It is not always number 1: a reservation uses an id up.
  const Prefix = `${key}/containers/${applicationId}/`;
  const params = { Bucket: bucket, Prefix, MaxKeys: 50 };
  const { Contents } = await aws.s3('list_objects_v2', params, Listing);
  const log = Contents.find(({ Key }) => Key.endsWith(`/${file}.gz`));
  const text = log && (await read(log.Key));
  return text === undefined ? text : { text, of: 'driver', source: 'S3' };
}
