export const CommandIDs = {
  show: 'emr-spark:show-session',
  refresh: 'emr-spark:refresh-session',
  keepAlive: 'emr-spark:keep-alive',
  release: 'emr-spark:release-session',
  stop: 'emr-spark:stop-session',
  stopAfterRun: 'emr-spark:stop-after-run',
  stopLeftOver: 'emr-spark:stop-left-over',
  startAgain: 'emr-spark:start-new-session',
  setLimit: 'emr-spark:set-session-limit',
  copyDiagnostics: 'emr-spark:copy-diagnostics'
} as const;

export const LEASE_HOURS = [1, 4, 8];
