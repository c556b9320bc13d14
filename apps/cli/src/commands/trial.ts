import type { LaunchOptions } from '../args.ts'
import { ProfileLauncher } from '../host/launcher.ts'
import { loadEnvironment } from '../profile/env.ts'
import { openProfile } from '../profile/profile.ts'

/** Loads a profile's rows without starting its app, runs `use` on them, and unloads them. */
export async function withTrial<T>(
  options: Partial<LaunchOptions>,
  use: (launcher: ProfileLauncher) => Promise<T> | T,
): Promise<T> {
  const { profile = 'web', patches = [], safe = false, platform } = options
  const { environment, problems } = loadEnvironment()
  const launcher = new ProfileLauncher(openProfile(profile), {
    patches,
    safe,
    platform,
    environment,
    appArgs: [],
    trial: true,
    exit() {},
  })
  try {
    await launcher.load()
    launcher.problems.push(...problems)
    return await use(launcher)
  } finally {
    await launcher.host.stop()
  }
}
