import { createHash, randomUUID } from 'node:crypto'
import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs'
import { access, copyFile, link, mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { errorCode } from '@dshkit/core/errors'
import { dshHomePath } from '@dshkit/core/home'
import { canonicalPath } from '@dshkit/core/sandbox'

export const MAX_FILE_BYTES = 2 * 1024 * 1024

export const hashOf = (content: Buffer | string) => createHash('sha256').update(content).digest('hex').slice(0, 32)

export const storeRoot = () => dshHomePath('storages', 'changes')

/** The versions of the files that one session changed, by hash. */
export class Store {
  readonly dir: string

  constructor(sessionId: string) {
    this.dir = join(storeRoot(), hashOf(sessionId))
  }

  /** `durable` waits for the disk, for content that is about to be overwritten. */
  async put(content: Buffer, durable = false): Promise<string> {
    const hash = hashOf(content)
    const path = join(this.dir, hash)
    await access(path).catch(async () => {
      const temp = `${path}.${randomUUID()}`
      await mkdir(this.dir, { recursive: true, mode: 0o700 })
      await writeFile(temp, content, { mode: 0o600, flush: durable })
      await rename(temp, path)
    })
    return hash
  }

  /** Gives a branch its own hold on every version, so that it outlasts this session. */
  async shareWith(other: Store): Promise<void> {
    const names = await readdir(this.dir).catch(() => [])
    if (names.length) await mkdir(other.dir, { recursive: true, mode: 0o700 })
    for (const name of names.filter((name) => !name.includes('.'))) {
      const [from, to] = [join(this.dir, name), join(other.dir, name)]
      await link(from, to).catch(() => copyFile(from, to))
    }
  }

  /** Gives nothing for a version that is gone or damaged, so that it is never written over a real file. */
  async get(hash: string): Promise<Buffer | undefined> {
    const content = /^\w+$/.test(hash) ? await readFile(join(this.dir, hash)).catch(() => undefined) : undefined
    return content && hashOf(content) === hash ? content : undefined
  }
}

/**
 * A regular file's bytes and mode; nothing if there is no file; `other` for a link, or a file that is too large or
 * cannot be read. This runs outside the sandbox on paths that the model controls, so it follows no link.
 */
export function readPlain(path: string): { content: Buffer; mode: number } | 'other' | undefined {
  if (canonicalPath(dirname(path)) !== dirname(path)) return 'other'
  try {
    const fd = openSync(path, constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0))
    try {
      const stats = fstatSync(fd)
      if (stats.isDirectory()) return undefined
      return stats.isFile() && stats.size <= MAX_FILE_BYTES ? { content: readFileSync(fd), mode: stats.mode & 0o777 } : 'other'
    } finally {
      closeSync(fd)
    }
  } catch (error) {
    return ['ENOENT', 'ENOTDIR', 'EISDIR'].includes(errorCode(error) ?? '') ? undefined : 'other'
  }
}
