import { EmrError, type Moto } from './moto';
import type { Runner } from './runner';
import { type Step, type StepConfig, StepQueue } from './step-queue';

const PAGE = 50;

export interface RunJobFlowRequest {
  LogUri?: string;
  Instances: { KeepJobFlowAliveWhenNoSteps?: boolean; [key: string]: unknown };
  Steps?: StepConfig[];
  StepExecutionRoleArn?: string;
  AutoTerminationPolicy?: object;
  ManagedScalingPolicy?: object;
  [key: string]: unknown;
}

interface ClusterRequest {
  ClusterId: string;
}

/**
 * The EMR operations that moto lacks or never advances. Each public method is
 * named after its operation; moto answers all others.
 */
export class Operations {
  readonly #clusters = new Map<
    string,
    { queue: StepQueue; request: RunJobFlowRequest }
  >();
  readonly #moto: Moto;
  readonly #runner: Runner;

  constructor(moto: Moto, runner: Runner) {
    this.#moto = moto;
    this.#runner = runner;
  }

  async RunJobFlow(
    request: RunJobFlowRequest
  ): Promise<{ JobFlowId: string; ClusterArn: string }> {
    const reply = await this.#moto.emr<{
      JobFlowId: string;
      ClusterArn: string;
    }>('RunJobFlow', {
      ...request,
      Steps: [],
      // moto would end a cluster without steps at once.
      Instances: { ...request.Instances, KeepJobFlowAliveWhenNoSteps: true }
    });
    const id = reply.JobFlowId;
    const queue = new StepQueue(this.#runner, {
      logUri: request.LogUri?.replace(/\/*$/, `/${id}`),
      keepAlive: request.Instances.KeepJobFlowAliveWhenNoSteps ?? false,
      terminate: () => this.#moto.emr('TerminateJobFlows', { JobFlowIds: [id] })
    });
    queue.add(request.Steps ?? [], request.StepExecutionRoleArn);
    this.#clusters.set(id, { queue, request });
    return reply;
  }

  async TerminateJobFlows(request: { JobFlowIds: string[] }): Promise<object> {
    await Promise.all(
      request.JobFlowIds.map(id => this.#cluster(id).queue.close())
    );
    return this.#moto.emr('TerminateJobFlows', request);
  }

  async DescribeCluster({ ClusterId }: ClusterRequest): Promise<object> {
    const { request } = this.#cluster(ClusterId);
    const { Cluster } = await this.#moto.emr<{ Cluster: object }>(
      'DescribeCluster',
      { ClusterId }
    );
    return {
      Cluster: {
        ...Cluster,
        AutoTerminate: !request.Instances.KeepJobFlowAliveWhenNoSteps,
        InstanceCollectionType: 'INSTANCE_GROUP',
        // EMR gives the log URI back under Hadoop's old scheme.
        LogUri: request.LogUri?.replace(/^s3:/, 's3n:')
      }
    };
  }

  AddJobFlowSteps(request: {
    JobFlowId: string;
    Steps: StepConfig[];
    ExecutionRoleArn?: string;
  }): object {
    const { queue } = this.#cluster(request.JobFlowId);
    const added = queue.add(request.Steps, request.ExecutionRoleArn);
    return { StepIds: added.map(step => step.Id) };
  }

  DescribeStep(request: ClusterRequest & { StepId: string }): object {
    return { Step: this.#step(request.ClusterId, request.StepId) };
  }

  ListSteps(
    request: ClusterRequest & {
      StepIds?: string[];
      StepStates?: string[];
      Marker?: string;
    }
  ): object {
    const { StepIds, StepStates, Marker } = request;
    const steps = this.#cluster(request.ClusterId)
      .queue.steps.filter(
        step =>
          (StepIds?.includes(step.Id) ?? true) &&
          (StepStates?.includes(step.Status.State) ?? true)
      )
      .reverse();
    const start = Marker ? steps.findIndex(step => step.Id === Marker) : 0;
    return {
      Steps: steps.slice(start, start + PAGE),
      Marker: steps[start + PAGE]?.Id
    };
  }

  CancelSteps(request: ClusterRequest & { StepIds: string[] }): object {
    const { queue } = this.#cluster(request.ClusterId);
    return {
      CancelStepsInfoList: request.StepIds.map(StepId =>
        queue.cancel(this.#step(request.ClusterId, StepId))
          ? { StepId, Status: 'SUBMITTED' }
          : { StepId, Status: 'FAILED', Reason: 'The step has already ended.' }
      )
    };
  }

  GetAutoTerminationPolicy({ ClusterId }: ClusterRequest): object {
    const { AutoTerminationPolicy } = this.#cluster(ClusterId).request;
    return { AutoTerminationPolicy };
  }

  GetManagedScalingPolicy({ ClusterId }: ClusterRequest): object {
    const { ManagedScalingPolicy } = this.#cluster(ClusterId).request;
    return { ManagedScalingPolicy };
  }

  ListInstanceFleets(): never {
    throw new EmrError(
      'InvalidRequestException',
      'Instance fleets and instance groups are mutually exclusive.'
    );
  }

  /** Ends every running step. */
  static async close(operations: Operations): Promise<void> {
    const clusters = [...operations.#clusters.values()];
    await Promise.all(clusters.map(({ queue }) => queue.close()));
  }

  #cluster(id: string): { queue: StepQueue; request: RunJobFlowRequest } {
    const cluster = this.#clusters.get(id);
    if (!cluster) {
      throw new EmrError(
        'InvalidRequestException',
        `Cluster id '${id}' is not valid.`
      );
    }
    return cluster;
  }

  #step(clusterId: string, id: string): Step {
    const step = this.#cluster(clusterId).queue.steps.find(s => s.Id === id);
    if (!step) {
      throw new EmrError(
        'InvalidRequestException',
        `Step id '${id}' is not valid.`
      );
    }
    return step;
  }
}
