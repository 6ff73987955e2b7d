import { bytesOf, clearScratch, isoline, node, run } from './command';
import { against, median, medianOf, milliseconds, printTable } from './report';
import { specOf } from './workloads';

const SHARES = [0.003, 0.13, 0.29, 0.47, 0.61, 0.83, 0.99];

export function history(): void {
  clearScratch();
  const [short, middle, long] = [200_000, 2_000_000, 20_000_000].map((births) => ({
    births,
    ...run(specOf('W1', 1, births)),
  }));
  const replays = ({ id, births }: typeof short): number[] =>
    SHARES.map((share) =>
      medianOf(3, () => isoline('replay', id, '--at', String(Math.round(share * births))).seconds),
    );
  const [usualShort, worstLong] = [median(replays(short)), Math.max(...replays(long))];

  const empty = medianOf(11, () => node('--eval', '').seconds);
  const paper = medianOf(
    11,
    () => isoline('run', 'examples/extrema.yaml', '--set', 'stop.target=null').seconds,
  );
  printTable(
    'History, memory and start-up',
    ['', 'Measured', 'Figure', 'Goal'],
    [
      [
        'History a birth, W1',
        `${(bytesOf(middle.id) / 1e6).toFixed(1)} MB for 2 million`,
        ...against(bytesOf(middle.id) / middle.births, 'at most', 20, ' bytes'),
      ],
      [
        'Peak memory, 20 million ÷ 2 million births',
        `${Math.round(long.peakMegabytes)} MB, ${Math.round(middle.peakMegabytes)} MB`,
        ...against(long.peakMegabytes / middle.peakMegabytes, 'at most', 1.25),
      ],
      [
        '`replay --at`: worst of 7 places in 20 million ÷ median in 200,000',
        `${milliseconds(worstLong)}, ${milliseconds(usualShort)}`,
        ...against(worstLong / usualShort, 'at most', 2),
      ],
      [
        "20,000 evaluations of the paper's spec, whole process ÷ empty Node",
        `${milliseconds(paper)}, ${milliseconds(empty)}`,
        ...against(paper / empty, 'at most', 5),
      ],
    ],
  );
}
