import type { Command, CommandResult } from '../src/views';
import { Observable } from './state/observable';

const TOKEN_KEY = 'isoline-token';
const UNANSWERED_KEY = 'isoline-unanswered';

/** The server or its cluster cannot be reached. The same request may work later. */
export class UnreachableError extends Error {}

export const connection = new Observable<'open' | 'unreachable' | 'unauthorized'>('open');

function fetchWith(token: string, path: string, init?: RequestInit): Promise<Response | undefined> {
  // A header cannot hold other characters, and no token has them.
  const headers = { Authorization: `Bearer ${token.replace(/[^!-~]/g, '')}` };
  return fetch(`api/${path}`, { ...init, headers }).catch(() => undefined);
}

/** Keeps a token unless the server refuses it, so a wrong one never replaces a good one. */
export async function offerToken(token: string): Promise<boolean> {
  if ((await fetchWith(token, 'menu'))?.status === 401) return false;
  localStorage.setItem(TOKEN_KEY, token);
  connection.set('open');
  return true;
}

/** Takes the token out of the address, which can then be shown and shared. */
export function takeTokenFromUrl(): string | null {
  const token = new URLSearchParams(location.search).get('token');
  history.replaceState(history.state, '', location.pathname + location.hash);
  return token;
}

export const runPath = (id: string, part = ''): string => `runs/${encodeURIComponent(id)}${part}`;

async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetchWith(localStorage.getItem(TOKEN_KEY) ?? '', path, init);
  init.signal?.throwIfAborted();
  if (!response || response.status > 501) unreachable();
  connection.set(response.status === 401 ? 'unauthorized' : 'open');
  if (response.ok) return response;
  throw new Error(((await response.json()) as { message: string }).message);
}

function unreachable(): never {
  connection.set('unreachable');
  throw new UnreachableError('The server cannot be reached just now.');
}

/** The whole body of a response, which can break off after its headers. */
export async function requestBlob(path: string, init: RequestInit = {}): Promise<Blob> {
  const blob = await (await request(path, init)).blob().catch(() => undefined);
  init.signal?.throwIfAborted();
  return blob ?? unreachable();
}

export const requestJson = async <Body>(path: string, init?: RequestInit): Promise<Body> =>
  JSON.parse(await (await requestBlob(path, init)).text()) as Body;

export const postJson = <Body>(path: string, body: object): Promise<Body> =>
  requestJson(path, { method: 'POST', body: JSON.stringify(body) });

/** Posts what makes a run. Until that is answered, the same request names the same run, and so makes no second. */
export async function startOnce(path: string, body: string): Promise<CommandResult> {
  const key = `${path} ${body}`;
  const unanswered = JSON.parse(sessionStorage.getItem(UNANSWERED_KEY) ?? '[]') as string[];
  const id = unanswered[0] === key ? unanswered[1] : await requestJson<string>('new-id');
  sessionStorage.setItem(UNANSWERED_KEY, JSON.stringify([key, id]));
  try {
    const result = await requestJson<CommandResult>(`${path}?id=${id}`, { method: 'POST', body });
    sessionStorage.removeItem(UNANSWERED_KEY);
    return result;
  } catch (error) {
    if (error instanceof UnreachableError)
      error.message =
        'No answer came, so the run may have started. Press again: no second one will.';
    else sessionStorage.removeItem(UNANSWERED_KEY);
    throw error;
  }
}

export const sendCommand = (id: string, command: Command): Promise<CommandResult> =>
  command.verb === 'fork'
    ? startOnce(runPath(id), JSON.stringify(command))
    : postJson(runPath(id), command);
