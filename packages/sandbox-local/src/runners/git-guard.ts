import { randomUUID } from 'node:crypto'
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  type Stats,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { errorMessage } from '@dshkit/core/errors'
import { canonicalPath, GIT_CONTROLS, isWithin, namesIn, type SandboxRules } from '@dshkit/core/sandbox'
import { harmlessConfig, sameConfig } from './git-config.ts'

const CHECK_EVERY_MS = 1000
const MAX_COMPARED_BYTES = 16 << 20

function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

function contentOf(path: string, stat = statOf(path)): string {
  try {
    if (stat?.isSymbolicLink()) return readlinkSync(path)
    if (stat?.isFile() && stat.size <= MAX_COMPARED_BYTES) return readFileSync(path, 'latin1')
  } catch {}
  return `\0${stat?.ino} ${stat?.ctimeMs}`
}

/** The git folder of the repository at `folder`, with those of its submodules and worktrees. */
function gitDirsAt(folder: string): string[] {
  const dotGit = join(folder, '.git')
  if (!statOf(dotGit)) return statOf(join(folder, 'HEAD')) && statOf(join(folder, 'objects')) ? withNested(folder) : []
  const real = canonicalPath(dotGit)
  const pointer = statOf(real)?.isFile() && /^gitdir: (.*?)[\r\n]*$/s.exec(contentOf(real))?.[1]
  return withNested(pointer ? canonicalPath(resolve(folder, Buffer.from(pointer, 'latin1').toString())) : real)
}

function withNested(gitDir: string): string[] {
  // A submodule's name may hold slashes.
  const search = (dir: string): string[] =>
    statOf(dir)?.isDirectory()
      ? statOf(join(dir, 'HEAD'))
        ? withNested(dir)
        : namesIn(dir).flatMap((name) => search(join(dir, name)))
      : []
  return [gitDir, ...search(join(gitDir, 'modules')), ...search(join(gitDir, 'worktrees'))]
}

const isWritable = ({ writable }: SandboxRules, path: string) => writable.some((root) => isWithin(root, path))

/** For a runner that can protect paths: the hooks and configuration of each root's repository, and any `.git` file. */
export function protectedGitPaths(rules: SandboxRules): string[] {
  const controls = rules.gitRoots.flatMap((root) => [
    ...GIT_CONTROLS.flatMap((name) =>
      gitDirsAt(root)
        .slice(0, 1)
        .map((gitDir) => join(gitDir, name)),
    ),
    ...(statOf(join(root, '.git'))?.isFile() ? [join(root, '.git')] : []),
  ])
  return controls
    .filter(existsSync)
    .map((path) => canonicalPath(path))
    .filter((path) => isWritable(rules, path))
}

interface Control {
  gitDir: string
  stat: Stats
  content: string
  /** It is in a repository below a root, which a command may have moved there. */
  nested: boolean
}

interface GuardOptions {
  /** Paths that the command cannot write, so that a change there is the user's. */
  exempt: string[]
  lenient: boolean
  warn(text: string): void
}

/**
 * Undoes changes to what git would run, in the repositories at and directly below each root. It cannot tell who made a change,
 * so what it takes away is renamed and never deleted.
 */
export class GitGuard {
  #rules: SandboxRules
  #options: GuardOptions
  #gitDirs = new Set<string>()
  #before = new Map<string, Control>()
  #since = 0
  #paused = 0
  #notes: string[] = []
  #timer = setInterval(() => this.check(), CHECK_EVERY_MS).unref()

  constructor(rules: SandboxRules, options: GuardOptions) {
    this.#rules = rules
    this.#options = options
    this.#accept()
  }

  /** Undoes what has changed, unless paused. */
  check(): void {
    if (!this.#paused) this.#check()
  }

  /** Stops checking until the result is called, which accepts what has changed meanwhile. */
  pause(): () => void {
    this.check()
    this.#paused++
    return () => {
      this.#paused--
      this.#accept()
    }
  }

  /** Checks for the last time, and says what was undone. */
  finish(): string[] {
    clearInterval(this.#timer)
    this.#check()
    return this.#notes
  }

  #accept(): void {
    // File times come from a coarser clock than ours.
    this.#since = Date.now() - 20
    ;[this.#gitDirs, this.#before] = this.#survey()
  }

  #survey(): [Set<string>, Map<string, Control>] {
    const { gitRoots } = this.#rules
    const own = gitRoots.flatMap(gitDirsAt)
    const below = gitRoots.flatMap((root) =>
      namesIn(root).flatMap((name) =>
        statOf(join(root, name))?.isDirectory() && name !== '.git' ? gitDirsAt(join(root, name)) : [],
      ),
    )
    const gitDirs = new Set([...own, ...below])
    const controls = new Map<string, Control>()
    for (const gitDir of gitDirs) {
      const hooks = canonicalPath(join(gitDir, 'hooks'))
      const scripts = namesIn(hooks).flatMap((name) => (name.endsWith('.sample') ? [] : join(hooks, name)))
      for (const path of [...GIT_CONTROLS.map((name) => join(gitDir, name)), ...scripts]) {
        const stat = statOf(path)
        if (
          !stat ||
          stat.isDirectory() ||
          !isWritable(this.#rules, path) ||
          this.#options.exempt.some((other) => isWithin(other, path))
        )
          continue
        controls.set(path, { gitDir, stat, content: contentOf(path, stat), nested: !own.includes(gitDir) })
      }
    }
    return [gitDirs, controls]
  }

  #check(): void {
    const [gitDirs, after] = this.#survey()
    const count = this.#notes.length
    for (const path of new Set([...after.keys(), ...this.#before.keys()])) {
      const [old, now] = [this.#before.get(path), after.get(path)]
      const { gitDir } = (now ?? old) as Control
      // Removing a whole repository plants nothing.
      if (now ? this.#tolerates(path, old, now) : !gitDirs.has(gitDir) || !statOf(join(gitDir, 'HEAD'))) continue
      try {
        this.#undo(path, gitDir, old, now)
      } catch (error) {
        this.#notes.push(`${path} was changed and could not be put back: ${errorMessage(error)}`)
      }
    }
    for (const note of this.#notes.slice(count)) this.#options.warn(note)
  }

  #tolerates(path: string, old: Control | undefined, now: Control): boolean {
    const isConfig = path === join(now.gitDir, 'config') && now.stat.isFile()
    // A second name for the file would let it be changed later, unseen.
    if (now.stat.isFile() && now.stat.nlink > (old?.stat.nlink ?? 1)) return false
    if (old)
      return (
        old.stat.mode === now.stat.mode &&
        (old.content === now.content || (isConfig && sameConfig(old.content, now.content, this.#options.lenient)))
      )
    if (this.#gitDirs.has(now.gitDir)) return false
    if (now.nested && now.stat.ctimeMs < this.#since) return true
    if (basename(path) === 'commondir') return now.content.trim() === '../..' && basename(dirname(now.gitDir)) === 'worktrees'
    return isConfig && sameConfig('', now.content, true)
  }

  #undo(path: string, gitDir: string, old: Control | undefined, now: Control | undefined): void {
    // This process is not confined, so it follows no link that the command may have laid.
    if (canonicalPath(dirname(path)) !== dirname(path)) return
    const kept = join(gitDir, `undone-${randomUUID().slice(0, 8)}-${basename(path)}`)
    if (statOf(path)) renameSync(path, kept)
    mkdirSync(dirname(path), { recursive: true })
    const fresh = !old && now?.stat.isFile() && path === join(gitDir, 'config')
    const content = fresh && now ? harmlessConfig(now.content) : old?.content
    if (old?.stat.isSymbolicLink()) symlinkSync(old.content, path)
    else if (content !== undefined && !content.startsWith('\0')) {
      writeFileSync(path, content, { encoding: 'latin1', flag: 'wx' })
      if (old) chmodSync(path, old.stat.mode)
    }
    this.#notes.push(`a change to ${path} needs approval and was undone${now ? `; the changed file is kept as ${kept}` : ''}`)
  }
}
