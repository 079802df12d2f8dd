import type { Problem } from './types';

export type Service = 'Livy' | 'YARN' | 'Spark' | 'EMR' | 'S3' | 'The kernel';

const DETAIL_LENGTH = 300;

/** One sentence that names the cause of a failed request, and the fix where there is one. */
export function describeProblem(service: Service, problem: Problem): string {
  const detail = problem.detail.trim().slice(0, DETAIL_LENGTH);
  switch (problem.kind) {
    case 'status':
      return describeStatus(service, problem, detail);
    case 'unreachable':
      return `${service} cannot be reached from the kernel. Check that it is running and that its port is open to the kernel's machine.`;
    case 'tls':
      return `${service}'s TLS certificate is not trusted. Name its authority in the kernel's REQUESTS_CA_BUNDLE.`;
    case 'timeout':
      return `${service} did not answer in time.`;
    case 'cut-short':
      return `${service}'s reply was cut short.`;
    case 'garbled':
      return isPage(detail)
        ? `${service} answered with a web page, probably a sign-in form. Give the kernel an address or credentials that skip it.`
        : `${service}'s reply was not understood (${detail}).`;
    case 'too-large':
      return `${service}'s reply is over the limit of ${detail}.`;
    case 'redirected':
      return `${service} redirects to ${detail || 'itself'}, which was not followed. Use the final address instead.`;
    case 'missing':
    case 'invalid':
      return `${service} was not asked: ${withStop(detail)}`;
    case 'kernel':
      return withStop(detail);
  }
}

function describeStatus(
  service: Service,
  { status, code }: Problem,
  detail: string
): string {
  const said = detail && !isPage(detail) ? `: ${withStop(detail)}` : '.';
  if (status === 429 || code?.includes('Throttl')) {
    return `${service} is limiting requests (${code ?? status}).`;
  }
  if (code) {
    return `${service} answered ${code}${said}`;
  }
  if (status === 401 || status === 403) {
    const fix =
      service === 'Livy'
        ? "Check the credentials and `auth` in sparkmagic's config.json."
        : "Ask an administrator to let the kernel's machine read it.";
    return `${service} refused ${status === 401 ? 'to answer without a sign-in' : 'access'} (${status}). ${fix}`;
  }
  return `${service} answered ${status}${said}`;
}

function isPage(text: string): boolean {
  return text.startsWith('<');
}

function withStop(text: string): string {
  return text.endsWith('.') ? text : `${text}.`;
}
