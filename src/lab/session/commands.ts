import { Dialog, Notification, showDialog } from '@jupyterlab/apputils';
import type { ReadonlyPartialJSONObject as Args } from '@lumino/coreutils';

import { planConfigure } from '../../core/configure/merge';
import { HOUR, SECOND, toLivyDuration } from '../../core/duration';
import { InputError } from '../../core/input-error';
import { idleLimitKey } from '../../core/session/limits';
import {
  identityOf,
  isAlive,
  phaseOf,
  type Session
} from '../../core/session/types';
import { writeChange } from '../common/cells';
import type { Section } from '../host/section';
import type { SparkNotebook } from '../host/spark-notebook';
import type { NotebookCommand, Workbench } from '../host/workbench';
import { showDiagnostics } from './diagnostics';
import { CommandIDs, LEASE_HOURS } from './ids';
import type { SessionModel } from './model';
import { ownSessions } from './own-sessions';

interface SessionCommand extends Pick<
  NotebookCommand,
  'label' | 'caption' | 'palette' | 'isToggled'
> {
  applies: (session: Session, notebook: SparkNotebook) => boolean;
  execute: (session: Session, notebook: SparkNotebook, args: Args) => unknown;
}

/** The session that the `session` argument names, or else the one shown. */
function sessionOf(notebook: SparkNotebook, args: Args): Session | undefined {
  return args.session === undefined
    ? notebook.session
    : notebook.probe.state?.sessions.find(({ name }) => name === args.session);
}

export function addCommands(
  workbench: Workbench,
  modelOf: (notebook: SparkNotebook) => SessionModel,
  section: Section
): void {
  const { trans } = workbench;

  const add = (id: string, command: SessionCommand): void =>
    workbench.addCommand(id, {
      ...command,
      isEnabled: (notebook, args) => {
        const session = sessionOf(notebook, args);
        const { isConnected } = notebook.probe;
        return isConnected && !!session && command.applies(session, notebook);
      },
      execute: (notebook, args) => {
        const session = sessionOf(notebook, args);
        // A notification's action can be clicked long after it applied.
        if (!session || !command.applies(session, notebook)) {
          throw new InputError(
            trans.__('That no longer applies to the session. See the sidebar.')
          );
        }
        return command.execute(session, notebook, args);
      }
    });

  const confirmStop = async (title: string, body: string): Promise<boolean> => {
    const stop = Dialog.warnButton({ label: trans.__('Stop session') });
    const buttons = [Dialog.cancelButton(), stop];
    const answer = await showDialog({ title, body, buttons, defaultButton: 0 });
    return answer.button.accept;
  };

  workbench.addCommand(CommandIDs.show, {
    label: trans.__('Show Livy session'),
    execute: (notebook, { session }) => {
      if (session) {
        notebook.select(String(session));
      }
      return workbench.reveal(section, notebook);
    }
  });

  workbench.addCommand(CommandIDs.refresh, {
    label: trans.__('Refresh Livy session'),
    isEnabled: ({ probe }) => probe.isConnected,
    execute: async notebook => {
      await notebook.probe.refresh();
      return notebook.session?.state;
    }
  });

  add(CommandIDs.keepAlive, {
    label: ({ hours }) =>
      hours
        ? trans.__('Keep session alive for %1 h', hours)
        : trans.__('Keep session alive'),
    caption: trans.__("Resets Livy's idle clock. The cluster stays in use."),
    palette: [{}, ...LEASE_HOURS.map(hours => ({ hours }))],
    applies: session => phaseOf(session) === 'live',
    execute: ({ name }, { probe }, { hours }) =>
      hours
        ? probe.call('Livy', 'lease', {
            name,
            seconds: (Number(hours) * HOUR) / SECOND
          })
        : probe.call('Livy', 'touch', { name })
  });

  add(CommandIDs.release, {
    label: trans.__('Stop keeping session alive'),
    applies: ({ leaseUntil = 0 }) => leaseUntil > Date.now(),
    execute: ({ name }, { probe }) =>
      probe.call('Livy', 'lease', { name, seconds: 0 })
  });

  add(CommandIDs.stop, {
    label: trans.__('Stop session'),
    applies: session => isAlive(session) && session.id !== null,
    execute: async ({ name, id }, notebook) => {
      const confirmed = await confirmStop(
        trans.__('Stop session %1 of %2?', id, notebook.name),
        trans.__('Its variables, views and cached data are lost.')
      );
      if (confirmed && sessionOf(notebook, { session: name })?.id === id) {
        await notebook.probe.call('Livy', 'stop', { name });
      }
      return confirmed;
    }
  });

  add(CommandIDs.stopAfterRun, {
    label: trans.__('Stop when this run finishes'),
    isToggled: notebook => !!notebook.session?.stopAfterRun,
    applies: (session, { probe }) =>
      isAlive(session) && (!!probe.state?.running || !!session.stopAfterRun),
    execute: ({ name, stopAfterRun }, { probe }, { wanted = !stopAfterRun }) =>
      probe.call('Livy', 'stopAfterRun', { name, wanted })
  });

  add(CommandIDs.startAgain, {
    label: trans.__('Start a new session'),
    applies: session => !isAlive(session),
    execute: async ({ name }, notebook) => {
      await notebook.probe.startAgain(name);
      await notebook.probe.refresh();
      if (isAlive(sessionOf(notebook, { session: name }))) {
        Notification.info(
          trans.__(
            '%1 has a new session. Run its earlier cells again.',
            notebook.name
          ),
          { autoClose: 10 * SECOND }
        );
      }
    }
  });

  add(CommandIDs.setLimit, {
    label: trans.__('Put an idle limit into the %1 cell', '%%configure'),
    applies: session => !!idleLimitKey(session.reply),
    execute: (session, notebook, { limit = 8 * HOUR }) => {
      const change = planConfigure(
        notebook.read(),
        { [idleLimitKey(session.reply)!]: toLivyDuration(Number(limit)) },
        notebook.probe.state
      );
      if (change.withheld.length) {
        throw new InputError(
          trans.__(
            "The cell would drop %1, which does not belong in a notebook. Move that to session_configs_defaults in sparkmagic's config.json first.",
            change.withheld.join(', ')
          )
        );
      }
      writeChange(notebook.panel, change);
    }
  });

  workbench.addCommand(CommandIDs.stopLeftOver, {
    label: trans.__('Stop left-over session'),
    palette: [],
    execute: async (notebook, args) => {
      const identity = String(args.identity);
      const owner = ownSessions().get(identity);
      const confirmed =
        owner &&
        (await confirmStop(
          trans.__('Stop session %1, started by %2?', args.id, owner),
          trans.__(
            "That notebook is not open here. If its kernel still runs, it loses the session's variables and any running cell."
          )
        ));
      if (confirmed) {
        const { livy } = notebook.services;
        // Livy may have restarted, and given the id to someone else, while we asked.
        const listed = (await livy.sessions()).find(
          session => identityOf(notebook.endpoint!, session) === identity
        );
        await (listed && livy.delete(listed.id));
        await modelOf(notebook).neighbours.refresh();
      }
    }
  });

  workbench.addCommand(CommandIDs.copyDiagnostics, {
    label: trans.__('Copy diagnostics'),
    execute: notebook => showDiagnostics(workbench, modelOf(notebook))
  });
}
