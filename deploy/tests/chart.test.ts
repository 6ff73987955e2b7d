import { readFileSync } from 'node:fs';
import { PORTS } from '@isoline/service-host';
import { has, scratch } from '@isoline/testing';
import { parse } from 'yaml';
import {
  CHART,
  containerOf,
  type Manifest,
  named,
  nameOf,
  ofKind,
  render,
  type Rule,
  selects,
  SERVICES,
  valuesFile,
  type Workload,
  workloadsIn,
} from './support/manifests';
import { Program } from './support/programs';

const suite = has('the chart', 'helm') ? describe : describe.skip;

const OWN = {
  strategies: { rarity: { image: 'example.org/rarity:3' } },
  evaluators: { folding: { image: 'example.org/folding:1' } },
};

const variablesOf = (manifests: Manifest[], name: string) =>
  Object.fromEntries(
    containerOf(named(workloadsIn(manifests), name)).env.map((own) => [
      own.name,
      own.value ?? own.valueFrom,
    ]),
  );

/** Whom each pod can reach, as Kubernetes reads the policies: both ends must allow it. */
function reachIn(manifests: Manifest[]): Record<string, string> {
  const allows = (pod: Workload, direction: 'ingress' | 'egress', peer: Workload, port: number) => {
    const policies = ofKind(manifests, 'NetworkPolicy').filter(({ spec }) =>
      selects(spec.podSelector.matchLabels, pod),
    );
    const admits = ({ from, to, ports }: Rule) => {
      const peers = from ?? to ?? [];
      const isPeer =
        peers.length === 0 ||
        peers.some(
          ({ podSelector }) => podSelector && selects(podSelector.matchLabels ?? {}, peer),
        );
      return isPeer && ports.some((own) => own.port === port);
    };
    return policies.length === 0 || policies.some(({ spec }) => spec[direction]?.some(admits));
  };
  const pods = workloadsIn(manifests);
  const calleesOf = (caller: Workload) =>
    pods.filter((callee) =>
      containerOf(callee).ports?.some(
        ({ containerPort: port }) =>
          allows(caller, 'egress', callee, port) && allows(callee, 'ingress', caller, port),
      ),
    );
  return Object.fromEntries(
    pods.map((pod) => [nameOf(pod), calleesOf(pod).map(nameOf).sort().join(' ')]),
  );
}

suite('the chart', () => {
  let manifests: Manifest[];
  beforeAll(async () => {
    manifests = await render(OWN);
  });

  test("passes Helm's lint", async () => {
    const words = ['helm', 'lint', '--strict', CHART, '--values', valuesFile(OWN)];
    expect(await new Program(words, { HOME: scratch() }).result()).toContain('0 chart(s) failed');
  });

  test('has the version and the ports of the program', () => {
    const read = (file: string) => parse(readFileSync(file, 'utf8'));
    expect(read(`${CHART}/Chart.yaml`).appVersion).toBe(read('package.json').version);
    for (const [name, port] of Object.entries(PORTS))
      expect(variablesOf(manifests, name).ISOLINE_LISTEN).toBe(`0.0.0.0:${port}`);
  });

  test('gives each Deployment a disruption budget, and scales those that compute', () => {
    const budgets = ofKind(manifests, 'PodDisruptionBudget');
    for (const deployment of ofKind(manifests, 'Deployment'))
      expect(
        budgets.filter(({ spec }) => selects(spec.selector.matchLabels, deployment)),
      ).toHaveLength(1);
    expect(
      ofKind(manifests, 'HorizontalPodAutoscaler').map(({ spec }) => spec.scaleTargetRef.name),
    ).toEqual(['isoline-evaluation', 'isoline-runner', 'isoline-selection']);
    expect(named(ofKind(manifests, 'Deployment'), 'telemetry').spec.replicas).toBe(1);
  });

  test('puts only the gateway and the dashboard behind a virtual address', () => {
    const virtual = ofKind(manifests, 'Service').filter(({ spec }) => spec.clusterIP !== 'None');
    expect(virtual.map(nameOf)).toEqual(['dashboard', 'gateway']);
  });

  test('opens the paths that the services use, and no others', () => {
    expect(reachIn(manifests)).toEqual({
      gateway: 'evaluator-folding landscape mongodb nats strategy-rarity telemetry',
      runner: 'evaluation evaluator-folding landscape mongodb nats selection strategy-rarity',
      landscape: 'mongodb nats',
      evaluation: 'landscape nats',
      selection: 'nats',
      telemetry: 'mongodb nats',
      dashboard: 'gateway',
      register: 'gateway',
      'strategy-rarity': '',
      'evaluator-folding': '',
      mongodb: '',
      nats: '',
    });
  });

  test('takes an empty list of clients to mean nobody', async () => {
    const closed = await render({ networkPolicy: { clients: [] } });
    expect(named(ofKind(closed, 'NetworkPolicy'), 'dashboard').spec.ingress).toBeNull();
  });

  test('writes a secret nowhere but in the Secret', () => {
    const rest = JSON.stringify(manifests.filter(({ kind }) => kind !== 'Secret'));
    const secrets = Object.values(named(ofKind(manifests, 'Secret'), 'isoline').data!);
    expect(secrets).toHaveLength(6);
    for (const encoded of secrets)
      expect([rest.includes(encoded), rest.includes(atob(encoded))]).toEqual([false, false]);
  });

  test("gives a user's image its own token, and nothing of the cluster's", async () => {
    const values = { ...OWN, tls: { secret: 'certificate' }, env: { ISOLINE_LOG_LEVEL: 'debug' } };
    const rendered = await render(values);
    expect(variablesOf(rendered, 'strategy-rarity')).toEqual({
      ISOLINE_LISTEN: '0.0.0.0:50051',
      ISOLINE_SERVICE_TOKEN: { secretKeyRef: { name: 'isoline', key: 'strategy-rarity' } },
    });
    expect(named(workloadsIn(rendered), 'strategy-rarity').spec.template.spec.volumes).toEqual([
      { name: 'tmp', emptyDir: {} },
    ]);
  });

  test("lets a workload's values beat the shared ones, false and large numbers included", async () => {
    const rendered = await render({
      env: { ISOLINE_LOG_LEVEL: 'warn', ISOLINE_RUNNER_MEGABYTES: 1 },
      defaults: { autoscaling: { enabled: true } },
      runner: {
        autoscaling: { enabled: false },
        replicas: 0,
        env: { ISOLINE_RUNNER_MEGABYTES: 2e6 },
      },
    });
    expect(variablesOf(rendered, 'runner')).toMatchObject({
      ISOLINE_LOG_LEVEL: 'warn',
      ISOLINE_RUNNER_MEGABYTES: '2000000',
    });
    expect(named(workloadsIn(rendered), 'runner').spec.replicas).toBe(0);
  });

  test('leaves out the servers that are external, and opens the way to them', async () => {
    const external = (secret: string) => ({ external: { secret } });
    const rendered = await render({ mongodb: external('database'), nats: external('bus') });
    expect(rendered.map(nameOf).filter((name) => /mongodb|nats/.test(name))).toEqual([]);
    expect(variablesOf(rendered, 'runner')).toMatchObject({
      ISOLINE_MONGODB_URL: { secretKeyRef: { name: 'database', key: 'url' } },
      ISOLINE_NATS_URL: { secretKeyRef: { name: 'bus', key: 'url' } },
    });
    expect(named(ofKind(rendered, 'NetworkPolicy'), 'runner').spec.egress).toEqual(
      expect.arrayContaining([{ ports: [{ port: 27017 }] }, { ports: [{ port: 4222 }] }]),
    );
  });

  test('exports no telemetry unless asked to, and then opens the way for it', async () => {
    expect(JSON.stringify(manifests)).not.toMatch(/OTEL_|prometheus/);
    const endpoint = 'http://collector.monitoring:4318';
    const rendered = await render({
      observability: { traces: { endpoint }, metrics: { enabled: true } },
    });
    for (const name of SERVICES) {
      expect(variablesOf(rendered, name)).toMatchObject({
        OTEL_TRACES_EXPORTER: 'otlp',
        OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
        OTEL_METRICS_EXPORTER: 'prometheus',
        OTEL_EXPORTER_PROMETHEUS_HOST: '0.0.0.0',
        OTEL_EXPORTER_PROMETHEUS_PORT: '9464',
      });
      const { annotations } = named(workloadsIn(rendered), name).spec.template.metadata;
      expect(annotations).toMatchObject({ 'prometheus.io/port': '9464' });
      const { ingress, egress } = named(ofKind(rendered, 'NetworkPolicy'), name).spec;
      expect(ingress).toContainEqual({ from: [expect.anything()], ports: [{ port: 9464 }] });
      expect(egress).toContainEqual({ ports: [{ port: 4318 }] });
    }
  });

  test('keeps the longest names within a DNS label', async () => {
    const evaluators = { ['e'.repeat(24)]: { image: 'example.org/long:1' } };
    const rendered = await render({ evaluators }, 'r'.repeat(53));
    expect(Math.max(...rendered.map(({ metadata }) => metadata.name.length))).toBe(63);
  });

  test.each([
    ['no image', { image: '' }, /Set image to the one that you built/],
    ['a misspelt key', { runner: { replica: 3 } }, /replica/],
    ['a key of another kind of workload', { runner: { storage: { size: '1Gi' } } }, /storage/],
    ['a strategy without an image', { strategies: { rarity: { replicas: 1 } } }, /image/],
    ['a name that no Service can have', { strategies: { My_Own: { image: 'a' } } }, /My_Own/],
    ['one name in two roles', { ...OWN, evaluators: OWN.strategies }, /rarity is both/],
    ['more replicas than the autoscaler allows', { runner: { replicas: 9 } }, /from 1 to .*8/],
    [
      'a password in the endpoint',
      { observability: { traces: { endpoint: 'https://me:word@traces' } } },
      /endpoint/,
    ],
  ])('refuses %s', async (_, values, message) => {
    await expect(render(values)).rejects.toThrow(message);
  });
});
