import { homedir } from 'node:os'
import { join, resolve } from 'node:path'

/** Makes a path absolute, reading a leading `~` as the user's home folder. */
export function expandPath(path: string): string {
  return resolve(path.replace(/^~(?=$|[/\\])/, homedir))
}

/** The harness home: the argument, else `$DSH_HOME`, else `~/.dsh`. */
export function resolveDshHome(configured?: string, env: NodeJS.ProcessEnv = process.env): string {
  return expandPath([configured, env.DSH_HOME].find((path) => path?.trim()) ?? '~/.dsh')
}

/** A path inside the harness home. */
export function dshHomePath(...parts: string[]): string {
  return join(resolveDshHome(), ...parts)
}
