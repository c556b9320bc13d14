import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import type { Socket } from 'node:net'

/** In the environment of all that dsh starts, so that a daemon which has left its process group can still be found. */
export const OWNER = { DSH_OWNER: randomUUID() }

// Its input ends when dsh does, however that comes about. A line is a temp folder, or lists the groups now running.
const SCRIPT = `
trap '' HUP INT TERM
owner=$1; shift
while IFS= read -r line; do case $line in /*) set -- "$@" "$line";; *) groups=$line;; esac; done
for group in $groups; do kill -s KILL -- "-$group"; done
for round in 1 2 3; do
  found=$(grep -ls "DSH_OWNER=$owner" /proc/[0-9]*/environ)
  [ "$found" ] || break
  for file in $found; do pid=\${file#/proc/}; kill -s KILL "\${pid%/*}"; done
done
rm -rf -- "$@"`

const groups = new Set<number>()
const tempDirs = new Set<string>()
let input: Socket | undefined

function tell(line: string): void {
  if (!input) {
    const reaper = spawn('/bin/sh', ['-c', SCRIPT, 'dsh-reaper', OWNER.DSH_OWNER], {
      cwd: '/',
      env: { PATH: '/usr/bin:/bin:/run/current-system/sw/bin' },
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    })
    const forget = () => {
      input = undefined
    }
    reaper.on('error', forget).on('exit', forget).unref()
    input = (reaper.stdin as Socket).on('error', () => {}).unref()
  }
  input.write(`${line}\n`)
}

const report = () => tell([...groups].join(' '))

/** Has a session's temp folder removed even if dsh is killed. */
export function ownTempDir(dir: string): void {
  // A line break would make another path of it.
  if (process.platform === 'win32' || tempDirs.has(dir) || dir.includes('\n')) return
  tempDirs.add(dir)
  tell(dir)
}

/** Has the process group of `pid` killed if dsh ends first. Call the result once it is gone. */
export function own(pid: number): () => void {
  // There, Node puts each child in a job that ends with this process.
  if (process.platform === 'win32') return () => {}
  groups.add(pid)
  report()
  return () => {
    groups.delete(pid)
    report()
  }
}
