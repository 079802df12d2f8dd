import type { JupyterFrontEnd } from '@jupyterlab/application';
import { type ICommandPalette, showErrorMessage } from '@jupyterlab/apputils';
import type { INotebookTracker, NotebookPanel } from '@jupyterlab/notebook';
import type { ISettingRegistry } from '@jupyterlab/settingregistry';
import type { TranslationBundle } from '@jupyterlab/translation';
import type { LabIcon } from '@jupyterlab/ui-components';
import type { ReadonlyPartialJSONObject as Args } from '@lumino/coreutils';
import type { IDisposable } from '@lumino/disposable';
import { type ISignal, Signal } from '@lumino/signaling';
import type { Widget } from '@lumino/widgets';

// Here, and not as the package's `style`, so that it loads only when needed.
import '../../../style/index.css';
import type { Flavor } from '../../core/notebook';
import type { Attachment } from '../../remote/services';
import { Section, type SectionOptions } from './section';
import type { Sidebar } from './sidebar';
import { SparkNotebook } from './spark-notebook';

export interface WorkbenchOptions {
  app: JupyterFrontEnd;
  tracker: INotebookTracker;
  registry: ISettingRegistry;
  settings: ISettingRegistry.ISettings;
  trans: TranslationBundle;
  palette: ICommandPalette | null;
  sidebar: Sidebar;
}

export interface NotebookCommand {
  label: string | ((args: Args) => string);
  caption?: string;
  icon?: LabIcon;
  /** One palette entry for each set of arguments. By default, one entry with none. */
  palette?: Args[];
  isEnabled?: (notebook: SparkNotebook, args: Args) => boolean;
  isToggled?: (notebook: SparkNotebook) => boolean;
  execute: (notebook: SparkNotebook, args: Args) => unknown;
}

/** The open Spark notebooks, and the places where a feature adds itself. */
export class Workbench {
  constructor(private readonly _options: WorkbenchOptions) {
    this.app = _options.app;
    this.trans = _options.trans;
    this.registry = _options.registry;
    _options.tracker.currentChanged.connect(this._onCurrent, this);
  }

  readonly app: JupyterFrontEnd;
  readonly trans: TranslationBundle;
  readonly registry: ISettingRegistry;

  /** The extension's own. */
  get version(): string {
    return this._options.settings.version;
  }

  get notebooks(): SparkNotebook[] {
    return [...this._notebooks.values()];
  }

  get current(): SparkNotebook | undefined {
    const panel = this._options.tracker.currentWidget;
    return panel ? this._notebooks.get(panel) : undefined;
  }

  get currentChanged(): ISignal<this, void> {
    return this._currentChanged;
  }

  track(panel: NotebookPanel, flavor: Flavor | undefined): void {
    const known = this._notebooks.get(panel);
    if (!flavor || panel.isDisposed) {
      known?.dispose();
    } else if (known) {
      known.flavor = flavor;
    } else {
      this._add(panel, flavor);
    }
    this._onCurrent();
  }

  /** Makes one `T` for each Spark notebook, now and later, and disposes of it with the notebook. */
  perNotebook<T extends IDisposable>(
    create: (notebook: SparkNotebook) => T
  ): (notebook: SparkNotebook) => T {
    const made = new WeakMap<SparkNotebook, T>();
    const get = (notebook: SparkNotebook): T => {
      if (!made.has(notebook)) {
        const value = create(notebook);
        made.set(notebook, value);
        notebook.disposed.connect(() => value.dispose());
      }
      return made.get(notebook)!;
    };
    this._added.connect((_, notebook) => void get(notebook));
    // Deferred, so that `create` can refer to what its caller defines next.
    queueMicrotask(() => this.notebooks.forEach(get));
    return get;
  }

  addSection(options: SectionOptions): Section {
    const section = new Section(options, () => this.current);
    this._sections.push(section);
    this._sections.sort((a, b) => a.options.rank - b.options.rank);
    // Deferred, so that `render` can refer to what its caller defines next.
    queueMicrotask(() => {
      // Features load in any order, and an accordion's DOM is in the order of adding.
      for (const each of this._sections) {
        each.parent = null;
        this._options.sidebar.addWidget(each);
      }
    });
    return section;
  }

  /** Opens the sidebar on one section, for a notebook or the current one. */
  reveal(section: Section, notebook?: SparkNotebook): Promise<void> {
    const { sidebar } = this._options;
    if (notebook) {
      this.app.shell.activateById(notebook.panel.id);
    }
    this.app.shell.activateById(sidebar.id);
    return sidebar.reveal(section);
  }

  /** Adds an item to each Spark notebook's toolbar, early enough not to overflow. */
  addToolbarItem(
    name: string,
    create: (notebook: SparkNotebook) => Widget
  ): void {
    this.perNotebook(notebook => {
      const { toolbar } = notebook.panel;
      const item = create(notebook);
      if (!toolbar.insertBefore('spacer', name, item)) {
        toolbar.addItem(name, item);
      }
      return item;
    });
  }

  /**
   * Adds a command that acts on the current Spark notebook, or on the one whose
   * panel id is the `notebook` argument. What it throws is shown in a dialog.
   */
  addCommand(id: string, command: NotebookCommand): void {
    const { label, caption, icon, isEnabled, isToggled } = command;
    const target = (args: Args): SparkNotebook | undefined =>
      args.notebook
        ? this.notebooks.find(notebook => notebook.panel.id === args.notebook)
        : this.current;
    this.app.commands.addCommand(id, {
      label,
      caption,
      icon: args => (args.isPalette ? undefined : icon),
      isEnabled: args => {
        const notebook = target(args);
        return !!notebook && (isEnabled?.(notebook, args) ?? true);
      },
      ...(isToggled && {
        isToggled: (args: Args): boolean => {
          const notebook = target(args);
          return !!notebook && isToggled(notebook);
        }
      }),
      execute: async args => {
        const notebook = target(args);
        try {
          return notebook && (await command.execute(notebook, args));
        } catch (error) {
          const title = this.app.commands.label(id, args);
          void showErrorMessage(title, (error as Error).message);
        }
      }
    });
    const category = this.trans.__('EMR Spark');
    for (const args of command.palette ?? [{}]) {
      this._options.palette?.addItem({
        command: id,
        category,
        args: { ...args, isPalette: true }
      });
    }
  }

  private _add(panel: NotebookPanel, flavor: Flavor): void {
    const notebook = new SparkNotebook(
      panel,
      flavor,
      () => this._options.settings.composite as Attachment['settings']
    );
    this._notebooks.set(panel, notebook);
    panel.disposed.connect(notebook.dispose, notebook);
    panel.title.changed.connect(() => this._showTitle(), notebook);
    notebook.disposed.connect(() => {
      this._notebooks.delete(panel);
      this._onCurrent();
    });
    this._added.emit(notebook);
  }

  private _showTitle(): void {
    this._options.sidebar.showNotebook(this.current?.name);
  }

  private _onCurrent(): void {
    this._showTitle();
    this._sections.forEach(section => section.refresh());
    this._currentChanged.emit();
  }

  private readonly _notebooks = new Map<NotebookPanel, SparkNotebook>();
  private readonly _sections: Section[] = [];
  private readonly _added = new Signal<this, SparkNotebook>(this);
  private readonly _currentChanged = new Signal<this, void>(this);
}
