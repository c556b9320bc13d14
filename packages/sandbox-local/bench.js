// Times `echo` with and without the sandbox, in a git repository, with a home that has credentials to hide.
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import Sandbox from '@dshkit/sandbox-local'
import Subprocess from '@dshkit/sandbox-local/subprocess'
import Policy from '@dshkit/sandbox-policy'
import { Context } from 'cordis'

const root = mkdtempSync(join(tmpdir(), 'dshkit-bench-'))
const cwd = join(root, 'work')
for (const file of ['.ssh/id_rsa', '.aws/credentials', '.dsh/.env', '.dsh/profiles/a', '.dsh/sessions/a', '.dsh/settings.yaml']) {
  mkdirSync(dirname(join(root, file)), { recursive: true })
  writeFileSync(join(root, file), '')
}
Object.assign(process.env, { HOME: root, DSH_HOME: '' })
execFileSync('git', ['init', '-q', cwd])

for (const runner of ['bubblewrap', 'landlock']) {
  const ctx = new Context()
  await ctx.plugin(Policy, { mode: 'workspace-write', workspaceRoot: cwd })
  await ctx.plugin(Sandbox, { runner })
  await ctx.plugin(Subprocess)
  const time = async (sandbox) => {
    const start = performance.now()
    const stdio = { stdin: 'ignore', stdout: { maxBytes: 100 }, stderr: 'inherit' }
    await ctx.subprocess.spawn({ argv: ['bash', '-c', 'echo'], cwd, stdio, sandbox }).done
    return performance.now() - start
  }
  const runs = []
  for (let run = 0; run < 101; run++) runs.push([await time(undefined), await time(ctx.sandboxPolicy.resolve())])
  const [plain, confined] = [0, 1].map((side) =>
    runs
      .map((run) => run[side])
      .sort((a, b) => a - b)[50]
      .toFixed(1),
  )
  console.log(`${runner}: ${confined} ms against ${plain} ms unconfined; the first command took ${runs[0][1].toFixed(0)} ms`)
  await ctx.fiber.dispose()
}
rmSync(root, { recursive: true })
