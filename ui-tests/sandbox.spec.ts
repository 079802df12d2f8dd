// The stand-ins must behave as Livy and YARN do, or other tests prove nothing.
import { expect, test } from './support';

test.describe('the sandbox @slow', () => {
  test('runs statements as Livy does', async ({ livy }) => {
    const { id, state } = await livy.startSession();
    expect(state).toBe('idle');
    const output = async code => (await livy.run(id, code)).output;

    const first = await livy.run(id, 'print("a")\n1 + 1');
    expect(first.output).toEqual({
      status: 'ok',
      execution_count: 0,
      data: { 'text/plain': 'a\n2' }
    });
    expect(first.completed).toBeGreaterThanOrEqual(first.started);
    expect(first.started).toBeGreaterThan(0);
    expect(await output('1 / 0')).toMatchObject({
      ename: 'ZeroDivisionError',
      traceback: [
        'Traceback (most recent call last):\n',
        'ZeroDivisionError: division by zero\n'
      ]
    });
    expect((await output('x = {"a": 1}\n%json x')).data).toEqual({
      'application/json': { a: 1 }
    });
    expect((await output('x = [[1, "a"]]\n%table x')).data).toMatchObject({
      'application/vnd.livy.table.v1+json': { data: [[1, 'a']] }
    });
    expect((await output('# nothing')).data).toEqual({ 'text/plain': '' });

    const statements = `/sessions/${id}/statements`;
    const slow = await livy.send('POST', statements, {
      code: 'import time\nsc.parallelize([0, 600], 2).map(time.sleep).count()'
    });
    const path = `${statements}/${slow.id}`;
    await livy.until(path, ({ progress }) => progress === 0.5);
    expect((await livy.get(`/sessions/${id}`)).state).toBe('busy');
    await livy.send('POST', `${path}/cancel`);
    const cancelled = await livy.until(path, s => s.state === 'cancelled');
    expect(cancelled.output.evalue).toContain(`job group ${slow.id}`);
  });

  test("serves sparkmagic's magics, in client mode", async ({
    openNotebook,
    startLivy
  }) => {
    const livy = await startLivy({ 'livy.spark.deploy-mode': 'client' });
    const notebook = await openNotebook(
      [
        'print(sc.getConf().get("spark.submit.deployMode"))',
        '%%sql -q -o answer\nSELECT 42 AS n',
        '%%local\ntext = str(answer.n[0])',
        '%%send_to_spark -i text -t str',
        'print(text)',
        'import matplotlib.pyplot as plt\nplt.plot([1])\n%matplot plt'
      ],
      { livy }
    );
    expect(await notebook.run(0)).toMatch(/client$/);
    for (const index of [1, 2, 3, 5]) {
      await notebook.run(index);
    }
    expect(await notebook.run(4)).toBe('42');
    expect(JSON.stringify((await notebook.cells())[5])).toContain('image/png');
  });

  test('kills a container that outgrows its memory', async ({ livy, yarn }) => {
    const { id, appId } = await livy.startSession();
    await livy.send('POST', `/sessions/${id}/statements`, {
      code: 'import time\nballast = b"x" * 1500 * 2**20\ntime.sleep(600)'
    });
    const { app } = await yarn.until(
      `/apps/${appId}`,
      ({ app }) => app.state === 'FAILED'
    );
    expect(app.diagnostics).toMatch(/beyond the 'PHYSICAL' memory limit/);
  });

  test('changes nodes and queues, and changes them back', async ({ yarn }) => {
    const totalMB = async () =>
      (await yarn.get('/metrics')).clusterMetrics.totalMB;
    const queues = async () =>
      (await yarn.get('/scheduler')).scheduler.schedulerInfo.queues.queue;

    await yarn.resizeNode(0, { memory: 57344, vCores: 16 });
    await yarn.stopNode(1);
    await expect.poll(totalMB).toBe(57344 + 12288);
    await yarn.setScheduler({
      'root.queues': 'default,etl',
      'root.default.capacity': 60,
      'root.etl.capacity': 40
    });
    expect(await queues()).toHaveLength(2);

    await yarn.restore();
    await expect.poll(totalMB).toBe(3 * 12288);
    expect(await queues()).toHaveLength(1);
  });
});
