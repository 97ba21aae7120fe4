import type { CauseKind } from '@/lib/incidents/cause';

export interface FailedPhase {
  kind: CauseKind;
  /** What is wrong with the service, without its name. */
  wrong: string;
  fix: (service: string) => string;
  /** Nothing that the service depends on can bring it about. */
  isOwn?: true;
}

/** A run keeps its words and not its phase. The words are those of `lib/probes`, and the first match counts. */
const PHASES: [words: RegExp, phase: FailedPhase][] = [
  [
    /^(The|A) certificate .* expired on /,
    {
      kind: 'certificate',
      wrong: 'has an expired certificate',
      isOwn: true,
      fix: (service) => `Renew the certificate of ${service}, and reload the server that presents it.`,
    },
  ],
  [
    /^The certificate of /,
    {
      kind: 'certificate',
      wrong: 'presents a certificate that is not valid',
      isOwn: true,
      fix: (service) => `Install a trusted certificate for the name of ${service}, with its whole chain.`,
    },
  ],
  [
    /^\S+ expired on |^The registry has taken /,
    {
      kind: 'dns',
      wrong: 'has lost its domain',
      isOwn: true,
      fix: (service) => `Renew the domain of ${service} at its registrar.`,
    },
  ],
  [
    /^(DNS has no|The (DNS )?lookup of|Timed out after \S+ looking up|\S+ (does not exist|exists, but has no))/,
    {
      kind: 'dns',
      wrong: 'cannot be found in DNS',
      isOwn: true,
      fix: (service) => `Check the DNS records and name servers of ${service}.`,
    },
  ],
  [
    /^(TLS with|Timed out after \S+ in the TLS|\S+ does not (speak|offer) (START)?TLS|Connection closed by \S+ before TLS)/,
    {
      kind: 'certificate',
      wrong: 'fails the TLS handshake',
      isOwn: true,
      fix: (service) => `Check the TLS settings of the server or proxy in front of ${service}.`,
    },
  ],
  [
    /^Connection refused/,
    {
      kind: 'unreachable',
      wrong: 'refuses connections',
      fix: (service) => `Start ${service}, and check that it listens on the port that is checked.`,
    },
  ],
  [
    /^(No route to|No reply from|Could not reach|Connection to \S+ (timed out|failed)|Timed out after \S+ connecting)/,
    {
      kind: 'network',
      wrong: 'cannot be reached',
      isOwn: true,
      fix: (service) =>
        `Check that the machine of ${service} runs, and that no firewall or route has changed.`,
    },
  ],
  [
    /^Timed out /,
    {
      kind: 'latency',
      wrong: 'does not answer in time',
      fix: (service) => `Look for what ${service} waits on, and restart it if it hangs.`,
    },
  ],
  [
    /^(Connection closed by|The answer from .* broke off)/,
    {
      kind: 'unreachable',
      wrong: 'drops connections',
      fix: (service) => `Read the log of ${service}: it may crash on each request.`,
    },
  ],
  [
    /^Expected an answer within/,
    { kind: 'latency', wrong: 'answers too slowly', fix: (service) => `Look for what ${service} waits on.` },
  ],
  [
    /^Expected [\w ,-]+, got 50[234]\b/,
    {
      kind: 'errors',
      wrong: 'is unavailable behind its proxy',
      fix: (service) => `Check that ${service} runs, and that its proxy or load balancer reaches it.`,
    },
  ],
  [
    /^(Expected [\w ,-]+, got 5\d\d\b|PostgreSQL says)/,
    {
      kind: 'errors',
      wrong: 'answers with errors',
      fix: (service) => `Read the errors in the log of ${service}.`,
    },
  ],
  [
    /^Expected [\w ,-]+, got \d{3}\b/,
    {
      kind: 'check',
      wrong: 'answers with an unexpected status',
      fix: (service) => `Check whether the address or the credentials of ${service} have changed.`,
    },
  ],
];

const ASSERTION: FailedPhase = {
  kind: 'check',
  wrong: 'does not give the expected answer',
  fix: (service) => `Compare what ${service} answers with what its check expects.`,
};

export const phaseOf = (detail: string | null) =>
  PHASES.find(([words]) => words.test(detail ?? ''))?.[1] ?? ASSERTION;
