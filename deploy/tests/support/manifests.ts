import { put, scratch } from '@isoline/testing';
import { parseAllDocuments } from 'yaml';
import { Program } from './programs';

export const CHART = 'deploy/chart';
export const NAMESPACE = 'lab';
const IMAGE = 'example.org/isoline:1';
export const SERVICES = ['gateway', 'runner', 'landscape', 'evaluation', 'selection', 'telemetry'];

// As much of Kubernetes' objects as the tests read.

export type Labels = Record<string, string>;

export interface Probe {
  grpc?: { port: number };
  tcpSocket?: { port: number };
  httpGet?: { port: number; path: string };
}

export interface Container {
  image: string;
  command?: string[];
  args?: string[];
  env: {
    name: string;
    value?: string;
    valueFrom?: { secretKeyRef: { name: string; key: string } };
  }[];
  ports?: { name: string; containerPort: number }[];
  volumeMounts: { name: string; mountPath: string; readOnly?: boolean }[];
  securityContext: { readOnlyRootFilesystem?: boolean };
  startupProbe?: Probe;
  readinessProbe?: Probe;
  livenessProbe?: Probe;
}

export interface Volume {
  name: string;
  configMap?: { name: string };
  secret?: { secretName: string; items?: { key: string }[] };
}

export interface Rule {
  from?: { podSelector?: { matchLabels?: Labels } }[];
  to?: Rule['from'];
  ports: { port: number }[];
}

interface Specs {
  Deployment: {
    replicas?: number;
    template: {
      metadata: { labels: Labels; annotations?: Labels };
      spec: {
        containers: [Container];
        volumes: Volume[];
        securityContext: { runAsUser: number; runAsGroup: number };
      };
    };
  };
  StatefulSet: Specs['Deployment'];
  Job: Specs['Deployment'];
  Service: { clusterIP?: string; selector: Labels; ports: { port: number; targetPort: string }[] };
  NetworkPolicy: {
    podSelector: { matchLabels: Labels };
    policyTypes: string[];
    ingress: Rule[] | null;
    egress: Rule[];
  };
  PodDisruptionBudget: { selector: { matchLabels: Labels } };
  HorizontalPodAutoscaler: { scaleTargetRef: { name: string } };
  Pod: unknown;
  Secret: undefined;
  ConfigMap: undefined;
}

export interface Manifest<Kind extends keyof Specs = keyof Specs> {
  kind: Kind;
  metadata: { name: string; labels?: Labels; uid?: string; generation?: number };
  spec: Specs[Kind];
  data?: Record<string, string>;
}

export type Workload = Manifest<'Deployment' | 'StatefulSet' | 'Job'>;

export const ofKind = <Kind extends keyof Specs>(
  manifests: readonly Manifest[],
  ...kinds: Kind[]
) => manifests.filter(({ kind }) => kinds.includes(kind as Kind)) as Manifest<Kind>[];

export const workloadsIn = (manifests: readonly Manifest[]): Workload[] =>
  ofKind(manifests, 'Deployment', 'StatefulSet', 'Job');

/** Without the release's prefix. */
export const nameOf = ({ metadata }: Manifest): string => metadata.name.replace(/^isoline-/, '');

export function named<Found extends Manifest>(manifests: readonly Found[], name: string): Found {
  const found = manifests.find((manifest) => nameOf(manifest) === name);
  if (!found) throw new Error(`There is no ${name} among ${manifests.map(nameOf).join(', ')}.`);
  return found;
}

export const containerOf = ({ spec }: Workload): Container => spec.template.spec.containers[0];

export const selects = (selector: Labels, { spec }: Workload): boolean =>
  Object.entries(selector).every(([key, value]) => spec.template.metadata.labels[key] === value);

export const secret = (name: string, data: Record<string, string>): Manifest<'Secret'> => ({
  kind: 'Secret',
  metadata: { name },
  spec: undefined,
  data: Object.fromEntries(Object.entries(data).map(([key, text]) => [key, btoa(text)])),
});

export const valuesFile = (values: object): string =>
  put(scratch(), 'values.json', { image: IMAGE, ...values });

export const template = (values: object, release = 'isoline'): Promise<string> =>
  new Program(
    ['helm', 'template', release, CHART, '--namespace', NAMESPACE, '--values', valuesFile(values)],
    { HOME: scratch() },
  ).result();

export const render = async (values: object, release?: string): Promise<Manifest[]> =>
  parseAllDocuments(await template(values, release)).flatMap(
    (document) => (document.toJS() as Manifest | null) ?? [],
  );
