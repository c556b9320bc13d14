import { createRequire } from 'node:module'
import { dirname, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import { isDeepStrictEqual } from 'node:util'
import { allRows, type Composition, isFault, newProblems, type Problem, problemOf } from '@dshkit/core/composition'
import { recoverProfile } from '../plugins/snapshot.ts'
import { say, sayProblems } from '../terminal.ts'
import type { ProfileLauncher } from './launcher.ts'
import { type RowTree, stampOf } from './row-tree.ts'

let lastGeneration = 0
/** The warnings that stand for a refused edit, which the next attempt replaces. */
const refusals = new WeakSet<Problem>()

/** The rows of a tree whose code has to be read again. */
function staleRows(rows: RowTree, folders: string[], generations: Map<string, number>): Set<string> {
  const { cache } = createRequire(import.meta.url)
  const stale = new Set<string>()
  for (const [id, record] of rows.imports) {
    const { url, stamp } = record
    const folder = url && folders.find((one) => fileURLToPath(url).startsWith(one + sep))
    if (!folder && !('error' in record) && (!url || stampOf(url) === stamp)) continue
    stale.add(id)
    if (!url) continue
    generations.set(url, lastGeneration)
    for (const file of Object.keys(cache)) if (file.startsWith((folder ?? dirname(fileURLToPath(url))) + sep)) delete cache[file]
  }
  return stale
}

/** Applies what is on disk to the running process. If that breaks anything, the last good rows go on running. */
export async function reload(launcher: ProfileLauncher, folders: string[]): Promise<void> {
  const { host } = launcher
  // A change in progress may yet be undone, and its end brings another reload.
  if (recoverProfile(launcher.profile)) return
  const before = { composition: launcher.composition, problems: launcher.problems, generations: new Map(host.generations) }
  const standing = before.problems.filter((problem) => !refusals.has(problem))
  const finish = (problems: Problem[]) => {
    launcher.problems = problems
    sayProblems(newProblems(before.problems, problems))
    host.ctx.emit('launcher/change')
  }
  const refuse = (faults: Problem[]) => {
    const refused = faults.map((fault): Problem => {
      return {
        ...fault,
        severity: 'warning',
        details: [...fault.details, 'This change was not applied: the last good rows are still running.'],
      }
    })
    for (const problem of refused) refusals.add(problem)
    finish([...standing, ...refused])
  }

  let next: Composition
  try {
    next = launcher.recompose()
  } catch (error) {
    return refuse([problemOf(error as Error)])
  }
  if (next.problems.some(isFault)) return refuse(next.problems.filter(isFault))

  lastGeneration++
  const failed = launcher
    .status()
    .filter(({ state }) => state === 'failed')
    .map(({ id }) => id)
  const restart = new Set([...staleRows(host.rows, folders, host.generations), ...failed])
  const problems = await launcher.apply(next, restart)
  const faults = newProblems(standing, problems).filter(isFault)
  if (faults.length) {
    host.generations.clear()
    for (const [url, generation] of before.generations) host.generations.set(url, generation)
    await launcher.apply(before.composition, restart)
    return refuse(faults)
  }
  for (const rows of host.nested) {
    const stale = staleRows(rows, folders, host.generations)
    if (stale.size) sayProblems(await host.apply(rows.composition, stale, rows))
  }
  const rowsOf = ({ rows }: Composition) => allRows(rows).map(({ row }) => row)
  if (restart.size || !isDeepStrictEqual(rowsOf(before.composition), rowsOf(next))) say('reloaded the profile')
  finish(problems)
}
