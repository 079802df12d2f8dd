import { COMMAND_RUNNER } from './arguments';
import { s3Join } from './s3';
import { command, option } from './shell';

/** A step that is ready to go, by whichever road. */
export interface StepSpec {
  name: string;
  args: readonly string[];
  script: string;
  scriptUri: string;
  /** The ARN of the runtime role. */
  role?: string;
}

/** Shell commands, and the files that they expect in the current folder. */
export interface Export {
  commands: string;
  files: Record<string, string>;
}

export function toJson(value: unknown): string {
  return JSON.stringify(value, null, 2) + '\n';
}

/** For the AWS CLI's `--steps`, whose shape is flatter than the API's. */
export function stepsJson(
  { name, args }: Pick<StepSpec, 'name' | 'args'>,
  onFailure: 'CONTINUE' | 'TERMINATE_CLUSTER' = 'CONTINUE'
): string {
  return toJson([
    {
      Type: 'CUSTOM_JAR',
      Name: name,
      ActionOnFailure: onFailure,
      Jar: COMMAND_RUNNER,
      Args: args
    }
  ]);
}

/** Uploads the script, then makes one EMR call. A retry by the CLI could make that call twice. */
export function exportOf(
  { script, scriptUri }: StepSpec,
  emrCommand: string,
  files: Record<string, string>
): Export {
  const scriptFile = scriptUri.slice(scriptUri.lastIndexOf('/') + 1);
  const upload = command(['aws', 's3', 'cp', scriptFile, scriptUri]);
  return {
    commands: `${upload} &&\nAWS_MAX_ATTEMPTS=1 ${emrCommand}\n`,
    files: { [scriptFile]: script, ...files }
  };
}

export function addStepsExport(
  step: StepSpec,
  cluster: { id: string; region?: string }
): Export {
  const addSteps = command(
    ['aws', 'emr', 'add-steps'],
    option('--region', cluster.region),
    ['--cluster-id', cluster.id],
    option('--execution-role-arn', step.role),
    ['--steps', 'file://steps.json']
  );
  return exportOf(step, addSteps, { 'steps.json': stepsJson(step) });
}

/**
 * One text to paste into a shell: it writes the files to a new temporary folder
 * and runs the commands there. Each file is a quoted here-document, which the
 * shell does not expand.
 */
export function pasteable({ commands, files }: Export): string {
  const writes = Object.entries(files).map(([name, text]) => {
    let end = 'END_OF_FILE';
    while (text.includes(end)) {
      end += '_';
    }
    const body = text.replace(/\n?$/, '\n');
    return `cat > ${command([name])} <<'${end}'\n${body}${end}\n`;
  });
  return `(\ncd "$(mktemp -d)" || exit\n${writes.join('')}${commands})\n`;
}

/** Builds a packed environment. It must run on the cluster's own system and Python. */
export function environmentCommands(
  packages: readonly string[],
  uploadUri: string
): string {
  const archive = 'environment.tar.gz';
  return [
    ['python3', '-m', 'venv', '--copies', 'environment'],
    ['environment/bin/pip', 'install', '--', 'venv-pack', ...packages],
    ['environment/bin/venv-pack', '-p', 'environment', '-o', archive],
    ['aws', 's3', 'cp', archive, s3Join(uploadUri, archive)]
  ]
    .map(words => command(words))
    .join(' &&\n');
}
