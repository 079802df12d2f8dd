import { toLivyDuration } from '../duration';
import { CHECK_KEY, TIMEOUT_KEY } from './limits';

const LIVY_CONF = '/etc/livy/conf/livy.conf';

export interface Cure {
  title: string;
  /** Where it goes and what it costs. */
  note: string;
  text: string;
}

/** The lasting ways out of the idle timeout, filled in with `limit` (ms). */
export function curesFor(limit: number): Cure[] {
  const timeout = toLivyDuration(limit);
  return [
    {
      title: 'For new clusters',
      note: "Add this to the cluster's software settings, or to `--configurations`.",
      text: classification({ [TIMEOUT_KEY]: timeout })
    },
    {
      title: 'For this cluster',
      note: "Run this on the primary node. The restart ends every session, other people's too.",
      // In a properties file the last line for a key wins.
      text: [
        `printf '\\n%s\\n' '${TIMEOUT_KEY} = ${timeout}' | sudo tee -a ${LIVY_CONF}`,
        'sudo systemctl restart livy-server'
      ].join('\n')
    },
    {
      title: 'No limit at all',
      note: 'A forgotten session then holds its memory for ever, and keeps a paid cluster from terminating itself.',
      text: classification({ [CHECK_KEY]: 'false' })
    }
  ];
}

function classification(Properties: Record<string, string>): string {
  return JSON.stringify([{ Classification: 'livy-conf', Properties }], null, 2);
}
