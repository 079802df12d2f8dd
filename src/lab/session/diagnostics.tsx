import React, { useEffect, useState } from 'react';

import { settingsOf } from '../../core/configure/request';
import { maskText } from '../../core/secrets';
import { phaseOf } from '../../core/session/types';
import { CodeBlock, Note } from '../common/components';
import { showBodyDialog } from '../common/dialog';
import type { Workbench } from '../host/workbench';
import type { SessionModel } from './model';

/** The copy takes a click of its own: a browser refuses one that follows a slow reply. */
export function showDiagnostics(
  workbench: Workbench,
  model: SessionModel
): Promise<void> {
  const { trans } = workbench;
  const title = trans.__('Diagnostics');
  function View(): JSX.Element {
    const [report, setReport] = useState<string>();
    useEffect(() => void diagnostics(workbench, model).then(setReport), []);
    return report ? (
      <CodeBlock trans={trans} label={title} text={report} />
    ) : (
      <Note>{trans.__('Asking Livy, YARN and EMR…')}</Note>
    );
  }
  return showBodyDialog(title, () => <View />);
}

/** A bug report: what was found and what failed, but no code, log or setting's value. */
async function diagnostics(
  { app, version }: Workbench,
  model: SessionModel
): Promise<string> {
  const { notebook } = model;
  const { probe, services } = notebook;
  const [versions, livy, yarn, nodeFiles, emr] = await Promise.all(
    [
      probe.call('The kernel', 'versions', {}),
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
    extension: version,
    application: `${app.name} ${app.version}`,
    browser: navigator.userAgent,
    kernel: notebook.read().kernelName,
    versions,
    host: probe.state?.host,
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
