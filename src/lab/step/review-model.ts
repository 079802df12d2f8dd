import type { ISettingRegistry } from '@jupyterlab/settingregistry';
import { UUID } from '@lumino/coreutils';
import { type ISignal, Signal } from '@lumino/signaling';

import type { Fact } from '../../core/fact';
import type { Finding } from '../../core/finding';
import type { Notebook } from '../../core/notebook';
import { isAlive } from '../../core/session/types';
import type { Cluster } from '../../core/sizing/cluster';
import type {
  ClusterDescription,
  ClusterTemplate
} from '../../core/step/cluster-template';
import { choiceLike } from '../../core/step/new-cluster';
import { leastPolicy } from '../../core/step/policy';
import { batchRequest, newRun } from '../../core/step/request';
import { type Choices, type Review, review } from '../../core/step/review';
import {
  checkCompiled,
  checkRepeats,
  uploadFolderOf
} from '../../core/step/review-checks';
import type { Run } from '../../core/step/run';
import type { ClusterAddress } from '../../remote/aws';
import { readTemplate } from '../../remote/cluster-template';
import { deniedAction } from '../../remote/run-owner';
import type { Step } from '../../remote/steps';
import type { StepModel } from './model';
import { Questions } from './questions';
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

/** One review of one notebook. It can become at most one step. */
export class ReviewModel {
  constructor(
    readonly model: StepModel,
    private readonly _cells: Notebook,
    private readonly _settings: ISettingRegistry.ISettings
  ) {
    model.choices.uploadUri =
      this._setting('uploadUri') || model.choices.uploadUri;
    this.review = this._review();
    model.notebook.changed.connect(this._onKernel, this);
    this._onKernel();
  }

  review: Review;
  readonly questions = new Questions<Answers>(() => this._update());
  readonly answers = this.questions.answers;
  /** Why the last submission started nothing. */
  refusal: Error | undefined;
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
      !this.questions.isWaiting &&
      !this.isSending &&
      !!this.destination
    );
  }

  /** The action that AWS last refused, and a policy that grants it. */
  get missingRights(): { action: string; policy: string } | undefined {
    const { address, description } = this.answers;
    const { errors } = this.questions;
    const action = [this.refusal, errors.queue, errors.description]
      .map(deniedAction)
      .find(Boolean);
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
    const { step, uploadUri } = this.review;
    const via = this.choices.target === 'batch' ? 'batch' : 'step';
    const run = newRun(this.review, {
      via,
      target: this.destination!,
      sentAt: Date.now(),
      logUri: via === 'step' ? this.answers.description?.LogUri : undefined
    });
    const batch = batchRequest(this.review, this.model.notebook.probe.state);
    this.isSending = true;
    this.refusal = undefined;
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
      this.refusal = error as Error;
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
    const { questions } = this;
    if (notebook.probe.isConnected === this._wasConnected) {
      return;
    }
    if (notebook.probe.isConnected) {
      this._compiled = undefined;
      questions.ask('address', aws.cluster());
      questions.ask('description', describeCluster(notebook));
      questions.ask(
        'queue',
        aws.clusterId().then(id => runs.steps.active(id))
      );
      questions.ask('cluster', readCluster(notebook));
      questions.ask('catalog', readCatalog(notebook));
    }
    this._wasConnected = notebook.probe.isConnected;
    this._update();
  }

  private _update(): void {
    const { choices, questions } = this;
    const { probe, services } = this.model.notebook;
    const { description, template, cluster } = this.answers;
    if (description && !this._offeredFolder) {
      this._offeredFolder = true;
      choices.uploadUri ||= uploadFolderOf(description);
    }
    if (
      choices.target === 'new-cluster' &&
      description &&
      !questions.wasAsked('template')
    ) {
      questions.ask('template', readTemplate(services.aws, description));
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
      questions.ask(
        'syntax',
        probe
          .compile(conversion.script)
          .then(verdict => checkCompiled(verdict, conversion, notebook))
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
      template,
      cache: this.model.cache
    });
  }

  private readonly _id = UUID.uuid4().slice(-12);
  private _compiled: string | undefined;
  private _wasConnected = false;
  private _offeredFolder = false;
  private readonly _changed = new Signal<this, void>(this);
}
