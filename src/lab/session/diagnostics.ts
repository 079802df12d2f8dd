import type { JupyterFrontEnd } from '@jupyterlab/application';

import { settingsOf } from '../../core/configure/request';
import { maskText } from '../../core/secrets';
import { phaseOf } from '../../core/session/types';
import type { SessionModel } from './model';

/** A bug report: what was found and what failed, but no code, log or setting's value. */
export async function diagnostics(
  app: JupyterFrontEnd,
  model: SessionModel
): Promise<string> {
  const { notebook } = model;
  const { probe, services } = notebook;
  const [livy, yarn, nodeFiles, emr] = await Promise.all(
    [
      services.livy.version(),
      services.yarn.addresses().then(async address => {
        await services.yarn.applications({ limit: '1' });
        return `answers (address: ${address?.source})`;
      }),
      services.files().then(Object.keys),
      services.emrCluster().then(cluster => cluster.ReleaseLabel)
    ].map(check => check.catch((error: Error) => error.message))
  );
  const report = {
    application: `${app.name} ${app.version}`,
    browser: navigator.userAgent,
    kernel: notebook.read().kernelName,
    sparkmagic: probe.state?.host,
    probe:
      probe.error?.message ?? (probe.isConnected ? 'connected' : 'waiting'),
    livy,
    yarn,
    nodeFiles,
    emr,
    sessions: probe.state?.sessions.map(session => ({
      phase: phaseOf(session),
      state: session.state,
      end: session.end,
      problem: session.problem?.kind,
      limits: model.limits(session),
      cause: model.diagnosis(session)?.cause,
      settings: settingsOf(session.request).map(([path]) => path.at(-1))
    }))
  };
  return maskText(JSON.stringify(report, null, 2));
}
