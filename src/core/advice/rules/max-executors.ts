import { replan } from '../replan';
import { eachStage, type Rule } from '../rule';
import { executorsNeeded } from '../settings';
import { count, ran } from '../wording';

/** A smaller gain is not worth a restart. */
const LEAST_GROWTH = 1.5;

export const maxExecutors: Rule = {
  id: 'max-executors',
  severity: 'warning',
  check: eachStage((stage, { settings, room, slots }) => {
    if (!settings.dynamic || !room) {
      return undefined;
    }
    const useful = Math.min(room, executorsNeeded(stage.tasks.total, settings));
    const keptBusy = stage.taskSeconds > 0.6 * slots * stage.seconds;
    if (useful < LEAST_GROWTH * settings.max || !keptBusy) {
      return undefined;
    }
    const fastest = Math.max(
      stage.longestTaskSeconds,
      (stage.seconds * settings.max) / useful
    );
    return {
      saves: stage.seconds - fastest,
      message: `${ran(stage)}, held to ${count(settings.max, 'executor')} by \`maxExecutors\` while the cluster has room for ${room}. Raise it to ${useful}.`,
      remedy: replan(settings, { maxExecutors: useful })
    };
  })
};
