import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import tls from 'node:tls';
import { scratch } from '@isoline/testing';
import { HealthDefinition } from 'nice-grpc-server-health';
import { connect } from './channel';
import { listen } from './server';

function certificateFor(names) {
  const [certificate, key] = ['certificate', 'key'].map((name) => join(scratch(), name));
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=lab -addext subjectAltName=${names}`;
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate], {
    stdio: 'ignore',
  });
  return { path: certificate, certificate: readFileSync(certificate), key: readFileSync(key) };
}
const [byAddress, byName] = ['IP:127.0.0.1', 'DNS:localhost'].map(certificateFor);

/** "serving", or why a client with these authorities gets no answer from a server with this certificate. */
async function outcome(served, authorities, host = '127.0.0.1') {
  const server = await listen({ address: '127.0.0.1:0', tls: served });
  const address = server.address.replace('127.0.0.1', host);
  const client = connect(HealthDefinition, 'It', { address, tls: authorities });
  try {
    return await client.check({ service: '' }).then(
      () => 'serving',
      ({ message }) => message.replace(`It at ${address} cannot be reached. `, ''),
    );
  } finally {
    client.close();
    await server.close();
  }
}

test('an IP address is checked against the certificate, and is not sent as the server’s name', async () => {
  const connecting = jest.spyOn(tls, 'connect');
  expect(await outcome(byAddress, byAddress.certificate)).toBe('serving');
  expect(connecting.mock.calls[0][0].servername).not.toMatch(/^[\d.]+$/);
  connecting.mockRestore();
});

test('so is a name', async () => {
  expect(await outcome(byName, byName.certificate, 'localhost')).toBe('serving');
});

test('without authorities of its own, a client trusts the system’s and no others', async () => {
  process.env.SSL_CERT_FILE = byAddress.path;
  expect(await outcome(byAddress, true)).toBe('serving');
  delete process.env.SSL_CERT_FILE;
  expect(await outcome(byName, true, 'localhost')).toMatch(/^No trusted authority/);
});

test.each([
  ['an unknown authority', byAddress, byName.certificate, /^No trusted authority.*self-signed/],
  ['another host’s certificate', byName, byName.certificate, /^TLS failed: .*127.0.0.1 is not in/],
  ['a server without TLS', undefined, byName.certificate, /it may not use TLS/],
  ['a client without TLS', byAddress, false, /it may demand TLS/],
])('%s is named as the cause', async (_, served, authorities, cause) => {
  expect(await outcome(served, authorities)).toMatch(cause);
});
