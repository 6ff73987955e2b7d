import {
  EvaluationServiceDefinition,
  EvaluationStreamServiceDefinition,
  LandscapeServiceDefinition,
} from '@isoline/contracts';
import { connect, listen } from '@isoline/grpc';
import { Bus, builtInDestination, runService } from '@isoline/service-host';
import { callHandler, streamHandler } from './handlers';
import { Landscapes } from './landscapes';

await runService('evaluation', async (context) => {
  const { settings, closeOnStop } = context;
  const bus = new Bus(context);
  const destination = builtInDestination(settings.LANDSCAPE_ADDRESS, settings);
  const client = connect(LandscapeServiceDefinition, 'The landscape service', destination);
  const landscapes = new Landscapes(closeOnStop(client));
  const count = (kind: string, genomes: number): void =>
    bus.count('evaluation.evaluated', kind, genomes);
  closeOnStop(
    await listen(
      context.listening,
      [EvaluationServiceDefinition, callHandler(landscapes, count)],
      [EvaluationStreamServiceDefinition, streamHandler(landscapes, count)],
    ),
  );
});
