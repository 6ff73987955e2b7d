import {
  type SpanOptions,
  errorTypeOf,
  observer,
  type Span,
  type Trace,
  TRACE_HEADER,
} from '@isoline/observability';
import {
  type CallContext,
  type ClientMiddleware,
  Metadata,
  type ServerMiddleware,
} from 'nice-grpc';

// A call has a span only if its caller asks for one, since most are too many to trace.

export interface CallTelemetry {
  readonly cause?: SpanOptions;
  /** The strategy or the evaluator that is called, for the metrics. */
  readonly part?: string;
}

/** Where the call that is being answered stands in a trace. */
export const traceOf = ({ metadata }: CallContext): Trace | undefined => metadata.get(TRACE_HEADER);

export const instrumentCalls: ClientMiddleware<CallTelemetry> = (
  call,
  { cause, part = '', ...options },
) => {
  const { countCall } = observer;
  const span = cause && spanOf(call.method.path, { ...cause, kind: 'CLIENT' });
  if (span) options.metadata = Metadata(options.metadata).set(TRACE_HEADER, span.trace);
  const answer = call.next(call.request, options);
  // A stream lasts as long as its reader likes, which is no latency.
  if (!span && (!countCall || call.responseStream)) return answer;
  const start = performance.now();
  return withEnd(answer, (failure) => {
    span?.end(failure);
    countCall?.(nameOf(call.method.path), part, (performance.now() - start) / 1000, failure);
  });
};

export const instrumentHandlers: ServerMiddleware = (call, context) => {
  const parent = traceOf(context);
  const span = parent && spanOf(call.method.path, { parent, kind: 'SERVER' });
  if (!span) return call.next(call.request, context);
  context.metadata.set(TRACE_HEADER, span.trace);
  return withEnd(call.next(call.request, context), (failure) => span.end(failure));
};

/** Such as `SelectionService/Weigh`. */
const nameOf = (path: string): string => path.slice(path.lastIndexOf('.') + 1);

const spanOf = (path: string, cause: SpanOptions): Span | undefined =>
  observer.tracing?.start(nameOf(path), {
    ...cause,
    attributes: { ...cause.attributes, 'rpc.system.name': 'grpc', 'rpc.method': path.slice(1) },
  });

async function* withEnd<Item, Result>(
  answer: AsyncGenerator<Item, Result | void, undefined>,
  end: (failure: string | undefined) => void,
): AsyncGenerator<Item, Result | void, undefined> {
  let failure: string | undefined;
  try {
    return yield* answer;
  } catch (error) {
    failure = errorTypeOf(error);
    throw error;
  } finally {
    end(failure);
  }
}
