import { Client, credentials, Metadata, type ServiceError } from '@grpc/grpc-js';
import { UnavailableError } from '@isoline/core';
import { ClientError } from 'nice-grpc';
import type { Connection } from './connection';
import { fromStatus } from './errors';

/** A stream takes requests for so long. Its end frees what the service has kept for it. */
const OPEN_MS = 30_000;
/** The service ends the stream of a caller that has vanished. */
const DEADLINE_MS = 3_600_000;

/** A method with a stream each way, as ts-proto defines it. */
interface StreamMethod<Request, Response> {
  readonly name: string;
  readonly requestType: { encode(request: Request): { finish(): Uint8Array } };
  readonly responseType: { decode(bytes: Uint8Array): Response };
}

interface Waiting<Response> {
  readonly resolve: (response?: Response) => void;
  readonly reject: (error: unknown) => void;
}

/** One stream, on which each request has one response. A round trip costs a fifth of a call's. */
export class Exchange<Request, Response> {
  /** Whether it takes requests. */
  isOpen = true;
  /** As by a replica of a release without this method. It is not asked again until the stream's time is up. */
  private isRefused = false;
  private readonly stream;
  private readonly waiting: Waiting<Response>[] = [];

  constructor(
    connection: Connection,
    service: { readonly fullName: string },
    { name, requestType, responseType }: StreamMethod<Request, Response>,
    peer: string,
  ) {
    const path = `/${service.fullName}/${name}`;
    const metadata = new Metadata();
    for (const [key, [value]] of connection.metadata()) metadata.set(key, value as string);
    const client = new Client('', credentials.createInsecure(), {
      channelOverride: connection.channel,
    });
    this.stream = client.makeBidiStreamRequest(
      path,
      (request: Request) => asBuffer(requestType.encode(request).finish()),
      (bytes) => responseType.decode(bytes),
      metadata,
      { deadline: Date.now() + DEADLINE_MS },
    );
    const cancel = (): void => this.stream.cancel();
    connection.signal.addEventListener('abort', cancel);
    setTimeout(() => this.end(), OPEN_MS).unref();
    this.stream
      .on('data', (response: Response) => this.waiting.shift()?.resolve(response))
      .on('status', () => connection.signal.removeEventListener('abort', cancel))
      .on('error', ({ code, details }: ServiceError) =>
        this.fail(fromStatus(new ClientError(path, code, details), undefined, peer)),
      );
  }

  /** Gives nothing where the replica is there and has refused the stream. A plain call then finds out why. */
  send(request: Request): Promise<Response | undefined> {
    if (this.isRefused) return Promise.resolve(undefined);
    this.stream.write(request);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** The requests under way are still answered. */
  end(): void {
    this.isOpen = false;
    this.stream.end();
  }

  private fail(error: unknown): void {
    if (error instanceof UnavailableError) this.isOpen = false;
    else this.isRefused = true;
    for (const { resolve, reject } of this.waiting.splice(0)) {
      if (this.isRefused) resolve();
      else reject(error);
    }
  }
}

const asBuffer = ({ buffer, byteOffset, length }: Uint8Array): Buffer =>
  Buffer.from(buffer, byteOffset, length);
