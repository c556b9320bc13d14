import type { LaunchOptions } from '../args.ts'
import { ProfileLauncher } from '../host/launcher.ts'
import { loadEnvironment } from '../profile/env.ts'
import { openProfile } from '../profile/profile.ts'

let loaded: ReturnType<typeof loadEnvironment> | undefined

/**
 * Loads a profile's rows without starting its app, runs `use` on them, and unloads them. Meanwhile `console.log` goes to
 * stderr, or a talkative plugin would spoil a report that a program reads.
 */
export async function withTrial<T>(
  options: Partial<LaunchOptions>,
  use: (launcher: ProfileLauncher) => Promise<T> | T,
): Promise<T> {
  const { profile = 'web', patches = [], safe = false } = options
  // A second reading would find the files' variables in the process, and take them for inherited.
  loaded ??= loadEnvironment()
  const { environment, problems } = loaded
  const launcher = new ProfileLauncher(openProfile(profile), { patches, safe, environment, appArgs: [], trial: true, exit() {} })
  const { log, info } = console
  Object.assign(console, { log: console.error, info: console.error })
  try {
    await launcher.load()
    launcher.problems.push(...problems)
    return await use(launcher)
  } finally {
    await launcher.host.stop()
    Object.assign(console, { log, info })
  }
}
