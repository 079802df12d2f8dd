import { yarnAddresses } from './yarn-address';

const livyUrl = 'https://primary:8998';
const sparkUiUrl = 'http://ip-1:20888/proxy/application_1_0001/';
const RM = 'yarn.resourcemanager';

it.each([
  [{ setting: ' RM.example ', sparkUiUrl }, ['http://rm.example:8088']],
  [{ setting: 'https://rm:8090/cluster/apps/RUNNING' }, ['https://rm:8090']],
  [{ setting: 'https://knox/gateway/yarn/' }, ['https://knox/gateway/yarn']],
  [
    {
      yarnSite: {
        [`${RM}.hostname`]: 'a',
        [`${RM}.webapp.address`]: `\${${RM}.hostname}:9`
      },
      sparkUiUrl
    },
    ['http://a:9']
  ],
  [
    {
      yarnSite: {
        'yarn.http.policy': 'HTTPS_ONLY',
        [`${RM}.hostname.rm1`]: 'a',
        [`${RM}.hostname.rm2`]: 'b'
      }
    },
    ['https://a:8090', 'https://b:8090']
  ],
  [
    { yarnSite: { [`${RM}.hostname`]: '0.0.0.0' }, sparkUiUrl },
    ['http://ip-1:8088']
  ],
  [{ livyUrl }, ['http://primary:8088']],
  [
    {
      livyUrl: 'https://a.livy.emr-serverless-services.us-east-1.amazonaws.com'
    },
    undefined
  ]
])('finds YARN from %j', (clues, addresses) => {
  expect(yarnAddresses({ setting: '', ...clues })?.value).toEqual(addresses);
});

it('refuses a setting that is no web address', () => {
  expect(() => yarnAddresses({ setting: 'file:///etc' })).toThrow(
    'is not a web address'
  );
});
