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
  let cluster, mongo, operator, analyst, biologist, visitor;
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
    analyst = await join('analyst');
    biologist = await join('biologist');
    visitor = await join('visitor', { readOnly: true });
  }, 180_000);
  afterAll(async () => {
    await Promise.all(opened.map((client) => client.close()));
    await cluster.stop();
  });

  test('a token is printed once, and only its hash is kept', async () => {
    const { stdout } = await cluster.terminal.run('tokens', 'add', 'chemist', '--read-only');
    const token = stdout.trim();
    await labWith(token).list();
    expect(await collection('tokens').findOne({ _id: 'chemist' })).toEqual({
      _id: 'chemist',
      hash: createHash('sha256').update(token).digest('hex'),
      readOnly: true,
      createdAt: expect.any(String),
    });
    expect((await cluster.terminal.run('tokens', 'ls')).stdout).toMatch(/^chemist +read +\d{4}-/m);
    expect(await cluster.terminal.json('tokens', 'rm', 'chemist')).toEqual({ name: 'chemist' });
    expect((await operator.tokens()).map(({ name }) => name)).toEqual([
      'analyst',
      'biologist',
      'visitor',
    ]);
    expect(cluster.logs()).not.toContain(token);
  }, 120_000);

  test.each([
    ['analyst', 'has a token already'],
    ['operator', "the cluster's own token"],
    ['Analyst', 'cannot name a token'],
    ['$owner', 'cannot name a token'],
    ['', 'cannot name a token'],
  ])('a new token cannot be named "%s"', (name, reason) =>
    expect(operator.addToken(name)).rejects.toThrow(reason),
  );

  test('each method lets in whom its rule names, and nobody else', async () => {
    const { id } = await stopped(analyst.submit(short));
    const letIn = {
      reader: ['visitor', 'biologist', 'analyst'],
      writer: ['biologist', 'analyst'],
      owner: ['analyst'],
    };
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
    const { id } = await analyst.submit(endless, {}, { name: 'hers' });
    await expect(biologist.swap('hers', rank)).rejects.toThrow(
      `Only its owner, analyst, or the operator can swap the settings of ${id}, and your token is biologist's.`,
    );
    await until(async () => (await visitor.summary(id)).evaluations > 0);
    await analyst.swap('hers', rank);
    await operator.pause(id);
    await analyst.resume(id);
    await analyst.pause(id);

    const people = { owner: 'analyst', steeredBy: ['analyst', 'operator'] };
    expect(await visitor.summary(id)).toMatchObject(people);
    expect((await visitor.list()).find((run) => run.id === id)).toMatchObject(people);
    const { owner, steering } = await visitor.story(id);
    expect([owner, ...steering.map(({ action, by }) => `${action} ${by}`)]).toEqual([
      'analyst',
      'swap analyst',
      'pause operator',
      'resume analyst',
      'pause analyst',
    ]);
    const printed = async (...words) => (await terminalWith(tokens.visitor).run(...words)).stdout;
    expect(await printed('show', id)).toMatch(
      /Owner +analyst\nSteered by +analyst, operator\n.*: pause by operator/s,
    );
    expect(await printed('ls')).toContain('analyst, steered by operator');
    expect(await printed('watch', id)).toMatch(
      /started .*, by analyst\n.*amended .*, by analyst\n.*paused, by operator/s,
    );
    expect(await visitor.verify(id)).toMatchObject({ ok: true });

    const fork = await stopped(biologist.fork(id, { at: 1 }, { 'stop.evaluations': 30 }));
    expect(fork).toMatchObject({ owner: 'biologist', steeredBy: [] });
    await expect(analyst.remove(fork.id)).rejects.toThrow('its owner, biologist,');
    await biologist.remove(fork.id);
  }, 180_000);

  test('the digest does not depend on who started the run', async () => {
    const embedded = embeddedLab(scratch());
    const here = await outcome(embedded, (await embedded.submit(short)).id);
    expect(here).toMatchObject({ owner: null, steeredBy: [] });
    expect((await stopped(biologist.submit(short))).digest).toBe(here.digest);
  });

  test("a sweep's runs are its owner's, and an import is the importer's", async () => {
    const { id } = await analyst.sweep({ ...endless, stop: { seconds: 2 }, sweep: { runs: 2 } });
    const first = () => analyst.summary(`${id}.1`).catch(() => undefined);
    await until(first);
    await expect(biologist.pause(id)).rejects.toThrow('its owner, analyst,');
    await expect(biologist.remove(`${id}.1`)).rejects.toThrow('its owner, analyst,');
    await operator.pause(id);
    await stopped(analyst.resume(id));
    expect((await first()).owner).toBe('analyst');
    expect((await cluster.terminal.run('show', id)).stdout).toMatch(
      /Owner +analyst\nSteered by +operator, analyst/,
    );

    const copy = await biologist.importBundle(biologist.exportBundle(id));
    expect(copy).toMatchObject({ owner: 'biologist', steeredBy: [] });
    expect((await collect(biologist.trials(copy.id))).map(({ owner }) => owner)).toEqual([
      'biologist',
      'biologist',
    ]);
    expect(await biologist.verify(copy.id)).toMatchObject({ ok: true });
    expect((await analyst.summary(id)).owner).toBe('analyst');
  }, 120_000);

  test("replicates are their maker's", async () => {
    const { id } = await stopped(analyst.submit(short));
    expect((await stopped(biologist.replicate(id, { at: 150 }, rank, 1))).owner).toBe('biologist');
  }, 120_000);

  test("starting a run with the id of someone else's leaves theirs as it is", async () => {
    const { id } = await stopped(analyst.submit(short));
    await expect(biologist.submit(short, {}, { id, name: 'mine' })).rejects.toThrow(
      'its owner is analyst',
    );
    expect(await analyst.submit(short, {}, { id })).toMatchObject({ owner: 'analyst', name: null });
  });

  test("a run from before there were tokens is the operator's", async () => {
    const { id } = await stopped(analyst.submit(short));
    await collection('logs').updateOne({ _id: id }, { $unset: { owner: '' } });
    expect((await analyst.summary(id)).owner).toBe('operator');
    await expect(analyst.label(id, { note: 'x' })).rejects.toThrow('Only the operator can label');
  });

  test('its owner can remove a run that cannot be read', async () => {
    const { id } = await stopped(analyst.submit(short));
    await collection('commits').deleteMany({ run: id });
    await expect(analyst.summary(id)).rejects.toThrow('damaged');
    expect(await analyst.remove(id)).toEqual({ id });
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
      const client = closedLater(connect(definition, name, { address, token: tokens.analyst }));
      const [key, { requestType }] = Object.entries(definition.methods).find(
        ([, method]) => !method.requestStream && !method.responseStream,
      );
      await expect(client[key](requestType.decode(new Uint8Array()))).rejects.toThrow(TokenError);
    }
  });

  test('a dashboard has the rights of the token that it was started with, and no named token opens it', async () => {
    const { id } = await stopped(analyst.submit(short));
    const dashboard = await DashboardProcess.start(terminalWith(tokens.biologist));
    try {
      const { message } = await dashboard.request(`runs/${id}`, { verb: 'pause' });
      expect(message).toContain('its owner, analyst,');
      dashboard.url.searchParams.set('token', tokens.analyst);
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
