import type { Moment } from '@isoline/lab';
import type { Command } from 'commander';
import { showSweep } from '../follow';
import { atOption, generationOption } from '../options';
import { act, printLine } from '../session';
import { describeEvent } from '../view/events';
import { describeReplay, describeVerdict } from '../view/replay';
import { describeStory } from '../view/run';

export function addInspectCommands(program: Command): void {
  act(
    program
      .command('show')
      .description("show a run's result, settings and fitness, or a sweep's table")
      .argument('<run>'),
    ['isoline show last', 'isoline show last --json | jq .spec > again.json'],
    async (session, run) => {
      const { lab, print } = session;
      const summary = await lab.summary(run);
      if (summary.runs) return showSweep(session, summary);
      const story = await lab.story(summary.id);
      const { spec, settings, changes, firings, forkedAt, helix, warnings, causes } = story;
      const told = { spec, settings, changes, firings, forkedAt, helix, warnings, causes };
      await print({ ...summary, ...told, steering: story.steering }, () =>
        describeStory(summary, story),
      );
    },
  );

  act(
    program
      .command('watch')
      .description("print a run's events, one a line, from the start until it stops")
      .argument('<run>'),
    ['isoline watch last', 'isoline watch last --json | jq \'select(.type == "improved")\''],
    async ({ lab, options }, run) => {
      for await (const event of lab.watch(run)) {
        const line = options.json ? JSON.stringify(event) : describeEvent(event);
        if (line) await printLine(line);
      }
    },
  );

  act<Moment>(
    program
      .command('replay')
      .description('show the population as it was at any moment')
      .argument('<run>')
      .addOption(atOption(1))
      .addOption(generationOption()),
    ['isoline replay last --at 1234', 'isoline replay last --generation 5 --json'],
    async ({ lab, options: { at, generation, json } }, run) => {
      const replay = await lab.replay(run, { at, generation });
      for (const part of json ? [JSON.stringify(replay)] : describeReplay(replay))
        await printLine(part);
    },
  );

  act(
    program
      .command('verify')
      .description('check every byte of a history, and make its births again from the seed')
      .argument('<run>'),
    ['isoline verify last'],
    async ({ lab, print }, run) => {
      const verdict = await lab.verify(run);
      await print(verdict, describeVerdict);
      if (!verdict.ok) process.exitCode = 1;
    },
  );
}
