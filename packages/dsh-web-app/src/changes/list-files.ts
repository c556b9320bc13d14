import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { sep } from 'node:path'

const LIMIT_MS = 10_000

/** The regular files of a folder that are not ignored, as relative paths with `/`. It stops once it has more than `limit`. */
export async function listFiles(root: string, limit: number): Promise<{ paths: string[]; complete: boolean }> {
  const { rgPath } = await import('@vscode/ripgrep')
  const skipped = ['.git', '.hg', '.svn', '.jj', 'node_modules'].map((name) => `--glob=!${name}`)
  const args = ['--files', '--null', '--hidden', '--no-config', '--no-require-git', '--no-messages', ...skipped]
  const child = spawn(rgPath, args, { cwd: root, stdio: ['ignore', 'pipe', 'ignore'], timeout: LIMIT_MS, windowsHide: true })
  const paths: string[] = []
  let rest = ''
  child.stdout.setEncoding('utf8').on('data', (chunk) => {
    const names = (rest + chunk).split('\0')
    rest = names.pop() ?? ''
    for (const name of names) paths.push(name.replaceAll(sep, '/'))
    if (paths.length > limit) child.kill()
  })
  await once(child, 'close')
  return { paths, complete: !child.killed && paths.length <= limit }
}
