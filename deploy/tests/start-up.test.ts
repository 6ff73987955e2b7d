import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Registration } from '@isoline/contracts';
import { has, scratch } from '@isoline/testing';
import { connect } from '@nats-io/transport-node';
import { askMongo } from './support/images';
import { KUBELET, Kubelet } from './support/kubelet';
import { render, secret, SERVICES } from './support/manifests';
import { Program } from './support/programs';
import { embeddedDigest, run, specWith } from './support/runs';

const suite = has('the rendered pods', ...KUBELET, 'openssl') ? describe : describe.skip;

const VALUES = {
  strategies: { 'my-rank': { image: 'example.org/rank:1' } },
  evaluators: { ones: { image: 'example.org/ones:1', probe: 'grpc' } },
};

suite('the pods, started as the chart renders them', () => {
  const kubelet = new Kubelet();
  const registered = async () =>
    (await kubelet.terminal().json<Registration[]>('services', 'ls')).map(({ name }) => name);

  beforeAll(async () => kubelet.apply(await render(VALUES)));
  afterAll(() => kubelet.stop());

  test('pass their probes and finish a run, with the digest of an embedded one', async () => {
    expect(await run(kubelet.terminal(), specWith('extrema'))).toMatchObject({
      status: 'finished',
      digest: await embeddedDigest(specWith('extrema')),
    });
    expect(await kubelet.terminal().json('ls')).toHaveLength(1);
  });

  test.each([
    ...[...SERVICES, 'dashboard', 'register'].map((name) => [name, '1000', '/tmp']),
    ['nats', '1000', '/data /tmp'],
    ['mongodb', '999', '/data/db /tmp'],
  ])('%s is user %s, and can write only to %s', async (name, user, folders) => {
    const places =
      '/ /data /data/db /etc /etc/isoline/files /opt/isoline /opt/isoline/dist /tmp /usr';
    const script = `id -u; for at in ${places}; do if touch $at/probe; then rm $at/probe; echo $at; fi; done`;
    const printed = await kubelet.exec(name, ['sh', '-c', script]).result();
    expect(printed.trim().split('\n')).toEqual([user, ...folders.split(' ')]);
  });

  test("serve the dashboard, which a person's token does not open", async () => {
    const { token } = await kubelet.terminal().json<{ token: string }>('tokens', 'add', 'analyst');
    const statusWith = async (given?: string) => {
      const headers = { authorization: `Bearer ${given}`, connection: 'close' };
      return (await fetch(`http://${kubelet.address('dashboard')}/api/runs`, { headers })).status;
    };
    expect(await statusWith(kubelet.env('dashboard').ISOLINE_DASHBOARD_TOKEN)).toBe(200);
    expect(await statusWith(token)).toBe(401);
  });

  test('know every variable that they are given', () => {
    for (const name of SERVICES) {
      expect(kubelet.program(name).output.stdout).toContain('Connected to NATS');
      expect(kubelet.program(name).output.stdout).not.toContain('is not a setting');
    }
  });

  test("run a user's strategy on a user's evaluator, by the names in the values", async () => {
    const problem = { kind: 'service', name: 'ones', n: 64, direction: 'maximize' };
    const { status, best } = await run(kubelet.terminal(), { ...specWith('my-rank'), problem });
    expect(status).toBe('finished');
    expect(best!.fitness).toBe(best!.genome!.replaceAll('0', '').length);
  });

  test('forget a strategy that has left the values, and keep one registered by hand', async () => {
    for (const [name, address] of [
      ['gone', 'isoline-strategy-gone.lab.svc:50051'],
      ['by-hand', kubelet.address('strategy-my-rank')],
    ])
      await kubelet.terminal().json('services', 'add', name, address, '--role', 'strategy');
    await kubelet.exec('register', ['node', '/etc/isoline/files/register.mjs']).result();
    expect(await registered()).toEqual(['by-hand', 'my-rank', 'ones']);
  });

  test('keep out of MongoDB whoever has no password', async () => {
    await expect(
      askMongo(`mongodb://${kubelet.address('mongodb')}`, { count: 'commits' }, 'isoline'),
    ).rejects.toThrow(/requires authentication/);
  });

  test('keep out of NATS whoever has no token', async () => {
    await expect(connect({ servers: kubelet.address('nats') })).rejects.toThrow(/authorization/i);
  });

  test('end cleanly on SIGTERM', async () => {
    const programs = SERVICES.map((name) => kubelet.program(name));
    await kubelet.stop();
    for (const { ended } of programs) expect((await ended).status).toBe(0);
  });
});

suite('the pods, with TLS', () => {
  const kubelet = new Kubelet();

  beforeAll(async () => {
    const [certificate, key] = ['crt', 'key'].map((name) => join(scratch(), name));
    const request = `openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost,IP:127.0.0.1`;
    await new Program([...request.split(' '), '-out', certificate, '-keyout', key]).result();
    const [crt, pem] = [certificate, key].map((file) => readFileSync(file, 'utf8'));
    await kubelet.apply([
      ...(await render({ ...VALUES, tls: { secret: 'certificate' } })),
      secret('certificate', { 'tls.crt': crt, 'tls.key': pem, 'ca.crt': crt }),
    ]);
  });
  afterAll(() => kubelet.stop());

  test('pass their probes and finish a run', async () => {
    expect(await run(kubelet.terminal(), specWith('my-rank'))).toMatchObject({
      status: 'finished',
      digest: await embeddedDigest(specWith('rank')),
    });
  });
});
