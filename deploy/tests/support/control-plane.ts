import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { put, scratch } from '@isoline/testing';
import { type Manifest, NAMESPACE } from './manifests';
import { freePort, LOOPBACK, Program } from './programs';

const KUBECTL = 'kubectl-1.34';
export const CONTROL_PLANE = ['etcd', 'kube-apiserver', 'kube-controller-manager', KUBECTL, 'helm'];

const CONTROLLERS =
  'deployment,replicaset,statefulset,job,horizontalpodautoscaling,serviceaccount,garbagecollector';

const flags = (options: Record<string, string | number>): string[] =>
  Object.entries(options).map(([name, value]) => `--${name}=${value}`);

/** A real API server with its controllers. It has no node, so pods are made and stay pending. */
export class ControlPlane {
  private readonly folder = scratch();
  private readonly env = { HOME: this.folder, KUBECONFIG: join(this.folder, 'kubeconfig') };
  private readonly programs: Program[] = [];

  async start(): Promise<void> {
    const { folder } = this;
    const [etcd, peer] = [await freePort(), await freePort()].map(
      (port) => `http://${LOOPBACK}:${port}`,
    );
    const port = await freePort();
    const token = randomUUID();
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const key = put(folder, 'accounts.key', privateKey.export({ type: 'pkcs1', format: 'pem' }));
    const server = `https://${LOOPBACK}:${port}`;
    put(folder, 'kubeconfig', {
      'current-context': 'test',
      contexts: [
        { name: 'test', context: { cluster: 'test', user: 'test', namespace: NAMESPACE } },
      ],
      clusters: [{ name: 'test', cluster: { server, 'certificate-authority': 'apiserver.crt' } }],
      users: [{ name: 'test', user: { token } }],
    });

    this.launch('etcd', {
      'data-dir': join(folder, 'etcd'),
      'listen-client-urls': etcd,
      'advertise-client-urls': etcd,
      'listen-peer-urls': peer,
    });
    await this.launch('kube-apiserver', {
      'etcd-servers': etcd,
      'bind-address': LOOPBACK,
      'advertise-address': LOOPBACK,
      'secure-port': port,
      'cert-dir': folder,
      'endpoint-reconciler-type': 'none',
      'service-cluster-ip-range': '10.0.0.0/24',
      'token-auth-file': put(folder, 'tokens.csv', `${token},test,test,system:masters`),
      'service-account-issuer': server,
      'service-account-key-file': key,
      'service-account-signing-key-file': key,
    }).passes(() => setTimeout(500).then(() => this.kubectl(['get', '--raw=/readyz']).result()));
    this.launch('kube-controller-manager', {
      kubeconfig: this.env.KUBECONFIG,
      controllers: CONTROLLERS,
      'secure-port': 0,
      'leader-elect': 'false',
      'horizontal-pod-autoscaler-sync-period': '1s',
    });
  }

  async stop(): Promise<void> {
    await Promise.all(this.programs.map((program) => program.stop('SIGKILL')));
  }

  kubectl(words: readonly string[], input?: string): Program {
    return new Program([KUBECTL, ...words], this.env, input);
  }

  helm(...words: string[]): Promise<string> {
    return new Program(['helm', ...words], this.env).result();
  }

  async list<Kind extends Manifest['kind']>(...kinds: Kind[]): Promise<Manifest<Kind>[]> {
    const text = await this.kubectl(['get', kinds.join(), '--output=json']).result();
    return (JSON.parse(text) as { items: Manifest<Kind>[] }).items;
  }

  private launch(name: string, options: Record<string, string | number>): Program {
    const program = new Program([name, ...flags(options)]);
    this.programs.push(program);
    return program;
  }
}
