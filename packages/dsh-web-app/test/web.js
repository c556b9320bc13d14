import { setUpDsh } from '@dshkit/testkit'
import { expect } from 'vitest'

/** Waits for a condition, with room for a loaded machine. */
export const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 25 })

/** Starts `dsh web` in a set-up from `setUpDsh`, and waits for its address. */
export async function serve(dsh, args = ['--port', '0']) {
  const running = dsh.start(['web', '--no-open', ...args])
  await eventually(() => running.output.stdout + running.output.stderr).toMatch(/dsh web: \S+\n/)
  const link = new URL(/dsh web: (\S+)/.exec(running.output.stdout)[1])
  const token = link.searchParams.get('token')
  /** Calls the API as a script would. */
  const call = async (method, input = {}) => {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
    const response = await fetch(`${link.origin}/api/${method}`, { method: 'POST', headers, body: JSON.stringify(input) })
    const body = await response.json()
    if (!response.ok) throw Object.assign(new Error(body.message), body)
    return body
  }
  return { ...dsh, ...running, link: link.href, origin: link.origin, port: link.port, token, call }
}

export const startWeb = async (options) => serve(await setUpDsh(options))
