import { readFileSync } from 'node:fs';
import { has, put, scratch } from '@isoline/testing';
import { parse } from 'yaml';
import { ALERTS } from './support/monitors';
import { Program } from './support/programs';

const suite = has('the alert rules', 'promtool') ? describe : describe.skip;

const CALLS = 'isoline_call_duration_seconds_count';
const FAILED = 'isoline_runs_ended_total{status="failed"}';

/** A value a minute, in promtool's notation. The cluster is busy, and has a backlog. */
const HEALTHY = {
  'up{job="isoline"}': '1x20',
  isoline_queue_depth: '500x20',
  isoline_runs_working: '256x20',
  isoline_runs_waiting: '0x20',
  isoline_consumer_lag: '40x20',
  [FAILED]: '3x20',
  [`${CALLS}{part="rank", outcome="ok"}`]: '0+1000x20',
  [`${CALLS}{part="rank", outcome="UnavailableError"}`]: '0+10x20',
};

const TROUBLES = {
  IsolineProcessDown: { 'up{job="isoline"}': '0x20' },
  IsolineQueueUnseen: { isoline_queue_depth: '500 stale' },
  IsolineQueueStuck: { isoline_runs_working: '256 stale' },
  IsolineRunsWaiting: { isoline_runs_waiting: '2x20' },
  IsolineCallsFailing: { [`${CALLS}{part="rank", outcome="UnavailableError"}`]: '0+100x20' },
  IsolineRunsFailing: { [FAILED]: '3x12 4x7' },
  IsolineTelemetryBehind: { isoline_consumer_lag: '0+5000x20' },
};

function expectFiring(series: Record<string, string>, alerts: string[]): Promise<void> {
  const firing = {
    expr: 'count by (alertname) (ALERTS{alertstate="firing"})',
    eval_time: '15m',
    exp_samples: alerts.map((name) => ({ labels: `{alertname="${name}"}`, value: 1 })),
  };
  const input_series = Object.entries(series).map(([series, values]) => ({ series, values }));
  const file = put(scratch(), 'test.yaml', {
    rule_files: [ALERTS],
    tests: [{ interval: '1m', input_series, promql_expr_test: [firing] }],
  });
  const result = new Program(['promtool', 'test', 'rules', file]).result();
  return expect(result).resolves.toContain('SUCCESS');
}

suite('the alert rules', () => {
  test('pass promtool, and each is tested here', async () => {
    const names = Object.keys(TROUBLES);
    expect(await new Program(['promtool', 'check', 'rules', ALERTS]).result()).toContain(
      `SUCCESS: ${names.length} rules found`,
    );
    const { rules } = parse(readFileSync(ALERTS, 'utf8')).groups[0];
    expect(rules.map(({ alert }: { alert: string }) => alert)).toEqual(names);
  });

  test('are quiet on a healthy cluster', () => expectFiring(HEALTHY, []));

  test.each(Object.entries(TROUBLES))('raise %s for its trouble, and no other', (name, trouble) =>
    expectFiring({ ...HEALTHY, ...trouble }, [name]),
  );

  const up = (service: string, instance: string, more = ''): string =>
    `up{job="isoline", service="${service}", instance="${instance}"${more}}`;
  const [STAYS, GOES, COMES] = ['1x20', '1x5 stale', '_x7 1x13'];

  test.each([
    ['every target', { 'up{job="isoline"}': GOES }],
    ['the only replica of a service', { [up('runner', 'a')]: GOES }],
    ['one of two replicas', { [up('runner', 'a')]: GOES, [up('runner', 'b')]: STAYS }],
    [
      'a replica, as another service grows',
      { [up('runner', 'a')]: GOES, [up('gateway', 'b')]: COMES },
    ],
  ])('raise IsolineProcessDown when DNS loses %s', (_, series) =>
    expectFiring({ ...HEALTHY, ...series }, ['IsolineProcessDown']),
  );

  test.each([
    ['comes back at another address', { [up('runner', 'a')]: GOES, [up('runner', 'b')]: COMES }],
    ['is a pod that Kubernetes takes away', { [up('runner', 'a', ', pod="a"')]: GOES }],
  ])('are quiet about a replica that %s', (_, series) =>
    expectFiring({ ...HEALTHY, ...series }, []),
  );
});
