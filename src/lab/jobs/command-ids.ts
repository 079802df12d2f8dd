export const CommandIDs = {
  show: 'emr-spark:show-jobs',
  fix: 'emr-spark:fix-advice',
  mute: 'emr-spark:mute-advice',
  unmute: 'emr-spark:unmute-advice'
};
