import { existsSync, readFileSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { expandPath, resolveDshHome } from '@dshkit/core/home'
import { canonicalPath, isSecretName, isWithin, namesIn, type SandboxPolicy, type SandboxRules } from '@dshkit/core/sandbox'
import type { PolicyConfig } from '../index.ts'
import { controlSockets, credentialStores, installation } from './places.ts'

const canonical = (paths: string[]) => [...new Set(paths.map((path) => canonicalPath(path)))]
const outermost = (paths: string[]) => paths.filter((path) => !paths.some((other) => other !== path && isWithin(other, path)))

/** The main repository's git folder, if `workspace` is a linked worktree: a commit is written there. */
function sharedGitDir(workspace: string): string[] {
  const pointer = (file: string) =>
    canonicalPath(resolve(dirname(file), readFileSync(file, 'utf8').replace('gitdir:', '').trim()))
  try {
    const own = pointer(join(workspace, '.git'))
    // A command could have written the `.git` file, so it counts only if the repository points back.
    const genuine = basename(dirname(own)) === 'worktrees' && pointer(join(own, 'gitdir')) === join(workspace, '.git')
    return genuine && !isWithin(workspace, own) ? [dirname(dirname(own))] : []
  } catch {
    return []
  }
}

/** Spells a policy out. It looks at the disk each time, since links and key files come and go. */
export function rulesFor(
  { mode, workspaceRoot }: SandboxPolicy,
  config: PolicyConfig,
  { tempDir, installDir, credentials }: { tempDir?: string; installDir?: string; credentials?: string },
): SandboxRules {
  const wide = mode === 'danger-full-access'
  const workspace = canonicalPath(resolve(workspaceRoot))
  const configured = (path: string) => (path.startsWith('~') ? expandPath(path) : resolve(workspace, path))
  const home = canonicalPath(resolveDshHome())
  // The usual home holds keys even while another is in use.
  const homes = canonical([home, expandPath('~/.dsh')]).filter((dir) => dir === home || existsSync(dir))
  const secrets = homes.flatMap((dir) =>
    ['.credentials.yaml', '.env', ...namesIn(dir).filter(isSecretName)].map((name) => join(dir, name)),
  )
  const stores = wide ? [] : [...credentialStores().filter(existsSync), ...config.unreadablePaths.map(configured)]
  const roots =
    mode === 'workspace-write' ? canonical([workspace, ...config.writableRoots.map(configured), ...sharedGitDir(workspace)]) : []
  return {
    wide,
    writable: tempDir ? [...roots, tempDir] : roots,
    readOnly: outermost([...homes, ...(wide ? [] : [process.execPath]), ...(installDir ? installation(installDir) : [])]),
    hidden: outermost(canonical([...secrets, ...(credentials ? [credentials] : []), ...stores])),
    home,
    sockets: wide ? [] : outermost(canonical(controlSockets().filter(existsSync))),
    gitRoots: roots,
    network: wide || config.network,
    tempDir,
  }
}
