import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { errorCode, UserError } from '@dshkit/core/errors'
import { namesIn } from './paths.ts'

const held = new Set<string>()

/** What tells a running process from an earlier one with its pid: on Linux, its start time. A dead process has none. */
function markOf(pid: number): string | undefined {
  try {
    if (process.platform !== 'linux') return process.kill(pid, 0) && '0'
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1')
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
    return fields[0] === 'Z' ? undefined : fields[19]
  } catch (error) {
    return errorCode(error) === 'EPERM' ? '0' : undefined
  }
}

/** The pid of a live process that claims `dir`, other than by the file `own`. Dead claims are cleared on the way. */
function rivalIn(dir: string, own: string): string | undefined {
  for (const name of namesIn(dir)) {
    const [, pid, mark] = /^writer\.(\d+)\.(\d+)$/.exec(name) ?? []
    if (!pid || name === own) continue
    if (markOf(Number(pid)) === mark) return pid
    rmSync(join(dir, name), { force: true })
  }
  return undefined
}

/**
 * Makes this process the one writer of the session in `dir`, until the result is called. Each contender leaves a file of its
 * own and then looks for others, so two can never both win, and a killed writer blocks nobody.
 */
export async function lockSession(dir: string, id: string): Promise<() => void> {
  if (held.has(dir)) throw new UserError(`session ${id} is open in this process\n  Close it first.`)
  const own = `writer.${process.pid}.${markOf(process.pid) ?? 0}`
  const withdraw = () => rmSync(join(dir, own), { force: true })
  held.add(dir)
  try {
    for (let attempt = 1; ; attempt++) {
      writeFileSync(join(dir, own), '', { mode: 0o600 })
      const rival = rivalIn(dir, own)
      if (!rival) return () => void (held.delete(dir) && withdraw())
      withdraw()
      if (attempt === 5)
        throw new UserError(
          `session ${id} is in use by another dsh (process ${rival})\n  Continue it there, or close that first.`,
        )
      // Two that arrive together both withdraw.
      await setTimeout(Math.random() * 40)
    }
  } catch (error) {
    held.delete(dir)
    throw error
  }
}
