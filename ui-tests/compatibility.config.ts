// With `npm test`, these cover the oldest and newest of all that we support.
import { pythonEnvironment } from '../sandbox/python';
import config, { flowsOn } from './playwright.config';

export default {
  ...config,
  projects: [
    flowsOn('JupyterLab 4.0, Python 3.7, ipykernel 6, sparkmagic 0.20', {
      python: pythonEnvironment('oldest-lab'),
      kernelPython: pythonEnvironment('oldest-kernel')
    }),
    flowsOn('Notebook 7', { app: 'notebook' }),
    flowsOn('JupyterLab 4.7, ipykernel 7, sparkmagic 0.23', {})
  ]
};
