import { X509Certificate } from 'node:crypto';
import tls, { type DetailedPeerCertificate, type SecureContext } from 'node:tls';

export interface Validity {
  issued: number;
  expires: number;
}

const MOST_AUTHORITIES = 100;
const MOST_PATHS = 20_000;

function validity(from: string, to: string): Validity {
  return { issued: Date.parse(from), expires: Date.parse(to) };
}

export function validityOf(certificate: DetailedPeerCertificate): Validity {
  return validity(certificate.valid_from, certificate.valid_to);
}

function chainFrom(leaf: DetailedPeerCertificate): DetailedPeerCertificate[] {
  const chain = new Set([leaf]);
  for (const { issuerCertificate } of chain) if (issuerCertificate) chain.add(issuerCertificate);
  return [...chain];
}

let publicRoots: X509Certificate[] | undefined;

/** The public authorities and, optionally, a private one. Costly to make, so each is made once. */
export class Trust {
  private static readonly byAuthority = new Map<string, Trust>();

  static of(ca: string | null | undefined): Trust {
    const pem = ca ?? '';
    let trust = Trust.byAuthority.get(pem);
    if (!trust) {
      if (Trust.byAuthority.size >= MOST_AUTHORITIES) Trust.byAuthority.clear();
      trust = new Trust(pem.match(/-----BEGIN[^-]+-----[^-]+-----END[^-]+-----/g) ?? []);
      Trust.byAuthority.set(pem, trust);
    }
    return trust;
  }

  readonly context: SecureContext;
  private readonly anchors: X509Certificate[];
  private readonly paths = new Map<string, Validity[]>();

  private constructor(own: string[]) {
    publicRoots ??= tls.rootCertificates.map((pem) => new X509Certificate(pem));
    this.anchors = [...own.map((pem) => new X509Certificate(pem)), ...publicRoots];
    this.context = tls.createSecureContext(
      own.length > 0 ? { ca: [...own, ...tls.rootCertificates], allowPartialTrustChain: true } : {},
    );
  }

  /**
   * The dates from the leaf up to the first trusted certificate. Node gives the chain as it was sent, which
   * may go on to an old root that played no part in verification.
   */
  pathFrom(leaf: DetailedPeerCertificate): Validity[] {
    const chain = chainFrom(leaf);
    const key = chain.map(({ fingerprint256 }) => fingerprint256).join();
    let path = this.paths.get(key);
    if (!path) {
      if (this.paths.size >= MOST_PATHS) this.paths.clear();
      path = this.walk(chain);
      this.paths.set(key, path);
    }
    return path;
  }

  private walk(chain: DetailedPeerCertificate[]): Validity[] {
    const path: Validity[] = [];
    for (const link of chain) {
      path.push(validityOf(link));
      const certificate = new X509Certificate(link.raw);
      const [anchor] = this.anchors
        .filter((issuer) => certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey))
        .map(({ validFrom, validTo }) => validity(validFrom, validTo))
        .sort((a, b) => b.expires - a.expires);
      if (anchor) return [...path, anchor];
    }
    return path;
  }
}
