import { randomBytes } from 'node:crypto';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Summary } from '@isoline/lab';
import { type Ended, has, scratch, until } from '@isoline/testing';
import { askMongo, IMAGES, rankImage } from './support/images';
import { KUBELET, Kubelet } from './support/kubelet';
import { type Manifest, render, secret } from './support/manifests';
import { freePort, LOOPBACK, Program } from './support/programs';
import { embeddedDigest, run, specWith } from './support/runs';

const suite = has('backups', ...KUBELET, 'mongodump', 'mongorestore') ? describe : describe.skip;

const RECORD = '/etc/isoline/files/record.sh';
const SUCCESS = { status: 0, stderr: expect.any(String) };
const GENERATIONS = 400;
/** Its snapshot is too large for a document, so some of its record is in GridFS. */
const LARGE = {
  ...specWith('rank'),
  problem: { kind: 'onemax', n: 40_000 },
  population: 1000,
  placement: 'inline',
  stop: { evaluations: 70_000 },
};

/** They begin as numbers do, which NATS would misread. */
const newSecret = (): Manifest =>
  secret(
    'own',
    Object.fromEntries(
      ['token', 'mongodb-password', 'nats-token', 'strategy-slow'].map((key) => [
        key,
        `4e2${randomBytes(16).toString('hex')}`,
      ]),
    ),
  );

/** A release, whose strategy keeps a run in flight until the test lets it go. */
class Site {
  isSlow = true;
  readonly kubelet = new Kubelet({
    ...IMAGES,
    'example.org/slow': rankImage(async () => this.isSlow && setTimeout(500)),
  });

  constructor(
    readonly secrets = [newSecret()],
    private readonly values = {},
  ) {
    sites.push(this);
  }

  get terminal() {
    return this.kubelet.terminal();
  }

  async upgrade({ maintenance = false, hooks = true } = {}): Promise<void> {
    const manifests = await render({
      ...this.values,
      maintenance,
      existingSecret: 'own',
      dashboard: { enabled: false },
      strategies: { slow: { image: 'example.org/slow:1' } },
    });
    await this.kubelet.apply([...manifests, ...this.secrets], { hooks });
  }

  /** A finished run, and one that has got somewhere and goes on. */
  async startRuns(): Promise<Runs> {
    await this.upgrade();
    const finished = await run(this.terminal, LARGE);
    const { id } = await run(this.terminal, specWith('slow', GENERATIONS), '--detach');
    await until(async () => (await this.show(id)).evaluations > 40);
    return { finished, inFlight: await this.show(id) };
  }

  show(id: string): Promise<Summary> {
    return this.terminal.json('show', id);
  }

  /** As docs/operations.md has it, but that the archive passes through the pod's /tmp. */
  async record(
    action: 'dump' | 'restore' | 'restore --with-registry',
    archive: string,
  ): Promise<Ended> {
    const inPod = join(this.kubelet.volume('mongodb', 'tmp'), 'archive');
    if (action !== 'dump') cpSync(archive, inPod);
    const line = `bash "$0" ${action} ${action === 'dump' ? '>' : '<'}/tmp/archive`;
    const ended = await this.kubelet.exec('mongodb', ['bash', '-c', line, RECORD]).ended;
    if (action === 'dump') cpSync(inPod, archive);
    return ended;
  }
}

interface Runs {
  readonly finished: Summary;
  readonly inFlight: Summary;
}

const sites: Site[] = [];
const stopSites = () => Promise.all(sites.splice(0).map(({ kubelet }) => kubelet.stop()));

async function expectBothBack(site: Site, { finished, inFlight }: Runs): Promise<void> {
  const { terminal } = site;
  const listed = await terminal.json<Summary[]>('ls');
  expect(listed.map(({ id }) => id)).toEqual([finished.id, inFlight.id]);
  expect(listed[1].status).not.toBe('finished');
  expect(listed[1].evaluations).toBeGreaterThanOrEqual(inFlight.evaluations);

  site.isSlow = false;
  await terminal.run('watch', inFlight.id);
  expect((await site.show(inFlight.id)).status).toBe('finished');
  expect(await terminal.json('verify', finished.id)).toMatchObject({
    ok: true,
    digest: finished.digest,
  });
  expect(await terminal.json('verify', inFlight.id)).toMatchObject({
    ok: true,
    digest: await embeddedDigest(specWith('rank', GENERATIONS)),
  });
}

suite('with the bundled MongoDB', () => {
  const [archive, snapshot] = ['archive', 'snapshot'].map((name) => join(scratch(), name));
  const original = new Site();
  let runs: Runs;
  let refused: Ended;

  beforeAll(async () => {
    runs = await original.startRuns();
    await original.terminal.json('tokens', 'add', 'analyst');
    const url = original.kubelet.env('mongodb').ISOLINE_MONGODB_URL!;
    expect((await askMongo(url, { count: 'bulk.files' }, 'isoline')).n).toBeGreaterThan(0);

    // A volume's snapshot has every file as of one instant.
    const mongod = original.kubelet.program('mongodb');
    mongod.signal('SIGSTOP');
    try {
      cpSync(original.kubelet.volume('mongodb', 'data'), snapshot, { recursive: true });
    } finally {
      mongod.signal('SIGCONT');
    }

    // One that no append overlaps is sound, and succeeds.
    refused = await until(async () => {
      const ended = await original.record('dump', archive);
      return ended.status === 0 ? undefined : ended;
    });

    await original.upgrade({ maintenance: true });
    expect(await original.record('dump', archive)).toMatchObject(SUCCESS);
  });
  afterAll(stopSites);

  test('a dump that runs write into says that it is no backup', () => {
    expect(refused.stderr).toContain('The record changed during the dump');
  });

  test('a dump of a database without a record fails', async () => {
    const words = ['env', 'ISOLINE_MONGODB_DATABASE=misspelt', 'bash', RECORD, 'dump'];
    const { status, stderr } = await original.kubelet.exec('mongodb', words).ended;
    expect([status, stderr]).toEqual([1, expect.stringContaining('no runs in misspelt')]);
  });

  test('a dump takes the same release back to its moment, and brings back no revoked token', async () => {
    await original.upgrade();
    await run(original.terminal, specWith('rank'));
    await original.terminal.json('rm', runs.finished.id);
    await original.terminal.json('pause', runs.inFlight.id);
    await original.terminal.json('services', 'rm', 'slow');
    await original.terminal.json('tokens', 'rm', 'analyst');
    await original.terminal.json('ls');

    await original.upgrade({ maintenance: true });
    expect(await original.record('restore --with-registry', archive)).toMatchObject(SUCCESS);
    await original.upgrade({ hooks: false });
    await original.terminal.json('rebuild');
    await expectBothBack(original, runs);
    expect(await original.terminal.json('tokens', 'ls')).toEqual([]);
    await stopSites();
  });

  test('a dump brings both runs to a release with other secrets and another database', async () => {
    const site = new Site(undefined, { env: { ISOLINE_MONGODB_DATABASE: 'moved' } });
    await site.upgrade({ maintenance: true });
    expect(await site.record('restore', archive)).toMatchObject(SUCCESS);
    // A runner can take the run up before the hook has registered the strategy's new token.
    await site.upgrade({ hooks: false });
    const waiting = await until(async () => (await site.show(runs.inFlight.id)).message);
    expect(waiting).toContain('The strategy slow is not registered');
    await site.upgrade();
    await expectBothBack(site, runs);
    await stopSites();
  });

  test('a snapshot taken while a run goes on brings both back', async () => {
    const site = new Site(original.secrets);
    cpSync(snapshot, site.kubelet.volume('mongodb', 'data'), { recursive: true });
    await site.upgrade();
    await expectBothBack(site, runs);
  });
});

suite('with an external replica set', () => {
  const servers: Program[] = [];
  const own = newSecret();
  afterAll(async () => {
    await stopSites();
    await Promise.all(servers.map((server) => server.stop('SIGKILL')));
  });

  async function siteOnReplicaSet(): Promise<[Site, string]> {
    const port = await freePort();
    const url = `mongodb://${LOOPBACK}:${port}`;
    const options = `--bind_ip ${LOOPBACK} --port ${port} --nounixsocket --replSet lab --quiet`;
    const server = new Program(['mongod', '--dbpath', scratch(), ...options.split(' ')]);
    servers.push(server);
    await server.passes(() => askMongo(url, { ping: 1 }));
    await askMongo(url, { replSetInitiate: {} });
    await until(async () => (await askMongo(url, { hello: 1 })).isWritablePrimary);
    const values = { mongodb: { external: { secret: 'database' } } };
    return [new Site([own, secret('database', { url })], values), url];
  }

  test('a dump with the oplog, taken while a run goes on, brings both back', async () => {
    const archive = `--archive=${join(scratch(), 'archive')}`;
    const [original, from] = await siteOnReplicaSet();
    const runs = await original.startRuns();
    await new Program(['mongodump', from, '--oplog', '--gzip', archive]).result();
    await stopSites();

    const [site, to] = await siteOnReplicaSet();
    await new Program(['mongorestore', to, '--oplogReplay', '--gzip', archive]).result();
    await site.upgrade();
    await site.terminal.json('rebuild');
    await expectBothBack(site, runs);
  });
});
