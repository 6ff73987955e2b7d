import type { SelectionStreamServiceDefinition } from '@isoline/contracts';
import type { Strategy } from '@isoline/core';
import { AnswerWriter, type Implementation, inputOf, Storages, unpackDoubles } from '@isoline/grpc';
import { KeptPopulation } from './kept-population';

export function streamHandler(
  find: (name: string) => Strategy & { readonly version: string },
  onWeighed: (strategy: string, members: number, populations: number) => void,
): Implementation<SelectionStreamServiceDefinition> {
  const storages = new Storages();
  return {
    async *weighChanges(requests) {
      const kept = new Map<number, KeptPopulation>();
      for await (const request of requests) {
        const strategy = find(request.strategy);
        const answers = new AnswerWriter();
        for (const [item, sent] of request.populations.entries()) {
          if (answers.isTurnOver) await answers.nextTurn();
          answers.add(() => {
            const number = request.keepAs[item];
            if (number === 0) return strategy.weigh(...inputOf(sent, storages.for(strategy, sent)));
            kept.delete(number);
            return kept.set(number, new KeptPopulation(strategy, sent)).get(number)!.weigh();
          });
        }
        const numbers = unpackDoubles(request.numbers);
        let at = 0;
        request.kept.forEach((number, item) => {
          const genome = request.genomes.subarray(at, (at += request.lengths[item]));
          const [merit, bornAt, stepStart] = [
            numbers[3 * item],
            numbers[3 * item + 1],
            numbers[3 * item + 2],
          ];
          answers.add(() =>
            kept
              .get(number)
              ?.replace(request.places[item], merit, bornAt, genome, stepStart)
              .weigh(),
          );
        });
        const { counts } = answers;
        onWeighed(
          strategy.name,
          counts.reduce((sum, count) => sum + count, 0),
          counts.filter(Boolean).length,
        );
        yield answers.finish(strategy.version);
      }
    },
  };
}
