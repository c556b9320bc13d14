import { allRows } from '@dshkit/core/composition'
import type { Invocation } from '../args.ts'
import { checkConfig } from '../compose/check-config.ts'
import { formatDump } from '../compose/dump.ts'
import { hostModule, pluginOf, schemaOf } from '../host/modules.ts'
import { composeProfile } from '../profile/layers.ts'
import { healLinks } from '../profile/links.ts'
import { openProfile } from '../profile/profile.ts'
import { sayProblems } from '../terminal.ts'

/** Prints the composed rows. No plugin is started, and no third-party module is imported. */
export function dump({ action, profile = 'web', patches, safe, platform }: Invocation): number {
  const composition = composeProfile(openProfile(profile), {
    patches,
    safe,
    platform,
    bundlesOnly: safe || action === 'dump-default',
  })
  healLinks()
  const configProblems = allRows(composition.rows)
    .filter(({ children, edits }) => !children && edits.some(({ layer }) => layer.kind !== 'shipped'))
    .flatMap((row) => {
      const module = hostModule(row.row.name)
      return module ? checkConfig(row, schemaOf(pluginOf(module)), true) : []
    })
  const problems = [...composition.problems, ...configProblems]
  sayProblems(problems)
  process.stdout.write(formatDump(composition))
  return problems.some(({ severity }) => severity === 'fatal') ? 1 : 0
}
