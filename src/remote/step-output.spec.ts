import { runOf } from '../core/step/fixtures/run';
import { readOutput } from './step-output';

it("finds the driver's log in S3 when a reservation took the first container id", async () => {
  const folder = 'logs/j-1/containers/application_17_0029/container_17_0029_01';
  const Contents = [
    '000002/stderr.gz',
    '000002/stdout.gz',
    '000003/stdout.gz'
  ].map(name => ({ Key: `${folder}_${name}` }));
  const services = {
    yarn: { application: () => Promise.reject(new Error('gone')) },
    aws: { s3: async () => ({ Contents }), s3Text: async (_, key) => key }
  };
  const run = runOf({
    id: 's-1',
    target: 'j-1',
    applicationId: 'application_17_0029',
    logUri: 's3://bucket/logs/'
  });
  expect(await readOutput(services as never, run, 'stdout')).toEqual({
    text: `${folder}_000002/stdout.gz`,
    of: 'driver',
    source: 'S3'
  });
});
