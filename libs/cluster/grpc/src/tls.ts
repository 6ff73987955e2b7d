import { existsSync, readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import tls from 'node:tls';
import { ChannelCredentials, type ChannelOptions } from '@grpc/grpc-js';
import { withoutBrackets } from './destination';

/** Where Debian and Alpine, Fedora, SUSE, and macOS and the BSDs keep the authorities that they trust. */
const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];

let systemContext: tls.SecureContext | undefined;

/** How a channel to this host is secured. */
export function securityOf(
  host: string,
  authorities: boolean | Buffer | undefined,
): { credentials: ChannelCredentials; options: ChannelOptions } {
  if (!authorities) return { credentials: ChannelCredentials.createInsecure(), options: {} };
  const name = withoutBrackets(host);
  const context =
    authorities === true
      ? (systemContext ??= tls.createSecureContext({ ca: systemAuthorities() }))
      : tls.createSecureContext({ ca: authorities });
  return {
    credentials: ChannelCredentials.createFromSecureContext(context, {
      checkServerIdentity: (_, certificate) => tls.checkServerIdentity(name, certificate),
    }),
    // grpc-js always sends a server name, which may not be an IP address (RFC 6066).
    options: { 'grpc.ssl_target_name_override': isIP(name) ? 'ip.invalid' : name },
  };
}

/** With Node's own, and those that the variables of Node and of gRPC add. */
function systemAuthorities(): string[] {
  const { SSL_CERT_FILE, NODE_EXTRA_CA_CERTS, GRPC_DEFAULT_SSL_ROOTS_FILE_PATH } = process.env;
  const files = [
    SSL_CERT_FILE ?? SYSTEM_BUNDLES.find((path) => existsSync(path)),
    NODE_EXTRA_CA_CERTS,
    GRPC_DEFAULT_SSL_ROOTS_FILE_PATH,
  ];
  return [
    ...tls.rootCertificates,
    ...files.flatMap((path) => (path && existsSync(path) ? readFileSync(path, 'latin1') : [])),
  ];
}

/** A sentence on why no connection was made, if grpc-js's account of it points to TLS. */
export function tlsCauseIn(details: string): string | undefined {
  const cause = /Last error: (?:Error(?: \[\w+\])?: )?(.*?)(?:\. Resolution note:.*)?$/s
    .exec(details)?.[1]
    .trim();
  if (!cause) return undefined;
  if (/wrong version number|packet length too long|before secure TLS connection/.test(cause))
    return 'The TLS handshake failed: it may not use TLS.';
  if (/self.signed|unable to (get|verify)/.test(cause))
    return `No trusted authority has signed its TLS certificate (${cause.split(';')[0]}). Name the right one in ISOLINE_TLS_CA.`;
  if (/certificate|SSL|TLS/.test(cause)) return `TLS failed: ${cause.replace(/[\s.:]+$/, '')}.`;
  if (/^(Failed to connect|Protocol error|read ECONNRESET|write EPIPE)/.test(cause))
    return 'It broke the connection off: it may demand TLS.';
  return undefined;
}
