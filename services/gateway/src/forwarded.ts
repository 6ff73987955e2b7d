import { LabServiceDefinition, type TelemetryServiceDefinition } from '@isoline/contracts';
import type { Client, Implementation } from '@isoline/grpc';
import type { CallContext } from 'nice-grpc';

type Streaming<Request> = (request: Request, context: CallContext) => AsyncIterable<unknown>;

/** The handler of a unary method, from one that streams its one response. */
export const unary =
  <Request>(stream: Streaming<Request>) =>
  async (request: Request, context: CallContext): Promise<unknown> => {
    let response: unknown;
    for await (response of stream(request, context));
    return response;
  };

/** A handler for each of the lab's calls, which has the telemetry service answer it. */
export function forwarded(
  telemetry: Client<TelemetryServiceDefinition>,
): Implementation<LabServiceDefinition> {
  const handlers = Object.entries(LabServiceDefinition.methods).map(([key, method]) => {
    async function* stream(request: never, { signal }: CallContext): AsyncGenerator<unknown> {
      const query = { method: method.name, request: method.requestType.encode(request).finish() };
      for await (const { response } of telemetry.query(query, { signal }))
        yield method.responseType.decode(response);
    }
    return [key, method.responseStream ? stream : unary(stream)];
  });
  return Object.fromEntries(handlers) as Implementation<LabServiceDefinition>;
}
