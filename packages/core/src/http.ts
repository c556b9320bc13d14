import type { Agent, IncomingMessage } from 'node:http'
import type { LookupFunction } from 'node:net'
import { CodedError, errorChain, errorCode } from './errors.ts'

export interface HttpOptions {
  method?: string
  headers?: Record<string, string>
  body?: string | Uint8Array
  signal?: AbortSignal | undefined
  /** Resolves the host of a direct connection, which is then never shared with another request. */
  lookup?: LookupFunction
}

/** A request that got no response. `code` is that of the cause, such as `ECONNREFUSED`. */
export class HttpError extends CodedError {}

/** Long enough to outlast most tool calls, so that the next step needs no new handshake. */
const POOL = { keepAlive: true, timeout: 60_000 }
const agents = new Map<string, Agent>()

/** A URL fit for a message: a user name, a password or a query may hold a secret. */
export function displayUrl(url: URL): string {
  return `${url.protocol}//${url.host}${url.pathname === '/' ? '' : url.pathname}`
}

/** Sends one request, and resolves when the headers arrive. Redirects are left to the caller. */
export async function httpRequest(url: URL, options: HttpOptions = {}): Promise<IncomingMessage> {
  const { body, ...rest } = options
  const client = url.protocol === 'https:' ? await import('node:https') : await import('node:http')
  if (!agents.has(url.protocol)) agents.set(url.protocol, new client.Agent(POOL))
  const agent = options.lookup ? false : agents.get(url.protocol)
  const send = () =>
    new Promise<IncomingMessage>((resolve, reject) => {
      let answered = false
      const request = client.request(url, { ...rest, agent }, (response) => {
        answered = true
        resolve(response)
      })
      request.on('error', (error) => {
        // The server may close an idle connection just as it is taken from the pool.
        if (!answered && request.reusedSocket && errorCode(error) === 'ECONNRESET') resolve(send())
        else reject(error)
      })
      request.end(body)
    })
  try {
    return await send()
  } catch (cause) {
    options.signal?.throwIfAborted()
    throw new HttpError(`cannot reach ${url.origin}: ${errorChain(cause)}`, errorCode(cause) ?? 'UNKNOWN', { cause })
  }
}

/** The first `maxBytes` of a body. The rest is not downloaded. */
export async function readBody(
  body: AsyncIterable<Uint8Array>,
  maxBytes: number,
): Promise<{ bytes: Buffer; truncated: boolean }> {
  const parts: Uint8Array[] = []
  let size = 0
  for await (const part of body) {
    parts.push(part)
    size += part.length
    if (size > maxBytes) break
  }
  return { bytes: Buffer.concat(parts, Math.min(size, maxBytes)), truncated: size > maxBytes }
}
