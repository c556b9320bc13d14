import { lstatSync } from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { isWithin } from '@dshkit/core/sandbox'
import { listFiles } from './list-files.ts'
import { MAX_FILE_BYTES, readPlain, Store } from './store.ts'

const MAX_TOTAL_BYTES = 512 * 1024 * 1024
const BATCH = 16
/** A file written again within one tick of a coarse clock would keep its stamp. */
const SETTLE_MS = 2000

/** A file as it was: `hash` is missing where there was something that cannot be recorded. */
export interface Entry {
  hash?: string
  mode?: number
  stamp?: string
  /** Whether the same stamp later on means the same content. */
  settled?: boolean
}

export type Snapshot = Map<string, Entry>

/** Copies of one workspace's files, kept outside it. A file is read again only when its metadata changes. */
export class Snapshots {
  readonly root: string
  readonly store: Store
  #excluded: string[]
  #maxFiles: number
  #latest: Snapshot = new Map()
  #scans: Promise<unknown> | undefined
  #tooLarge = false

  constructor(root: string, excluded: string[], maxFiles: number) {
    this.root = root
    this.store = new Store('workspaces', root)
    this.#excluded = excluded
    this.#maxFiles = maxFiles
  }

  /** Whether a path may be recorded. The harness's own files hold keys. */
  covers(absolute: string): boolean {
    return isWithin(this.root, absolute) && !this.#excluded.some((path) => isWithin(path, absolute))
  }

  /** The given files, by their paths in the workspace. */
  async take(paths: string[], maxBytes = Number.POSITIVE_INFINITY): Promise<Snapshot | undefined> {
    const snapshot: Snapshot = new Map()
    const stale: [path: string, marks: Entry][] = []
    let bytes = 0
    for (const [index, path] of paths.entries()) {
      if (index % 2000 === 1999) await setImmediate()
      const stats = lstatOrNothing(join(this.root, path))
      if (!stats) continue
      if (stats.size <= MAX_FILE_BYTES) bytes += stats.size
      const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`
      const known = this.#latest.get(path)
      if (known?.settled && known.stamp === stamp) snapshot.set(path, known)
      else stale.push([path, { stamp, settled: Date.now() - stats.ctimeMs > SETTLE_MS }])
    }
    if (bytes > maxBytes) return undefined
    const copyRest = async () => {
      for (let next = stale.pop(); next; next = stale.pop()) {
        const [path, marks] = next
        const file = await readPlain(join(this.root, path))
        if (file)
          snapshot.set(path, file === 'other' ? marks : { hash: await this.store.put(file.content), mode: file.mode, ...marks })
      }
    }
    await Promise.all(Array.from({ length: BATCH }, copyRest))
    return snapshot
  }

  /** Every file that is not ignored, and those in `also`. Gives nothing for a workspace that is too large to follow. */
  scan(also: Iterable<string> = []): Promise<Snapshot | undefined> {
    const first = !this.#scans
    const run = async () => {
      if (this.#tooLarge) return undefined
      const { paths, complete } = await listFiles(this.root, this.#maxFiles)
      const mayHoldExcluded = this.#excluded.some((path) => isWithin(this.root, path) || isWithin(path, this.root))
      const covered = mayHoldExcluded ? paths.filter((path) => this.covers(join(this.root, path))) : paths
      const snapshot = complete ? await this.take([...new Set([...covered, ...also])], MAX_TOTAL_BYTES) : undefined
      this.#tooLarge = !snapshot
      if (snapshot) this.#latest = snapshot
      if (first) await this.#prune()
      return snapshot
    }
    const scan = (this.#scans ?? Promise.resolve()).then(run, run)
    this.#scans = scan
    return scan
  }

  /** Drops the copies that an earlier run left of files that have changed since. */
  async #prune(): Promise<void> {
    const wanted = new Set([...this.#latest.values()].map(({ hash }) => hash))
    for (const name of await readdir(this.store.dir).catch(() => [])) {
      const path = join(this.store.dir, name)
      // A call that is under way, here or in another process, may need a recent one.
      if (!wanted.has(name) && Date.now() - (lstatOrNothing(path)?.mtimeMs ?? 0) > 3600_000) await rm(path, { force: true })
    }
  }
}

function lstatOrNothing(path: string) {
  try {
    return lstatSync(path, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

/** Whether `path` was made at or after `time`, as far as the file system can tell, or `mayBeMoved` there since. */
export function isNewSince(path: string, time: number, mayBeMoved: boolean): boolean {
  const stats = lstatOrNothing(path)
  return !!stats && ((!mayBeMoved && stats.birthtimeMs) || stats.ctimeMs) >= time
}
