export const CommandIDs = {
  toggle: 'emr-spark:toggle-step',
  review: 'emr-spark:review-step',
  skipCell: 'emr-spark:skip-cell',
  cancel: 'emr-spark:cancel-step',
  goToFailure: 'emr-spark:go-to-step-failure',
  showOutput: 'emr-spark:show-step-output',
  refresh: 'emr-spark:refresh-steps',
  forget: 'emr-spark:forget-step'
};
