import { expect, test } from './support';
import { RestApi } from './support/rest';
import { openSession } from './support/session';

test.use({
  jupyterOptions: {
    gateway: [
      '--RemoteMappingKernelManager.cull_idle_timeout=15',
      '--RemoteMappingKernelManager.cull_interval=1',
      '--RemoteMappingKernelManager.cull_connected=True'
    ]
  }
});

test("the gateway's culler spares a busy kernel, and an idle one only under a lease", async ({
  page,
  lab,
  openNotebook,
  gate
}) => {
  const notebook = await openNotebook([gate.wait]);
  const gateway = new RestApi(`${lab.jupyter.gatewayUrl}/api`);
  const ours = kernels => kernels.find(({ id }) => id === notebook.kernelId);
  /** Waits until a kernel that starts now, and does nothing, has been culled. */
  const afterOneCull = async () => {
    const witness = await lab.api.send('POST', '/kernels', { name: 'python3' });
    return gateway.until('/kernels', kernels =>
      kernels.every(({ id }) => id !== witness.id)
    );
  };

  await notebook.start(0);
  const panel = await openSession(page);
  await expect(panel.getByRole('status')).toContainText('busy', {
    timeout: 120_000
  });
  expect(ours(await afterOneCull())).toMatchObject({ execution_state: 'busy' });

  await panel.getByRole('button', { name: 'Keep alive for 1 h' }).click();
  gate.open();
  await expect(panel.getByRole('status')).toContainText('idle');
  expect(ours(await afterOneCull())).toMatchObject({ execution_state: 'idle' });

  // The open sidebar goes on polling, which must not count as activity.
  await panel.getByRole('button', { name: 'Let it lapse' }).click();
  await expect(panel.getByRole('timer')).toContainText('left');
  await expect
    .poll(async () => ours(await gateway.get('/kernels')))
    .toBeUndefined();
});
