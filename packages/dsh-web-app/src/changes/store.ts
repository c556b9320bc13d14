import { createHash, randomUUID } from 'node:crypto'
import { constants } from 'node:fs'
import { access, mkdir, open, readFile, rename, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { errorCode } from '@dshkit/core/errors'
import { dshHomePath } from '@dshkit/core/home'
import { canonicalPath } from '@dshkit/core/sandbox'

export const MAX_FILE_BYTES = 2 * 1024 * 1024

export const hashOf = (content: Buffer | string) => createHash('sha256').update(content).digest('hex').slice(0, 32)

/** File contents by hash, in one folder of the harness home. */
export class Store {
  readonly dir: string

  /** A `workspaces` store mirrors the present files; a `sessions` store holds the versions that its session changed. */
  constructor(kind: 'workspaces' | 'sessions', key: string) {
    this.dir = dshHomePath('storages', 'changes', kind, hashOf(key))
  }

  async put(content: Buffer): Promise<string> {
    const hash = hashOf(content)
    const path = join(this.dir, hash)
    await access(path).catch(async () => {
      const temp = `${path}.${randomUUID()}`
      await mkdir(this.dir, { recursive: true, mode: 0o700 })
      await writeFile(temp, content, { mode: 0o600 })
      await rename(temp, path)
    })
    return hash
  }

  /** Gives nothing for a version that is gone or damaged, so that it is never written over a real file. */
  async get(hash: string): Promise<Buffer | undefined> {
    const content = /^\w+$/.test(hash) ? await readFile(join(this.dir, hash)).catch(() => undefined) : undefined
    return content && hashOf(content) === hash ? content : undefined
  }
}

/**
 * A regular file's bytes and mode; nothing if there is no file; `other` for a link, a folder, or a file that is too large or
 * cannot be read. This runs outside the sandbox on paths that the model controls, so it follows no link.
 */
export async function readPlain(path: string): Promise<{ content: Buffer; mode: number } | 'other' | undefined> {
  if (canonicalPath(dirname(path)) !== dirname(path)) return 'other'
  try {
    const file = await open(path, constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0))
    try {
      const stats = await file.stat()
      return stats.isFile() && stats.size <= MAX_FILE_BYTES
        ? { content: await file.readFile(), mode: stats.mode & 0o777 }
        : 'other'
    } finally {
      await file.close()
    }
  } catch (error) {
    return errorCode(error) === 'ENOENT' ? undefined : 'other'
  }
}
