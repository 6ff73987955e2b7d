import { createHash } from 'node:crypto';
import * as contracts from '@isoline/contracts';
import { connect, PermissionError, TokenError } from '@isoline/grpc';
import { outcome } from '@isoline/lab';
import { RemoteLab } from '@isoline/lab-client';
import { embeddedLab } from '@isoline/local-lab';
import { Cluster, collect, has, scratch, Terminal, until } from '@isoline/testing';
import { DashboardProcess } from '@isoline/testing/dashboard';
import { MongoClient } from 'mongodb';
import { PERMISSIONS } from './permissions';

const { LabServiceDefinition } = contracts;
const problem = { kind: 'nk', n: 40, k: 4 };
const short = { problem, population: 10, placement: 'inline', seed: 3, stop: { evaluations: 200 } };
/** Through the services it makes few births, and so costs little. */
const endless = { ...short, placement: 'services', stop: { evaluations: 1e9 } };
const rank = { 'selection.strategy': 'rank' };

const suite = has('people on a cluster', 'nats-server', 'mongod') ? describe : describe.skip;

suite('people on a cluster', () => {
  let cluster, mongo, operator, ada, bob, visitor;
  const tokens = {};
  const opened = [];
  const closedLater = (client) => (opened.push(client), client);
  const labWith = (token, gateway = 0) =>
    closedLater(new RemoteLab({ address: cluster.ready.addresses.gateway[gateway], token }));
  const terminalWith = (token) =>
    new Terminal(undefined, { ...cluster.terminal.env, ISOLINE_TOKEN: token });
  const stopped = async (started) => outcome(operator, (await started).id);
  const collection = (name) => mongo.db('isoline').collection(name);

  /** On the other gateway than the one that made the token. */
  async function join(name, options) {
    tokens[name] = (await operator.addToken(name, options)).token;
    return labWith(tokens[name], 1);
  }

  beforeAll(async () => {
    cluster = await Cluster.start(['--replicas', 'gateway=2']);
    mongo = closedLater(new MongoClient(cluster.ready.mongodb));
    operator = labWith(cluster.ready.token);
    ada = await join('ada');
    bob = await join('bob');
    visitor = await join('visitor', { readOnly: true });
  }, 180_000);
  afterAll(async () => {
    await Promise.all(opened.map((client) => client.close()));
    await cluster.stop();
  });

  test('a token is printed once, and only its hash is kept', async () => {
    const { stdout } = await cluster.terminal.run('tokens', 'add', 'cy', '--read-only');
    const token = stdout.trim();
    await labWith(token).list();
    expect(await collection('tokens').findOne({ _id: 'cy' })).toEqual({
      _id: 'cy',
      hash: createHash('sha256').update(token).digest('hex'),
      readOnly: true,
      createdAt: expect.any(String),
    });
    expect((await cluster.terminal.run('tokens', 'ls')).stdout).toMatch(/^cy +read +\d{4}-/m);
    expect(await cluster.terminal.json('tokens', 'rm', 'cy')).toEqual({ name: 'cy' });
    expect((await operator.tokens()).map(({ name }) => name)).toEqual(['ada', 'bob', 'visitor']);
    expect(cluster.logs()).not.toContain(token);
  }, 120_000);

  test.each([
    ['ada', 'has a token already'],
    ['operator', "the cluster's own token"],
    ['Ada', 'cannot name a token'],
    ['$owner', 'cannot name a token'],
    ['', 'cannot name a token'],
  ])('a new token cannot be named "%s"', (name, reason) =>
    expect(operator.addToken(name)).rejects.toThrow(reason),
  );

  test('each method lets in whom its rule names, and nobody else', async () => {
    const { id } = await stopped(ada.submit(short));
    const letIn = { reader: ['visitor', 'bob', 'ada'], writer: ['bob', 'ada'], owner: ['ada'] };
    const methods = Object.entries(LabServiceDefinition.methods).sort(
      ([one], [other]) => +(one === 'remove') - +(other === 'remove'),
    );
    const address = cluster.ready.server;
    for (const name of letIn.reader) {
      const client = connect(LabServiceDefinition, 'It', { address, token: tokens[name] });
      closedLater(client);
      for (const [key, { requestType, requestStream, responseStream }] of methods) {
        const request = { ...requestType.decode(new Uint8Array()), run: id };
        const answer = client[key](requestStream ? (async function* () {})() : request);
        const error = await (responseStream ? collect(answer) : answer).catch((error) => error);
        expect([name, key, error instanceof PermissionError]).toEqual([
          name,
          key,
          !letIn[PERMISSIONS[key][0]]?.includes(name),
        ]);
      }
    }
  }, 180_000);

  test('a run is steered by its owner and the operator, and records both', async () => {
    const { id } = await ada.submit(endless, {}, { name: 'hers' });
    await expect(bob.swap('hers', rank)).rejects.toThrow(
      `Only its owner, ada, or the operator can swap the settings of ${id}, and your token is bob's.`,
    );
    await until(async () => (await visitor.summary(id)).evaluations > 0);
    await ada.swap('hers', rank);
    await operator.pause(id);
    await ada.resume(id);
    await ada.pause(id);

    const people = { owner: 'ada', steeredBy: ['ada', 'operator'] };
    expect(await visitor.summary(id)).toMatchObject(people);
    expect((await visitor.list()).find((run) => run.id === id)).toMatchObject(people);
    const { owner, steering } = await visitor.story(id);
    expect([owner, ...steering.map(({ action, by }) => `${action} ${by}`)]).toEqual([
      'ada',
      'swap ada',
      'pause operator',
      'resume ada',
      'pause ada',
    ]);
    const printed = async (...words) => (await terminalWith(tokens.visitor).run(...words)).stdout;
    expect(await printed('show', id)).toMatch(
      /Owner +ada\nSteered by +ada, operator\n.*: pause by operator/s,
    );
    expect(await printed('ls')).toContain('ada, steered by operator');
    expect(await printed('watch', id)).toMatch(
      /started .*, by ada\n.*amended .*, by ada\n.*paused, by operator/s,
    );
    expect(await visitor.verify(id)).toMatchObject({ ok: true });

    const fork = await stopped(bob.fork(id, { at: 1 }, { 'stop.evaluations': 30 }));
    expect(fork).toMatchObject({ owner: 'bob', steeredBy: [] });
    await expect(ada.remove(fork.id)).rejects.toThrow('its owner, bob,');
    await bob.remove(fork.id);
  }, 180_000);

  test('the digest does not depend on who started the run', async () => {
    const embedded = embeddedLab(scratch());
    const here = await outcome(embedded, (await embedded.submit(short)).id);
    expect(here).toMatchObject({ owner: null, steeredBy: [] });
    expect((await stopped(bob.submit(short))).digest).toBe(here.digest);
  });

  test("a sweep's runs are its owner's, and an import is the importer's", async () => {
    const { id } = await ada.sweep({ ...endless, stop: { seconds: 2 }, sweep: { runs: 2 } });
    const first = () => ada.summary(`${id}.1`).catch(() => undefined);
    await until(first);
    await expect(bob.pause(id)).rejects.toThrow('its owner, ada,');
    await expect(bob.remove(`${id}.1`)).rejects.toThrow('its owner, ada,');
    await operator.pause(id);
    await stopped(ada.resume(id));
    expect((await first()).owner).toBe('ada');
    expect((await cluster.terminal.run('show', id)).stdout).toMatch(
      /Owner +ada\nSteered by +operator, ada/,
    );

    const copy = await bob.importBundle(bob.exportBundle(id));
    expect(copy).toMatchObject({ owner: 'bob', steeredBy: [] });
    expect((await collect(bob.trials(copy.id))).map(({ owner }) => owner)).toEqual(['bob', 'bob']);
    expect(await bob.verify(copy.id)).toMatchObject({ ok: true });
    expect((await ada.summary(id)).owner).toBe('ada');
  }, 120_000);

  test("replicates are their maker's", async () => {
    const { id } = await stopped(ada.submit(short));
    expect((await stopped(bob.replicate(id, { at: 150 }, rank, 1))).owner).toBe('bob');
  }, 120_000);

  test("starting a run with the id of someone else's leaves theirs as it is", async () => {
    const { id } = await stopped(ada.submit(short));
    await expect(bob.submit(short, {}, { id, name: 'mine' })).rejects.toThrow('its owner is ada');
    expect(await ada.submit(short, {}, { id })).toMatchObject({ owner: 'ada', name: null });
  });

  test("a run from before there were tokens is the operator's", async () => {
    const { id } = await stopped(ada.submit(short));
    await collection('logs').updateOne({ _id: id }, { $unset: { owner: '' } });
    expect((await ada.summary(id)).owner).toBe('operator');
    await expect(ada.label(id, { note: 'x' })).rejects.toThrow('Only the operator can label');
  });

  test('its owner can remove a run that cannot be read', async () => {
    const { id } = await stopped(ada.submit(short));
    await collection('commits').deleteMany({ run: id });
    await expect(ada.summary(id)).rejects.toThrow('damaged');
    expect(await ada.remove(id)).toEqual({ id });
  });

  test('a revocation holds on the other gateway and ends its streams, and the runs stay with the name', async () => {
    const dee = await join('dee');
    const { id } = await dee.submit(endless);
    const streams = [dee.follow(id), dee.watch(id)];
    await Promise.all(streams.map((stream) => stream.next()));
    const ends = streams.map((stream) => collect(stream).catch((error) => error));
    await operator.removeToken('dee');
    await expect(dee.list()).rejects.toThrow(TokenError);
    for (const end of ends) expect(await end).toBeInstanceOf(TokenError);

    const again = await join('dee', { readOnly: true });
    await expect(again.pause(id)).rejects.toThrow("your token is dee's, which is read-only");
    await operator.removeToken('dee');
    expect(await (await join('dee')).pause(id)).toMatchObject({ status: 'paused' });
    await expect(dee.list()).rejects.toThrow(TokenError);
  }, 120_000);

  test('a named token opens no service behind the gateway', async () => {
    for (const [name, [address]] of Object.entries(cluster.ready.addresses)) {
      // The runner has only health and reflection.
      if (name === 'gateway' || name === 'runner') continue;
      const definition = contracts[`${name[0].toUpperCase()}${name.slice(1)}ServiceDefinition`];
      const client = closedLater(connect(definition, name, { address, token: tokens.ada }));
      const [key, { requestType }] = Object.entries(definition.methods).find(
        ([, method]) => !method.requestStream && !method.responseStream,
      );
      await expect(client[key](requestType.decode(new Uint8Array()))).rejects.toThrow(TokenError);
    }
  });

  test('a dashboard has the rights of the token that it was started with, and no named token opens it', async () => {
    const { id } = await stopped(ada.submit(short));
    const dashboard = await DashboardProcess.start(terminalWith(tokens.bob));
    try {
      const { message } = await dashboard.request(`runs/${id}`, { verb: 'pause' });
      expect(message).toContain('its owner, ada,');
      dashboard.url.searchParams.set('token', tokens.ada);
      expect((await dashboard.request('runs')).code).toBe(401);
    } finally {
      await dashboard.stop();
    }
  }, 120_000);

  test('at the limits, a new token or service is refused, and a service can be registered again', async () => {
    const fill = async (name, fields) => {
      const length = 1000 - (await collection(name).countDocuments());
      await collection(name).insertMany(
        Array.from({ length }, (_, n) => ({ _id: `n${n}`, ...fields })),
      );
    };
    await fill('tokens', { hash: '', readOnly: true, createdAt: '' });
    await expect(operator.addToken('more')).rejects.toThrow('1000 tokens, which is the limit');

    const service = { address: cluster.ready.addresses.selection[0], role: 'strategy' };
    await fill('services', { ...service, token: '', version: '', tls: false });
    await expect(operator.addService({ ...service, name: 'more' })).rejects.toThrow('the limit');
    expect(await operator.addService({ ...service, name: 'n7', role: 'evaluator' })).toMatchObject({
      role: 'evaluator',
    });
  });
});
