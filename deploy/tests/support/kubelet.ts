import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { connect as dial } from 'node:net';
import { join } from 'node:path';
import { connect } from '@isoline/grpc';
import { put, scratch, Terminal } from '@isoline/testing';
import { HealthDefinition } from 'nice-grpc-server-health';
import { type Image, IMAGES, type Running } from './images';
import {
  containerOf,
  type Manifest,
  named,
  nameOf,
  NAMESPACE,
  ofKind,
  type Probe,
  selects,
  type Volume,
  type Workload,
  workloadsIn,
} from './manifests';
import { freePort, LOOPBACK, type Program } from './programs';
import { type Confinement, Sandboxed } from './sandbox';

export const KUBELET = ['bwrap', 'helm', 'mongod', 'nats-server'];

/** In gRPC's health protocol. */
const SERVING = 1;
const SERVICE_ADDRESS = `([a-z0-9-]+)\\.${NAMESPACE}\\.svc:(\\d+)`;

/**
 * Stands in for a node. It runs one pod of each rendered workload in a sandbox, with the command,
 * variables, user, volumes and probes of its manifest. Only addresses change, to ports of 127.0.0.1.
 */
export class Kubelet {
  private readonly folder = scratch();
  private readonly ports = new Map<string, number>();
  private readonly pods = new Map<string, Running>();
  private manifests: readonly Manifest[] = [];

  constructor(private readonly images: Record<string, Image> = IMAGES) {}

  /** As `helm upgrade --wait`: pods come and go, and once all are ready the hook runs. */
  async apply(manifests: readonly Manifest[], { hooks = true } = {}): Promise<void> {
    this.manifests = manifests;
    const wanted = ofKind(manifests, 'Deployment', 'StatefulSet');
    for (const workload of wanted)
      for (const { containerPort } of containerOf(workload).ports ?? []) {
        const key = `${nameOf(workload)}:${containerPort}`;
        this.ports.set(key, this.ports.get(key) ?? (await freePort()));
      }
    await this.stop(wanted.map(nameOf));
    const started = await Promise.allSettled(
      wanted.filter((own) => !this.pods.has(nameOf(own))).map((own) => this.start(own)),
    );
    for (const pod of started) if (pod.status === 'rejected') throw pod.reason;
    for (const job of hooks ? ofKind(manifests, 'Job') : [])
      await this.exec(nameOf(job), containerOf(job).command!).result();
  }

  /** Ends the pods, the servers last. */
  async stop(except: readonly string[] = []): Promise<void> {
    const going = [...this.pods].filter(([name]) => !except.includes(name));
    for (const areServers of [false, true])
      await Promise.all(
        going
          .filter(([name]) => ['mongodb', 'nats'].includes(name) === areServers)
          .map(([name, pod]) => (this.pods.delete(name), pod.stop())),
      );
  }

  /** As `kubectl exec`. */
  exec(name: string, words: readonly string[]): Program {
    const workload = this.workload(name);
    const placed = words.map((word) => this.placed(workload, word));
    return new Sandboxed(placed, this.envOf(workload), this.confinementOf(workload));
  }

  program(name: string): Program {
    return this.pods.get(name) as Program;
  }

  /** Where the pod's first port is. */
  address(name: string): string {
    const [{ containerPort }] = containerOf(this.workload(name)).ports!;
    return `${LOOPBACK}:${this.ports.get(`${name}:${containerPort}`)}`;
  }

  env(name: string): NodeJS.ProcessEnv {
    return this.envOf(this.workload(name));
  }

  /** A user's terminal, with what the registering Job has to reach the gateway. */
  terminal(): Terminal {
    const { ISOLINE_SERVER, ISOLINE_TOKEN, ISOLINE_TLS_CA } = this.env('register');
    const { mounts } = this.confinementOf(this.workload('register'));
    const tls = mounts.find(({ to }) => ISOLINE_TLS_CA?.startsWith(to));
    return new Terminal(undefined, {
      ISOLINE_SERVER,
      ISOLINE_TOKEN,
      ISOLINE_TLS_CA: tls && ISOLINE_TLS_CA!.replace(tls.to, tls.from),
    });
  }

  /** It outlives the pod. */
  volume(pod: string, name: string): string {
    const folder = join(this.folder, pod, name);
    mkdirSync(folder, { recursive: true });
    return folder;
  }

  private workload(name: string): Workload {
    return named(workloadsIn(this.manifests), name);
  }

  private async start(workload: Workload): Promise<void> {
    const name = nameOf(workload);
    const { image, args = [], startupProbe, readinessProbe, livenessProbe } = containerOf(workload);
    const [repository, tag] = image.split(':');
    const pod = await this.images[repository]({
      args: args.map((word) => this.placed(workload, word)),
      env: this.envOf(workload),
      tag,
      start: (program) => this.exec(name, [program, ...args]),
    });
    this.pods.set(name, pod);
    for (const probe of [startupProbe, readinessProbe, livenessProbe])
      await pod.passes(() => this.probe(name, probe!));
  }

  /** `$(NAME)` stands for a variable that comes earlier in the list. */
  private envOf(workload: Workload): NodeJS.ProcessEnv {
    const env: NodeJS.ProcessEnv = {};
    for (const { name, value, valueFrom } of containerOf(workload).env) {
      const { name: secret, key } = valueFrom?.secretKeyRef ?? {};
      env[name] = secret
        ? atob(this.dataOf('Secret', secret)[key!])
        : this.placed(workload, value!).replace(
            /\$\((\w+)\)/g,
            (whole, earlier: string) => env[earlier] ?? whole,
          );
    }
    return env;
  }

  /** It writes the files of the pod's Secrets and ConfigMaps, which Kubernetes always mounts read-only. */
  private confinementOf(workload: Workload): Confinement {
    const { volumes, securityContext: pod } = workload.spec.template.spec;
    const { volumeMounts, securityContext: own } = containerOf(workload);
    const mounts = volumeMounts.map(({ name, mountPath: to, readOnly = false }) => {
      const from = this.volume(nameOf(workload), name);
      const files = this.filesIn(volumes.find((volume) => volume.name === name));
      for (const [file, contents] of files) put(from, file, contents);
      return { from, to, isReadOnly: readOnly || files.length > 0 };
    });
    const isRootReadOnly = own.readOnlyRootFilesystem ?? false;
    return { user: pod.runAsUser, group: pod.runAsGroup, isRootReadOnly, mounts };
  }

  private placed(workload: Workload, text: string): string {
    const pod = nameOf(workload);
    return text.replace(
      new RegExp(`${SERVICE_ADDRESS}|0\\.0\\.0\\.0|\\b\\d{4,5}\\b`, 'g'),
      (found, service: string | undefined, port: string) => {
        if (service) return `${LOOPBACK}:${this.portBehind(service, Number(port))}`;
        return found === '0.0.0.0' ? LOOPBACK : String(this.ports.get(`${pod}:${found}`) ?? found);
      },
    );
  }

  /** By the Service's selector and target port, as the cluster's network would go. */
  private portBehind(service: string, port: number): number {
    const { selector, ports } = ofKind(this.manifests, 'Service').find(
      ({ metadata }) => metadata.name === service,
    )!.spec;
    const [workload, ...others] = workloadsIn(this.manifests).filter((own) =>
      selects(selector, own),
    );
    if (others.length > 0) throw new Error(`The Service ${service} selects several workloads.`);
    const { targetPort } = ports.find((own) => own.port === port)!;
    const { containerPort } = containerOf(workload).ports!.find(({ name }) => name === targetPort)!;
    return this.ports.get(`${nameOf(workload)}:${containerPort}`)!;
  }

  private filesIn({ configMap, secret }: Partial<Volume> = {}): [string, string][] {
    if (configMap) return Object.entries(this.dataOf('ConfigMap', configMap.name));
    if (!secret) return [];
    const data = this.dataOf('Secret', secret.secretName);
    const keys = secret.items?.map(({ key }) => key) ?? Object.keys(data);
    return keys.map((key) => [key, atob(data[key])]);
  }

  private dataOf(kind: 'Secret' | 'ConfigMap', name: string): Record<string, string> {
    return named(ofKind(this.manifests, kind), name).data!;
  }

  /** As the kubelet probes: without a token, and without TLS. */
  private async probe(pod: string, { grpc, httpGet, tcpSocket }: Probe): Promise<void> {
    const port = this.ports.get(`${pod}:${(grpc ?? httpGet ?? tcpSocket)!.port}`)!;
    const socket = dial(port, LOOPBACK);
    await once(socket, 'connect').finally(() => socket.destroy());
    if (httpGet) {
      const { ok, status } = await fetch(`http://${LOOPBACK}:${port}${httpGet.path}`);
      if (!ok) throw new Error(`${pod} answers ${status}.`);
    }
    if (grpc) {
      const health = connect(HealthDefinition, pod, { address: `${LOOPBACK}:${port}` });
      const { status } = await health.check({ service: '' }).finally(() => health.close());
      if (Number(status) !== SERVING) throw new Error(`${pod} is not serving.`);
    }
  }
}
