import { z } from 'zod';

const CERTIFICATE = /-----BEGIN CERTIFICATE-----([A-Za-z\d+/=\s]+)-----END CERTIFICATE-----/g;

/** Whether base64 text is one whole DER sequence, which a paste that lost a line is not. */
function isWhole(base64: string): boolean {
  if (!z.base64().safeParse(base64).success) return false;
  const der = atob(base64);
  return der.startsWith('\x30\x82') && der.charCodeAt(2) * 256 + der.charCodeAt(3) + 4 === der.length;
}

/** The certificates in pasted text as clean PEM, whatever became of its line breaks. Null if any is damaged. */
function cleanPem(pasted: string): string | null {
  const text = pasted.replace(/\\[rn]/g, '\n');
  const bodies = [...text.matchAll(CERTIFICATE)].map(([, body = '']) => body.replace(/\s/g, ''));
  if (bodies.length === 0 || bodies.length !== text.split('-----BEGIN').length - 1) return null;
  if (!bodies.every(isWhole)) return null;
  return bodies
    .map(
      (body) => `-----BEGIN CERTIFICATE-----\n${body.replace(/.{1,64}/g, '$&\n')}-----END CERTIFICATE-----\n`,
    )
    .join('');
}

/** The fields of every kind that speaks TLS. */
export const tlsFields = {
  verifyTls: z.boolean().nullish().meta({
    title: 'Verify the certificate',
    description: 'When off, any certificate is accepted. Its expiry is still watched.',
    default: true,
  }),
  ca: z
    .string()
    .overwrite((pasted) => cleanPem(pasted) ?? pasted.trim())
    .max(65536, 'must be at most 65536 characters')
    .refine((pem) => !pem.includes('PRIVATE KEY'), { error: 'must not contain a private key', abort: true })
    .refine(
      (pem) => pem === '' || cleanPem(pem) !== null,
      'must be whole PEM certificates, from -----BEGIN CERTIFICATE----- to -----END CERTIFICATE-----',
    )
    .nullish()
    .meta({
      title: 'Private CA (PEM)',
      description: 'Trusted for this check, besides the public authorities.',
      widget: 'textarea',
    }),
};
