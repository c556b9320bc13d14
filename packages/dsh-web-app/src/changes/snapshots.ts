import { lstatSync } from 'node:fs'
import { join, sep } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { isWithin } from '@dshkit/core/sandbox'
import { listFiles } from './list-files.ts'
import { Pack } from './pack.ts'
import { MAX_FILE_BYTES, readPlain } from './store.ts'

const MAX_TOTAL_BYTES = 512 * 1024 * 1024
/** Files are read synchronously, which costs a fraction of the thread pool's time, in slices this long. */
const SLICE_MS = 8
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
  readonly pack = new Pack()
  #excluded: string[]
  #maxFiles: number
  #latest: Snapshot = new Map()
  #scans: Promise<unknown> = Promise.resolve()
  #tooLarge = false

  constructor(root: string, excluded: string[], maxFiles: number) {
    this.root = root
    this.#excluded = excluded.filter((path) => isWithin(root, path) || isWithin(path, root))
    this.#maxFiles = maxFiles
  }

  /** Whether a path may be recorded. The harness's own files hold keys. */
  covers(absolute: string): boolean {
    return isWithin(this.root, absolute) && !this.#excluded.some((path) => isWithin(path, absolute))
  }

  /** The given files, by their paths in the workspace. Gives nothing if together they are too large. */
  async take(paths: Iterable<string>): Promise<Snapshot | undefined> {
    const snapshot: Snapshot = new Map()
    const stale: [path: string, marks: Entry][] = []
    let bytes = 0
    await inSlices(paths, (path) => {
      const stats = lstatOrNothing(this.root + sep + path)
      if (!stats || stats.isDirectory()) return
      if (stats.size <= MAX_FILE_BYTES) bytes += stats.size
      const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`
      const known = this.#latest.get(path)
      if (known?.settled && known.stamp === stamp) snapshot.set(path, known)
      else stale.push([path, { stamp, settled: Date.now() - stats.ctimeMs > SETTLE_MS }])
    })
    if (bytes > MAX_TOTAL_BYTES) return undefined
    await inSlices(stale, ([path, marks]) => {
      const file = readPlain(join(this.root, path))
      if (file) snapshot.set(path, file === 'other' ? marks : { hash: this.pack.put(file.content), mode: file.mode, ...marks })
    })
    return snapshot
  }

  /** Every file that is not ignored, and those in `also`. Gives nothing for a workspace that is too large to follow. */
  scan(also: Iterable<string> = []): Promise<Snapshot | undefined> {
    const run = async () => {
      if (this.#tooLarge) return undefined
      const { paths, complete } = await listFiles(this.root, this.#maxFiles)
      const wanted = new Set(this.#excluded.length ? paths.filter((path) => this.covers(join(this.root, path))) : paths)
      for (const path of also) wanted.add(path)
      const snapshot = complete ? await this.take(wanted) : undefined
      // One that only the call has made too large, as a build may, is tried again.
      this.#tooLarge = !snapshot && !this.#latest.size

      this.#latest = snapshot ?? this.#latest
      return snapshot
    }
    const scan = this.#scans.then(run, run)
    this.#scans = scan
    return scan
  }

  /** Starts afresh once old versions have piled up. Call it only while nobody holds a snapshot. */
  trim(): void {
    if (this.pack.bytes < 2 * MAX_TOTAL_BYTES) return
    this.pack.clear()
    this.#latest = new Map()
  }
}

async function inSlices<T>(items: Iterable<T>, visit: (item: T) => void): Promise<void> {
  let pause = performance.now() + SLICE_MS
  for (const item of items) {
    if (performance.now() > pause) pause = await setImmediate().then(() => performance.now() + SLICE_MS)
    visit(item)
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
