import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { dshHomePath } from '@dshkit/core/home'

/** A cache file. It lives in the home, where sandboxed commands cannot write; a run works the same without it. */
export function cacheFile(name: string) {
  const path = dshHomePath('cache', 'dshkit', name)
  return {
    read(): Buffer | undefined {
      try {
        return readFileSync(path)
      } catch {
        return undefined
      }
    },
    write(content: string | Buffer): void {
      try {
        mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
        writeFileSync(`${path}.${process.pid}`, content, { mode: 0o600 })
        renameSync(`${path}.${process.pid}`, path)
      } catch {
        // A read-only or full home costs only speed.
      }
    },
  }
}
