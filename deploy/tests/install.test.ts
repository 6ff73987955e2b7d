import { setTimeout } from 'node:timers/promises';
import { has, until } from '@isoline/testing';
import { CONTROL_PLANE, ControlPlane } from './support/control-plane';
import {
  CHART,
  named,
  nameOf,
  NAMESPACE,
  SERVICES,
  template,
  valuesFile,
} from './support/manifests';

const suite = has('the chart on Kubernetes', ...CONTROL_PLANE) ? describe : describe.skip;

const withStrategies = (tags: Record<string, number>) => ({
  strategies: Object.fromEntries(
    Object.entries(tags).map(([name, tag]) => [name, { image: `example.org/${name}:${tag}` }]),
  ),
  evaluators: { folding: { image: 'example.org/folding:1' } },
});
const FIRST = withStrategies({ rarity: 1, crowding: 1 });
/** The gateway and the runner have two each. */
const PODS = 14;

suite('on a real API server, in a namespace that enforces "restricted"', () => {
  const cluster = new ControlPlane();

  /** The hook's pod cannot run, so only one test waits for it. */
  const upgrade = (values: object, ...flags: string[]) =>
    cluster.helm(
      'upgrade',
      '--install',
      'isoline',
      CHART,
      '--values',
      valuesFile(values),
      '--no-hooks',
      ...flags,
    );
  const gate = (manifests: string) =>
    cluster.kubectl(
      ['apply', '--dry-run=server', '--warnings-as-errors', '--filename=-'],
      manifests,
    ).ended;
  const secrets = async () => named(await cluster.list('Secret'), 'isoline').data!;
  const eventually = (ask: () => Promise<boolean>) => until(() => setTimeout(300).then(ask));

  /** The workloads that an action makes, changes or removes. */
  async function changedBy(action: () => Promise<unknown>): Promise<string[]> {
    const generations = async () =>
      new Map(
        (await cluster.list('Deployment', 'StatefulSet')).map((workload) => [
          nameOf(workload),
          `${workload.metadata.uid} ${workload.metadata.generation}`,
        ]),
      );
    const before = await generations();
    await action();
    const after = await generations();
    return [...new Set([...before.keys(), ...after.keys()])].filter(
      (name) => before.get(name) !== after.get(name),
    );
  }

  beforeAll(async () => {
    await cluster.start();
    const levels = ['enforce', 'warn'].map(
      (mode) => `pod-security.kubernetes.io/${mode}=restricted`,
    );
    await cluster.kubectl(['create', 'namespace', NAMESPACE]).result();
    await cluster.kubectl(['label', 'namespace', NAMESPACE, ...levels]).result();
  });
  afterAll(() => cluster.stop());

  test.each([
    ['by default', {}],
    [
      'with every option on',
      {
        ...FIRST,
        imagePullSecrets: [{ name: 'registry' }],
        tls: { secret: 'certificate' },
        existingSecret: 'own',
        gateway: { serviceType: 'LoadBalancer' },
        mongodb: { external: { secret: 'database' } },
        nats: { storage: { className: 'fast' } },
        observability: { traces: { endpoint: 'https://traces' }, metrics: { enabled: true } },
        defaults: {
          autoscaling: { enabled: true },
          env: { POD: { fieldRef: { fieldPath: 'metadata.name' } } },
          nodeSelector: { pool: 'research' },
          tolerations: [{ key: 'research', operator: 'Exists' }],
          volumes: [{ name: 'cache', emptyDir: {} }],
          volumeMounts: [{ name: 'cache', mountPath: '/cache' }],
          egress: [{ ports: [{ port: 443 }] }],
        },
      },
    ],
  ])('the chart passes the gate %s', async (_, values) => {
    expect(await gate(await template(values))).toMatchObject({ status: 0, stderr: '' });
  });

  test("the gate stops a pod that mounts a node's folder", async () => {
    const volumes = [{ name: 'data-files', hostPath: { path: '/srv' } }];
    const { status, stderr } = await gate(await template({ runner: { volumes } }));
    expect(stderr).toContain('would violate PodSecurity "restricted');
    expect(status).toBe(1);
  });

  test('an install makes every pod, and waits for the registration', async () => {
    const installing = upgrade(FIRST, '--no-hooks=false');
    const pods = async () => (await cluster.list('Pod')).map(({ metadata }) => metadata.name);
    await Promise.race([installing, eventually(async () => (await pods()).length === PODS + 1)]);
    const hook = (await pods()).find((name) => name.includes('register'))!;
    const succeeded = ['--subresource=status', '--patch={"status":{"phase":"Succeeded"}}'];
    await cluster.kubectl(['patch', 'pod', hook, ...succeeded]).result();
    expect(await installing).toContain('port-forward service/isoline-gateway 7400');
    expect(await cluster.list('Job')).toEqual([]);
  });

  test('an upgrade keeps the secrets, and the replicas that an autoscaler chose', async () => {
    await cluster.kubectl(['scale', 'deployment/isoline-runner', '--replicas=5']).result();
    const before = await secrets();
    expect(await changedBy(() => upgrade(FIRST))).toEqual([]);
    expect(await secrets()).toEqual(before);
    expect(new Set(Object.values(before)).size).toBe(7);
    expect(named(await cluster.list('Deployment'), 'runner').spec.replicas).toBe(5);
  });

  test.each([
    ['upgrading', { rarity: 2, crowding: 1 }, 'strategy-rarity'],
    ['adding', { rarity: 2, crowding: 1, niching: 1 }, 'strategy-niching'],
    ['removing', { rarity: 2, niching: 1 }, 'strategy-crowding'],
  ])('%s a strategy changes exactly one workload', async (_, tags, workload) => {
    expect(await changedBy(() => upgrade(withStrategies(tags)))).toEqual([workload]);
  });

  test('a strategy can be set and unset from the command line', async () => {
    const set = (value: string) => () =>
      cluster.helm(
        'upgrade',
        'isoline',
        CHART,
        '--reset-then-reuse-values',
        '--no-hooks',
        '--set',
        value,
      );
    expect(await changedBy(set('strategies.niching.image=example.org/niching:2'))).toEqual([
      'strategy-niching',
    ]);
    expect(await changedBy(set('strategies.niching=null'))).toEqual(['strategy-niching']);
  });

  test("a new image of Isoline leaves users' services and the servers alone", async () => {
    await upgrade(FIRST);
    expect(await changedBy(() => upgrade({ ...FIRST, image: 'example.org/isoline:2' }))).toEqual([
      'dashboard',
      'evaluation',
      'gateway',
      'landscape',
      'runner',
      'selection',
      'telemetry',
    ]);
    await upgrade(FIRST);
  });

  test('a rollback takes a strategy back, and keeps the secrets', async () => {
    await upgrade(withStrategies({ rarity: 2, crowding: 1 }));
    const before = await secrets();
    expect(await changedBy(() => cluster.helm('rollback', 'isoline', '--no-hooks'))).toEqual([
      'strategy-rarity',
    ]);
    expect(await secrets()).toEqual(before);
  });

  test('a token that is taken out of the Secret is made anew, and no other', async () => {
    const before = await secrets();
    await cluster
      .kubectl(['patch', 'secret', 'isoline', '--patch={"data":{"token":null}}'])
      .result();
    await upgrade(FIRST);
    const after = await secrets();
    expect(after).toEqual({ ...before, token: expect.any(String) });
    expect(after.token).not.toBe(before.token);
  });

  test('turning an autoscaler off gives the replicas back to the values', async () => {
    const fixed = { ...FIRST, runner: { autoscaling: { enabled: false }, replicas: 3 } };
    await upgrade(fixed);
    expect(named(await cluster.list('Deployment'), 'runner').spec.replicas).toBe(3);
  });

  test('maintenance takes away the services, and gives them back', async () => {
    for (const maintenance of [true, false]) {
      await upgrade({ ...FIRST, maintenance });
      const deployed = (await cluster.list('Deployment')).map(nameOf);
      for (const name of SERVICES) expect(deployed.includes(name)).toBe(!maintenance);
    }
  });

  test("the password of MongoDB's volume outlives the release", async () => {
    const before = await secrets();
    await cluster.helm('uninstall', 'isoline');
    await upgrade(FIRST);
    expect(await secrets()).toEqual(before);
  });
});
