import { randomUUID } from 'node:crypto'
import { type BigIntStats, constants } from 'node:fs'
import { type FileHandle, mkdir, open, readlink, rename, rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { errorCode } from '@dshkit/core/errors'
import { FsError } from '@dshkit/core/fs'

const { O_RDONLY, O_RDWR, O_NONBLOCK = 0, O_NOFOLLOW = 0 } = constants
/** Linux's flag for a handle that only names a place, and needs no permission to read it. */
const O_PATH = 0o10000000
const CHUNK_BYTES = 256 * 1024

export interface OpenFile {
  handle: FileHandle
  stats: BigIntStats
}

/** A token that changes whenever the file does. */
export function versionOf({ dev, ino, size, mtimeNs, ctimeNs }: BigIntStats): string {
  return `${dev}:${ino}:${size}:${mtimeNs}:${ctimeNs}`
}

/**
 * Runs `use` with a name for the canonical `path` that a background command cannot redirect, by swapping a folder for a
 * link after the policy was checked. Only Linux has such names; elsewhere it is `path` itself.
 */
export async function pinned<T>(path: string, use: (path: string) => Promise<T>): Promise<T> {
  if (process.platform !== 'linux') return use(path)
  const folder = await open(dirname(path), O_PATH)
  try {
    const name = `/proc/self/fd/${folder.fd}`
    // Without /proc there is nothing to pin with.
    const actual = await readlink(name).catch(() => undefined)
    if (actual && actual !== dirname(path)) throw new FsError(`"${path}" was moved while it was being opened`, 'FS_IO_ERROR')
    return await use(actual ? `${name}/${basename(path)}` : path)
  } finally {
    await folder.close()
  }
}

/** Opens a regular file. It does not wait on a named pipe, nor follow a link that has appeared since `path` was resolved. */
export async function openFile(path: string, writable = false): Promise<OpenFile> {
  const handle = await pinned(path, (name) => open(name, (writable ? O_RDWR : O_RDONLY) | O_NONBLOCK | O_NOFOLLOW))
  const stats = await handle.stat({ bigint: true })
  if (stats.isFile()) return { handle, stats }
  await handle.close()
  throw Object.assign(new Error('not a regular file'), { code: 'EISDIR' })
}

/** A file's bytes, piece by piece. Each piece is valid only until the next is asked for. */
export async function* readChunks(path: string): AsyncIterable<Buffer> {
  const { handle } = await openFile(path)
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES)
  try {
    while (true) {
      const { bytesRead } = await handle.read(buffer)
      if (!bytesRead) return
      yield buffer.subarray(0, bytesRead)
    }
  } finally {
    await handle.close()
  }
}

async function makeFolder(path: string): Promise<void> {
  const make = () => pinned(path, (name) => mkdir(name))
  await make()
    .catch((error) =>
      errorCode(error) === 'ENOENT' && dirname(path) !== path ? makeFolder(dirname(path)).then(make) : Promise.reject(error),
    )
    .catch((error) => errorCode(error) === 'EEXIST' || Promise.reject(error))
}

/** Makes a file that must not exist yet, and leaves none behind if that fails. */
async function writeNew(name: string, bytes: Buffer, like?: BigIntStats, moveTo?: string): Promise<string> {
  const handle = await open(name, 'wx', like ? 0o600 : 0o666)
  try {
    if (like) {
      await handle.chown(Number(like.uid), Number(like.gid))
      await handle.chmod(Number(like.mode & 0o7777n))
    }
    await handle.writeFile(bytes)
    await handle.datasync()
    if (moveTo) await rename(name, moveTo)
    return versionOf(await handle.stat({ bigint: true }))
  } catch (error) {
    await rm(name, { force: true })
    throw error
  } finally {
    await handle.close()
  }
}

/** Creates a file and the folders above it. Returns its version. */
export async function createFile(path: string, bytes: Buffer): Promise<string> {
  const create = () => pinned(path, (name) => writeNew(name, bytes))
  return create().catch((error) =>
    errorCode(error) === 'ENOENT' ? makeFolder(dirname(path)).then(create) : Promise.reject(error),
  )
}

async function writeRange(handle: FileHandle, bytes: Buffer, from: number, to: number): Promise<void> {
  for (let at = from; at < to; ) at += (await handle.write(bytes, at, to - at, at)).bytesWritten
}

/** The growth is written first, so that a full disk is met before any old byte has changed. */
async function overwrite(handle: FileHandle, old: Buffer, bytes: Buffer): Promise<string> {
  const overlap = Math.min(old.length, bytes.length)
  let touched = 0
  try {
    await writeRange(handle, bytes, overlap, bytes.length)
    await handle.datasync()
    touched = overlap
    await writeRange(handle, bytes, 0, overlap)
    await handle.datasync()
  } catch (error) {
    await handle.truncate(old.length)
    await writeRange(handle, old, 0, touched)
    throw error
  }
  await handle.truncate(bytes.length)
  return versionOf(await handle.stat({ bigint: true }))
}

/** Why a copy cannot take a file's place: it has another owner, its folder is read-only, or it is mounted or held open. */
const CANNOT_SWAP = ['EPERM', 'EACCES', 'EINVAL', 'ENOTSUP', 'EROFS', 'EBUSY']

/**
 * Gives an open file new content, and returns its version. A finished copy takes its place in one step; where that would
 * break a hard link or lose the owner, the file is overwritten instead.
 */
export async function replaceFile(path: string, { handle, stats }: OpenFile, old: Buffer, bytes: Buffer): Promise<string> {
  if (stats.nlink > 1n) return overwrite(handle, old, bytes)
  try {
    return await pinned(path, (name) => writeNew(join(dirname(name), `.dsh-${randomUUID()}.tmp`), bytes, stats, name))
  } catch (error) {
    if (CANNOT_SWAP.includes(errorCode(error) ?? '')) return overwrite(handle, old, bytes)
    throw error
  }
}
