import type { ISettingRegistry } from '@jupyterlab/settingregistry';
import { UUID } from '@lumino/coreutils';
import { type ISignal, Signal } from '@lumino/signaling';

import type { Fact } from '../../core/fact';
import type { Finding } from '../../core/finding';
import { isAlive } from '../../core/session/types';
import type { Cluster } from '../../core/sizing/cluster';
import type {
  ClusterDescription,
  ClusterTemplate
} from '../../core/step/cluster-template';
import { sessionRequest } from '../../core/step/launch';
import { choiceLike } from '../../core/step/new-cluster';
import { leastPolicy } from '../../core/step/policy';
import { type Choices, type Review, review } from '../../core/step/review';
import {
  checkCompiled,
  checkRepeats,
  uploadFolderOf
} from '../../core/step/review-checks';
import type { Run } from '../../core/step/run';
import { sourceMapOf } from '../../core/step/traceback';
import type { ClusterAddress } from '../../remote/aws';
import { readTemplate } from '../../remote/cluster-template';
import { deniedAction } from '../../remote/run-owner';
import type { Step } from '../../remote/steps';
import type { StepModel } from './model';
import {
  describeCluster,
  readCatalog,
  readCluster,
  runsBatchesOnCluster
} from './surroundings';

/** What the review asks the kernel for. Each can fail alone. */
interface Answers {
  address: ClusterAddress;
  description: ClusterDescription;
  queue: Step[];
  cluster: Cluster;
  catalog: Fact<string> | undefined;
  template: ClusterTemplate;
  syntax: Finding[];
}
type Question = keyof Answers;

/** One review of one notebook. It can become at most one step. */
export class ReviewModel {
  constructor(
    readonly model: StepModel,
    private readonly _settings: ISettingRegistry.ISettings
  ) {
    model.choices.uploadUri =
      this._setting('uploadUri') || model.choices.uploadUri;
    this._cells = model.notebook.read();
    this.review = this._review();
    model.notebook.changed.connect(this._onKernel, this);
    this._onKernel();
  }

  review: Review;
  readonly answers: Partial<Answers> = {};
  readonly errors: Partial<Record<Question | 'submit', Error>> = {};
  isSending = false;
  isClosed = false;

  get changed(): ISignal<this, void> {
    return this._changed;
  }

  get choices(): Choices {
    return this.model.choices;
  }

  get role(): string | undefined {
    return this._setting('runtimeRole') || undefined;
  }

  get isChecking(): boolean {
    return this._asking.size > 0;
  }

  get findings(): Review['findings'] {
    const { queue = [], syntax = [] } = this.answers;
    const { notebook, journal } = this.model;
    const queued = queue.map(step => step.Name);
    const repeats = checkRepeats(
      notebook.panel.context.path,
      queued,
      journal.all().filter(run => run.tag !== this.review.names.tag)
    );
    return [...syntax, ...repeats, ...this.review.findings];
  }

  /** The cluster's id or Livy's address, for the targets that we submit to. */
  get destination(): string | undefined {
    const { target } = this.choices;
    if (target === 'batch') {
      return this.offersBatch ? this.model.notebook.endpoint : undefined;
    }
    return target === 'step' ? this.answers.address?.id?.value : undefined;
  }

  get offersBatch(): boolean {
    return runsBatchesOnCluster(this.model.notebook);
  }

  get canSubmit(): boolean {
    const compiles = this.answers.syntax?.length === 0;
    return (
      compiles &&
      !this.review.isBlocked &&
      !this.isChecking &&
      !this.isSending &&
      !!this.destination
    );
  }

  /** The action that AWS last refused, and a policy that grants it. */
  get missingRights(): { action: string; policy: string } | undefined {
    const { address, description } = this.answers;
    const { submit, queue, description: described } = this.errors;
    const action = [submit, queue, described].map(deniedAction).find(Boolean);
    const scope = {
      clusterId: address?.id?.value ?? '*',
      region: address?.region,
      clusterArn: description?.ClusterArn,
      uploadUri: this.review.uploadUri,
      logUri: description?.LogUri,
      role: this.role
    };
    return action ? { action, policy: leastPolicy(scope) } : undefined;
  }

  choose(change: Partial<Choices>): void {
    if (!this.isSending) {
      this.model.choices = { ...this.choices, ...change };
      this._update();
    }
  }

  /** Resolves to the run once it has been sent, or may have been. Rejects if nothing was started. */
  async submit(): Promise<Run | undefined> {
    if (!this.canSubmit) {
      return undefined;
    }
    const { names, step, conversion, notebook, launch, uploadUri } =
      this.review;
    const via = this.choices.target === 'batch' ? 'batch' : 'step';
    const run: Run = {
      tag: names.tag,
      name: names.step,
      via,
      target: this.destination!,
      scriptUri: step.scriptUri,
      state: 'sending',
      sentAt: Date.now(),
      logUri: via === 'step' ? this.answers.description?.LogUri : undefined,
      map: sourceMapOf(names.script, conversion.lineMap, notebook.cells)
    };
    // The kernel's user, never the notebook's.
    const { proxyUser } = sessionRequest(
      { configure: { request: {} } },
      this.model.notebook.probe.state
    );
    const batch = {
      file: step.scriptUri,
      name: names.step,
      conf: launch.conf,
      proxyUser
    };
    this.isSending = true;
    delete this.errors.submit;
    this._changed.emit();
    try {
      const sent = await this.model.runs.submit(run, step, batch);
      const offered = [
        this._setting('uploadUri'),
        uploadFolderOf(this.answers.description)
      ];
      if (!offered.includes(this.choices.uploadUri)) {
        void this._settings.set('uploadUri', `${uploadUri}/`);
      }
      return sent;
    } catch (error) {
      this.errors.submit = error as Error;
      this.isSending = false;
      this._changed.emit();
      throw error;
    } finally {
      this.model.follow();
    }
  }

  close(): void {
    this.isClosed = true;
    Signal.clearData(this);
    this.model.recheck();
  }

  private _setting(name: string): string {
    return (this._settings.composite[name] as string).trim();
  }

  private _onKernel(): void {
    const { notebook, runs } = this.model;
    const { aws } = notebook.services;
    if (notebook.probe.isConnected === this._wasConnected) {
      return;
    }
    if (notebook.probe.isConnected) {
      this._compiled = undefined;
      this._ask('address', () => aws.cluster());
      this._ask('description', () => describeCluster(notebook));
      this._ask('queue', async () => runs.steps.active(await aws.clusterId()));
      this._ask('cluster', () => readCluster(notebook));
      this._ask('catalog', () => readCatalog(notebook));
    }
    this._wasConnected = notebook.probe.isConnected;
    this._update();
  }

  private _update(): void {
    const { choices } = this;
    const { probe, services } = this.model.notebook;
    const { description, template, cluster } = this.answers;
    if (description && !this._offeredFolder) {
      this._offeredFolder = true;
      choices.uploadUri ||= uploadFolderOf(description);
    }
    if (
      choices.target === 'new-cluster' &&
      description &&
      !this._askedTemplate
    ) {
      this._askedTemplate = true;
      this._ask('template', () => readTemplate(services.aws, description));
    }
    if (template && !choices.newCluster) {
      choices.newCluster = {
        ...choiceLike(template),
        nodes: `${cluster?.nodes.length || 2}`
      };
    }
    const { conversion, notebook } = (this.review = this._review());
    if (probe.isConnected && conversion.script !== this._compiled) {
      this._compiled = conversion.script;
      this._ask('syntax', async () =>
        checkCompiled(
          await probe.compile(conversion.script),
          conversion,
          notebook
        )
      );
    }
    this._changed.emit();
  }

  private _review(): Review {
    const { panel, probe, session } = this.model.notebook;
    const { address, catalog, cluster, template } = this.answers;
    return review(this._cells, this.choices, {
      path: panel.context.path,
      id: this._id,
      role: this.role,
      kernel: probe.state,
      catalog: catalog?.value,
      hasSession: isAlive(session),
      clusterId: address?.id?.value,
      region: address?.region,
      cluster,
      template
    });
  }

  /** Only the latest asking of a question counts. */
  private _ask<K extends Question>(
    question: K,
    ask: () => Promise<Answers[K]>
  ): void {
    const asking = ask();
    this._asking.set(question, asking);
    const settle = (answer?: Answers[K], error?: Error): void => {
      if (this._asking.get(question) === asking) {
        this._asking.delete(question);
        this.answers[question] = answer;
        this.errors[question] = error;
        this._update();
      }
    };
    asking.then(settle, error => settle(undefined, error));
  }

  private readonly _id = UUID.uuid4().slice(-12);
  private readonly _cells: Review['notebook'];
  private readonly _asking = new Map<Question, Promise<unknown>>();
  private _compiled: string | undefined;
  private _wasConnected = false;
  private _offeredFolder = false;
  private _askedTemplate = false;
  private readonly _changed = new Signal<this, void>(this);
}
