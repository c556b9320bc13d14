import { join, relative, resolve, sep } from 'node:path'
import type { Agent } from '@dshkit/core/agent'
import type {} from '@dshkit/core/credentials'
import { errorMessage } from '@dshkit/core/errors'
import { dshHomePath, expandPath } from '@dshkit/core/home'
import { isRecord } from '@dshkit/core/json'
import { canonicalPath } from '@dshkit/core/sandbox'
import type { Session } from '@dshkit/core/session'
import type { ToolExecution } from '@dshkit/core/tools'
import type { Context } from 'cordis'
import type { FileChange, WorkspaceChange } from '../changes.ts'
import { countChanges } from './diff.ts'
import { isNewSince, type Snapshot, Snapshots } from './snapshots.ts'
import { Store } from './store.ts'

const MAX_FILES_PER_CALL = 2000
const MAX_MISSED = 50
/** File times come from a coarser clock than ours. */
const CLOCK_SLACK_MS = 20

/** As the file tools read a path. */
export const expandHome = (path: string) => (/^~[/\\]/.test(path) ? expandPath(path) : path)

/** The one file that a call of a file tool names. */
export function fileOf(name: string, args: unknown): string | undefined {
  const key = { write: 'file_path', edit: 'file_path', str_replace_editor: 'path' }[name]
  const path = key && isRecord(args) ? args[key] : undefined
  return typeof path === 'string' ? expandHome(path) : undefined
}

/** The harness's own files and whatever else is hidden from the model. A copy in the store would be readable. */
function privatePaths(ctx: Context, workspaceRoot: string): string[] {
  const hidden = ctx.get('sandboxPolicy')?.rules({ mode: 'read-only', workspaceRoot })?.hidden ?? []
  return [dshHomePath(), ctx.get('credentials')?.path ?? dshHomePath(), ...hidden].map((path) => canonicalPath(path))
}

/** A stretch of one call, between two looks at the workspace. */
interface Watch {
  start(): Promise<void>
  stop(): Promise<void>
}

/** Compares the workspace before and after each call, and logs the difference in the top-level session. */
export class Recorder {
  #ctx: Context
  #maxFiles: number
  #workspaces = new Map<string, Snapshots>()
  #prepared = new WeakSet<Snapshots>()
  #watches = new Map<Watch, Agent>()

  constructor(ctx: Context, maxFiles: number) {
    this.#ctx = ctx
    this.#maxFiles = maxFiles
  }

  async prepare({ session }: Agent): Promise<void> {
    const workspace = session.header.cwd && this.#workspace(session.header.cwd)
    if (!workspace || this.#prepared.has(workspace)) return
    this.#prepared.add(workspace)
    await workspace.scan()
  }

  /** Runs a call. A failure to record is reported, and never fails the call. */
  async record<T>(exec: ToolExecution, agent: Agent, run: () => Promise<T>): Promise<T> {
    const watch = this.#watch(exec, agent)
    if (!watch) return run()
    if (!this.#watches.size) for (const workspace of this.#workspaces.values()) workspace.trim()
    this.#watches.set(watch, agent)
    try {
      await watch.start()
      return await run()
    } finally {
      await watch.stop()
      this.#watches.delete(watch)
    }
  }

  /** Looks away while an agent waits for the user, who may well edit a file meanwhile. */
  async pause<T>(agent: Agent, wait: () => Promise<T>): Promise<T> {
    const watches = [...this.#watches].filter(([, owner]) => owner === agent).map(([watch]) => watch)
    for (const watch of watches) await watch.stop()
    try {
      return await wait()
    } finally {
      for (const watch of watches) await watch.start()
    }
  }

  #watch({ name, arguments: args, callId }: ToolExecution, { session }: Agent): Watch | undefined {
    const cwd = session.header.cwd as string
    const workspace = this.#workspace(cwd)
    const named = fileOf(name, args)
    const file = named && canonicalPath(resolve(cwd, named))
    if (file && !workspace.covers(file)) return undefined
    const only = file && [relative(workspace.root, file).replaceAll(sep, '/')]
    const top = this.#topOf(session)
    const log = (change: Pick<WorkspaceChange, 'files' | 'missed' | 'unwatched'>) =>
      top.append('workspace/changed', {
        turn: top.last('turn/start')?.data.turn ?? 0,
        callId: top === session ? callId : undefined,
        store: top.id,
        ...change,
      })
    const warn = (error: unknown) =>
      void this.#ctx.logger.warn('the changes made by %s were not recorded: %s', name, errorMessage(error))
    let before: Snapshot | undefined
    let since = 0

    const start = async () => {
      since = Date.now() - CLOCK_SLACK_MS
      before = await (only ? workspace.take(only) : workspace.scan())
      const last = top.last('workspace/changed')?.data
      if (!before && !(last?.unwatched && last.turn === top.openTurn)) log({ files: [], unwatched: true })
    }
    const stop = async () => {
      const earlier = before
      before = undefined
      if (!earlier) return
      // A file that has merely become ignored is still there.
      const after = await (only ? workspace.take(only) : workspace.scan(earlier.keys()))
      if (!after) return void log({ files: [], unwatched: true })
      if (!only) markUncovered(workspace.root, earlier, after, since)
      const { files, missed } = await compare(workspace, new Store(top.id), earlier, after)
      if (files.length || missed.length)
        log({
          files: only ? files : files.map((file) => ({ ...file, inferred: true })),
          missed: missed.length ? missed.slice(0, MAX_MISSED) : undefined,
        })
    }
    return { start: () => start().catch(warn), stop: () => stop().catch(warn) }
  }

  #topOf(session: Session): Session {
    const { origin, parentSession } = session.header
    const parent = origin === 'subagent' && parentSession ? this.#ctx.sessions.get(parentSession) : undefined
    return parent ? this.#topOf(parent) : session
  }

  #workspace(cwd: string): Snapshots {
    const root = canonicalPath(cwd)
    const workspace = this.#workspaces.get(root) ?? new Snapshots(root, privatePaths(this.#ctx, root), this.#maxFiles)
    this.#workspaces.set(root, workspace)
    return workspace
  }
}

/** A file that has merely stopped being ignored is the user's, which a revert must not delete as the call's creation. */
function markUncovered(root: string, before: Snapshot, after: Snapshot, since: number): void {
  const gone = new Set([...before].flatMap(([path, { hash }]) => (after.has(path) ? [] : [hash])))
  for (const [path, entry] of after) {
    const absolute = join(root, path)
    if (before.has(path) || isNewSince(absolute, since, gone.has(entry.hash))) continue
    // If the call did touch it, there is no earlier version to go back to.
    before.set(path, isNewSince(absolute, since, true) ? {} : entry)
  }
}

/** What differs between two snapshots, with both versions of each file put in `kept`. */
async function compare({ pack }: Snapshots, kept: Store, before: Snapshot, after: Snapshot) {
  const files: FileChange[] = []
  const missed: string[] = []
  for (const path of new Set([...before.keys(), ...after.keys()])) {
    const [old, next] = [before.get(path), after.get(path)]
    if (old && next && old.hash === next.hash && (old.hash || old.stamp === next.stamp)) continue
    const wanted = files.length < MAX_FILES_PER_CALL
    const [was, is] = [old, next].map((entry) => (wanted && entry?.hash ? pack.get(entry.hash) : undefined))
    // A file that grew past the limit is left out too: nothing could tell a later edit of it from the call's own.
    if ((old && !was) || (next && !is)) missed.push(path)
    else
      files.push({
        path,
        before: was && (await kept.put(was)),
        after: is && (await kept.put(is)),
        mode: old?.mode,
        ...countChanges(was, is),
      })
  }
  return { files: files.sort((a, b) => (a.path < b.path ? -1 : 1)), missed }
}
