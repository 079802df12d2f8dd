import type { INotebookTracker, NotebookPanel } from '@jupyterlab/notebook';
import { Throttler } from '@lumino/polling';

import { type Flavor, flavorOf } from '../../core/notebook';

const SCAN_MS = 300;
const SPARKMAGIC_MODULE = /^sparkmagic\.kernels\.(\w+)/;

/** The kernel's name; for a renamed copy of a sparkmagic kernel, the original's. */
export function kernelNameOf({ sessionContext, model }: NotebookPanel): string {
  const name =
    sessionContext.session?.kernel?.name ?? model?.defaultKernelName ?? '';
  const argv = sessionContext.specsManager.specs?.kernelspecs[name]?.argv ?? [];
  const originals = argv.map(word => SPARKMAGIC_MODULE.exec(word)?.[1]);
  return originals.find(Boolean) ?? name;
}

function flavorOfPanel(panel: NotebookPanel): Flavor | undefined {
  const cells = Array.from(panel.model?.cells ?? [], cell => ({
    type: cell.type,
    get source(): string {
      return cell.sharedModel.getSource();
    }
  }));
  return flavorOf(kernelNameOf(panel), cells);
}

/** Reports each notebook's flavor: when it first uses Spark, and when its kernel changes. */
export function watchFlavors(
  tracker: INotebookTracker,
  report: (panel: NotebookPanel, flavor: Flavor | undefined) => void
): void {
  const watch = async (panel: NotebookPanel): Promise<void> => {
    await panel.context.ready;
    let flavor: Flavor | undefined;
    const scan = (): void => {
      const previous = flavor;
      flavor = panel.isDisposed ? undefined : flavorOfPanel(panel);
      if (flavor || previous) {
        report(panel, flavor);
      }
    };
    if (panel.isDisposed) {
      return;
    }
    const throttler = new Throttler(scan, { limit: SCAN_MS, edge: 'trailing' });
    // Deleting the `%load_ext` cell does not end a session, so an edit only ever adds.
    panel.model?.contentChanged.connect(() => {
      if (!flavor) {
        throttler.invoke().catch(() => undefined);
      }
    }, panel);
    panel.sessionContext.kernelChanged.connect(scan, panel);
    panel.disposed.connect(() => throttler.dispose());
    scan();
  };
  tracker.forEach(panel => void watch(panel));
  tracker.widgetAdded.connect((_, panel) => void watch(panel));
}
