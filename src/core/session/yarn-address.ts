import type { Fact } from '../fact';
import { InputError } from '../input-error';

export interface YarnClues {
  setting: string;
  yarnSite?: Record<string, string>;
  sparkUiUrl?: string | null;
  livyUrl?: string;
}

const HTTP_PORT = 8088;
const HTTPS_PORT = 8090;
// EMR's web proxy has its own port, on the ResourceManager's host.
const EMR_PROXY_PORT = '20888';
const MANAGER = 'yarn.resourcemanager';

/** Where the ResourceManager may be: several addresses when it has standbys. */
export function yarnAddresses(clues: YarnClues): Fact<string[]> | undefined {
  if (clues.setting.trim()) {
    return { value: [typedAddress(clues.setting)], source: 'your setting' };
  }
  const configured = fromYarnSite(clues.yarnSite ?? {});
  if (configured.length) {
    return { value: configured, source: 'node files' };
  }
  const proxy = webUrl(clues.sparkUiUrl);
  if (proxy?.pathname.startsWith('/proxy/')) {
    proxy.port = proxy.port === EMR_PROXY_PORT ? `${HTTP_PORT}` : proxy.port;
    return { value: [proxy.origin], source: 'Livy' };
  }
  const livy = webUrl(clues.livyUrl);
  return livy && !isServerless(livy.href)
    ? { value: [`http://${livy.hostname}:${HTTP_PORT}`], source: 'assumed' }
    : undefined;
}

export function isServerless(livyUrl: string): boolean {
  return /\.(livy\.)?emr-serverless(-services)?\./.test(livyUrl);
}

/** The URL, if it is one and is safe to link to or to request. */
export function webUrl(text: string | null | undefined): URL | undefined {
  try {
    const url = new URL(text ?? '');
    return ['http:', 'https:'].includes(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}

function typedAddress(setting: string): string {
  const text = setting.trim();
  const url = webUrl(text.includes('://') ? text : `http://${text}`);
  if (!url) {
    throw new InputError(
      `"${text}" is not a web address. Set the YARN address in Settings to one such as http://primary-node:8088.`
    );
  }
  if (!text.includes('://') && !url.port) {
    url.port = `${HTTP_PORT}`;
  }
  // People paste the address of the page that they have open.
  const path = url.pathname.replace(/\/(cluster|ws\/v1|ui2)(\/.*)?$|\/$/, '');
  return url.origin + path;
}

function fromYarnSite(site: Record<string, string>): string[] {
  const secure = site['yarn.http.policy'] === 'HTTPS_ONLY';
  const valuesOf = (key: string): string[] =>
    Object.keys(site)
      .filter(name => name === key || name.startsWith(`${key}.`))
      .map(name =>
        site[name].replace(/\$\{(.*?)\}/g, (_, other) => site[other] ?? '')
      )
      .filter(value => !/^(0\.0\.0\.0|:|$)/.test(value));
  const addresses = valuesOf(
    `${MANAGER}.webapp.${secure ? 'https.address' : 'address'}`
  );
  const hosts = valuesOf(`${MANAGER}.hostname`).map(
    host => `${host}:${secure ? HTTPS_PORT : HTTP_PORT}`
  );
  return (addresses.length ? addresses : hosts).map(
    address => `${secure ? 'https' : 'http'}://${address}`
  );
}
