import { randomBytes } from 'node:crypto';

import { EmrError } from './moto';
import type { Runner } from './runner';

export interface StepConfig {
  Name: string;
  ActionOnFailure?: string;
  HadoopJarStep: { Jar: string; Args?: string[] };
}

/** A step, in the shape of DescribeStep's reply. */
export interface Step {
  Id: string;
  Name: string;
  Config: { Jar: string; Args: string[]; Properties: object };
  ActionOnFailure: string;
  ExecutionRoleArn?: string;
  Status: {
    State: string;
    StateChangeReason: object;
    FailureDetails?: { Reason: string; LogFile?: string };
    Timeline: Record<string, number>;
  };
}

export interface ClusterOptions {
  /** `<LogUri>/<cluster>`, when the cluster keeps logs. */
  logUri?: string;
  keepAlive: boolean;
  terminate(): Promise<unknown>;
}

const MAX_ACTIVE_STEPS = 256;
const MAX_NAME = 256;
const MAX_STEP_CHARACTERS = 10240;

const now = (): number => Date.now() / 1000;

/** One cluster's steps, run one at a time in the order they came. */
export class StepQueue {
  readonly steps: Step[] = [];
  private running?: { step: Step; abort: AbortController };
  private draining = Promise.resolve();
  private terminated = false;

  constructor(
    private readonly runner: Runner,
    private readonly cluster: ClusterOptions
  ) {}

  add(configs: readonly StepConfig[], role?: string): Step[] {
    this.validate(configs);
    const added = configs.map(({ Name, ActionOnFailure, HadoopJarStep }) => ({
      Id: `s-${randomBytes(10).toString('hex').toUpperCase()}`,
      Name,
      Config: { Args: [], Properties: {}, ...HadoopJarStep },
      ActionOnFailure: ActionOnFailure ?? 'TERMINATE_CLUSTER',
      ExecutionRoleArn: role,
      Status: {
        State: 'PENDING',
        StateChangeReason: {},
        Timeline: { CreationDateTime: now() }
      }
    }));
    this.steps.push(...added);
    this.draining = this.draining.then(() => this.drain());
    return added;
  }

  /** Like EMR, this ends spark-submit alone: a cluster-mode application lives on. */
  cancel(step: Step): boolean {
    if (step === this.running?.step) {
      step.Status.State = 'CANCEL_PENDING';
      this.running.abort.abort();
      return true;
    }
    const pending = step.Status.State === 'PENDING';
    if (pending) {
      end(step, 'CANCELLED');
    }
    return pending;
  }

  /** Cancels every step and takes no more. */
  async close(): Promise<void> {
    this.terminated = true;
    this.cancelAll();
    await this.draining;
  }

  private cancelAll(): void {
    this.steps.forEach(step => this.cancel(step));
  }

  private pending(): Step[] {
    return this.steps.filter(step => step.Status.State === 'PENDING');
  }

  private validate(configs: readonly StepConfig[]): void {
    const refuse = (message: string): never => {
      throw new EmrError('ValidationException', message);
    };
    if (this.terminated) {
      refuse(
        'A job flow that is shutting down, terminated, or finished may not be modified.'
      );
    }
    const active = this.pending().length + (this.running ? 1 : 0);
    if (active + configs.length > MAX_ACTIVE_STEPS) {
      refuse(`A cluster takes at most ${MAX_ACTIVE_STEPS} active steps.`);
    }
    for (const { Name, HadoopJarStep } of configs) {
      const strings = [HadoopJarStep.Jar, ...(HadoopJarStep.Args ?? [])];
      if (Name.length > MAX_NAME) {
        refuse(`A step's name has at most ${MAX_NAME} characters.`);
      }
      if (strings.join('').length > MAX_STEP_CHARACTERS) {
        refuse(`A step's strings total at most ${MAX_STEP_CHARACTERS}.`);
      }
    }
  }

  private async drain(): Promise<void> {
    let ending = !this.cluster.keepAlive;
    for (let step; (step = this.pending()[0]);) {
      await this.run(step);
      if (
        step.Status.State === 'FAILED' &&
        step.ActionOnFailure !== 'CONTINUE'
      ) {
        this.cancelAll();
        ending ||= step.ActionOnFailure !== 'CANCEL_AND_WAIT';
      }
    }
    if (ending && !this.terminated) {
      this.terminated = true;
      await this.cluster.terminate();
    }
  }

  private async run(step: Step): Promise<void> {
    const { logUri } = this.cluster;
    const abort = new AbortController();
    this.running = { step, abort };
    step.Status.State = 'RUNNING';
    step.Status.Timeline.StartDateTime = now();
    const failure = await this.runner.run({
      stepId: step.Id,
      args: step.Config.Args,
      logUri,
      signal: abort.signal
    });
    this.running = undefined;
    if (abort.signal.aborted) {
      end(step, 'CANCELLED');
    } else if (failure) {
      step.Status.FailureDetails = {
        Reason: failure,
        LogFile: logUri && `${logUri}/steps/${step.Id}/`
      };
      end(step, 'FAILED');
    } else {
      end(step, 'COMPLETED');
    }
  }
}

function end(step: Step, state: string): void {
  step.Status.State = state;
  step.Status.Timeline.EndDateTime = now();
}
