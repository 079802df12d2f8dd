import { mkdirSync, mkdtempSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { awsEnvironment } from './aws';
import type { Cluster } from './cluster';
import { PYTHON, ROOT, writeFiles } from './paths';
import { kernelSpecs, pythonEnvironment } from './python';
import { claimPort, HOST, ISOLATED_ENV, Service } from './service';

/** Every executor is a JVM on this machine, so a session starts with one. */
export const SMALL_SESSION = {
  driverMemory: '1000M',
  executorMemory: '1000M',
  executorCores: 2,
  conf: { 'spark.dynamicAllocation.maxExecutors': '1' }
};

/** What a sparkmagic kernel is attached to. */
export interface KernelOptions {
  livyUrl: string;
  /** Entries of sparkmagic's config.json. */
  sparkmagic?: object;
  env?: Record<string, string>;
}

export interface JupyterOptions {
  /** By default, a free one. */
  port?: number;
  /** By default, an empty folder. */
  rootDir?: string;
  app?: 'lab' | 'notebook';
  /** The server's interpreter. By default, the pinned one. */
  python?: string;
  kernelPython?: string;
  /** Use the extension that is installed for `python`, not this checkout's. */
  installed?: boolean;
  /** Run kernels behind Enterprise Gateway, with these arguments. */
  gateway?: string[];
  /** More arguments for the server. */
  args?: string[];
  /** The content of overrides.json. */
  settings?: object;
  env?: NodeJS.ProcessEnv;
}

export interface Jupyter {
  url: string;
  gatewayUrl?: string;
  rootDir: string;
  /** Applies to kernels that start from now on. */
  configureKernels(options: KernelOptions): void;
  stop(): Promise<void>;
}

/** Kernels on the sandbox's primary node. */
export function sandboxKernel(cluster: Cluster): Required<KernelOptions> {
  return {
    livyUrl: cluster.livyUrl,
    sparkmagic: {
      livy_session_startup_timeout_seconds: 300,
      // Deleting a session waits for one beat, which is 30 s by default.
      heartbeat_refresh_seconds: 2,
      session_configs: SMALL_SESSION
    },
    env: {
      ...awsEnvironment(cluster.emr.url),
      EMR_SPARK_NODE_ROOT: cluster.nodeRoot
    }
  };
}

/** What an administrator of the sandbox would preset in overrides.json. */
export function sandboxSettings({ emr }: Cluster): object {
  return {
    'jupyterlab-emr-spark:step': { uploadUri: `s3://${emr.bucket}/scripts/` }
  };
}

/** Starts a Jupyter server that keeps all its settings and logs in `folder`. */
export async function startJupyter(
  folder: string,
  options: JupyterOptions
): Promise<Jupyter> {
  const { app = 'lab', python = PYTHON, kernelPython = PYTHON } = options;
  const port = options.port ?? (await claimPort(0));
  const url = `http://${HOST}:${port}`;
  const rootDir = options.rootDir ?? join(folder, 'notebooks');
  const data = join(folder, 'data');
  const env = {
    ...(options.env ?? ISOLATED_ENV),
    JUPYTER_CONFIG_DIR: join(folder, 'config'),
    JUPYTER_DATA_DIR: data,
    JUPYTER_PATH: data,
    IPYTHONDIR: join(folder, 'ipython')
  };
  mkdirSync(rootDir, { recursive: true });
  mkdirSync(join(data, 'labextensions'), { recursive: true });
  if (!options.installed) {
    symlinkSync(
      join(ROOT, 'dist/labextension'),
      join(data, 'labextensions/jupyterlab-emr-spark')
    );
  }
  writeFiles(data, kernelSpecs(kernelPython));
  writeFiles(folder, {
    'settings/overrides.json': {
      '@jupyterlab/apputils-extension:notification': { fetchNews: 'false' },
      ...options.settings
    },
    // These only slow down the start.
    'settings/page_config.json': {
      buildCheck: false,
      disabledExtensions: { 'jupyterlab-plotly': true }
    }
  });

  const gateway =
    options.gateway && (await startGateway(folder, env, options.gateway));
  const appClass = app === 'lab' ? 'LabApp' : 'JupyterNotebookApp';
  const server = await new Service({
    name: 'Jupyter',
    command: [
      join(dirname(python), `jupyter-${app}`),
      `--ip=${HOST}`,
      `--port=${port}`,
      '--port-retries=0',
      '--no-browser',
      '--allow-root',
      `--ServerApp.root_dir=${rootDir}`,
      `--${appClass}.app_settings_dir=${folder}/settings`,
      '--LabApp.news_url=None',
      '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate',
      '--LabApp.extension_manager=readonly',
      ...(gateway
        ? [
            `--gateway-url=${gateway.url}`,
            `--config=${join(__dirname, 'gateway_client.py')}`
          ]
        : []),
      ...(options.args ?? [])
    ],
    // The gateway refuses to start a kernel for root.
    env: { ...env, KERNEL_USERNAME: 'emr-notebook' },
    folder,
    ports: [port],
    health: `${url}/api`
  }).start();

  return {
    url,
    gatewayUrl: gateway?.url,
    rootDir,
    configureKernels: kernel => configureKernels(data, kernelPython, kernel),
    stop: async () => {
      await server.stop();
      await gateway?.service.stop();
    }
  };
}

function configureKernels(
  data: string,
  python: string,
  { livyUrl, sparkmagic, env }: KernelOptions
): void {
  // A new folder, so that a running kernel finds its own after a restart.
  const folder = mkdtempSync(join(data, 'sparkmagic-'));
  const credentials = { url: livyUrl, auth: 'None' };
  writeFiles(folder, {
    'config.json': {
      kernel_python_credentials: credentials,
      kernel_scala_credentials: credentials,
      ...sparkmagic
    }
  });
  writeFiles(
    data,
    kernelSpecs(python, { ...env, SPARKMAGIC_CONF_DIR: folder })
  );
}

async function startGateway(
  folder: string,
  env: NodeJS.ProcessEnv,
  args: string[]
): Promise<{ url: string; service: Service }> {
  const port = await claimPort(0);
  const url = `http://${HOST}:${port}`;
  const service = await new Service({
    name: 'Gateway',
    command: [
      join(dirname(pythonEnvironment('gateway')), 'jupyter-enterprisegateway'),
      `--ip=${HOST}`,
      `--port=${port}`,
      '--port_retries=0',
      '--EnterpriseGatewayApp.list_kernels=True',
      ...args
    ],
    env: {
      ...env,
      EG_RESPONSE_IP: HOST,
      EG_RESPONSE_PORT: `${await claimPort(0)}`,
      EG_KERNEL_LAUNCH_TIMEOUT: '120'
    },
    folder,
    ports: [port],
    health: `${url}/api`
  }).start();
  return { url, service };
}
