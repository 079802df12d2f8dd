import { flavorOf } from './notebook';

const python = { host: 'kernel', language: 'python' };

it.each([
  ['pysparkkernel', '', python],
  ['pysparkkernel__SAGEMAKER_INTERNAL__arn:aws:sagemaker:image', '', python],
  ['conda-env-sm_sparkmagic-pysparkkernel', '', python],
  ['spark_magic_pyspark', '', python],
  ['sparkkernel', '', { host: 'kernel', language: 'scala' }],
  ['sparkrkernel', '', { host: 'kernel', language: 'r' }],
  ['python3', 'import os\n%load_ext sparkmagic.magics', { host: 'ipython' }],
  ['python3', '%%configure -f\n{}', python],
  ['glue_pyspark', '%%configure\n{}', undefined],
  ['python3', 'import pyspark  # %%spark', undefined]
])('finds the flavor of kernel %s with cell %j', (kernel, source, flavor) => {
  expect(flavorOf(kernel, [{ type: 'code', source }])).toEqual(flavor);
});
