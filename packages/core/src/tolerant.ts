import type { Context, Events } from 'cordis'
import { CodedError, errorMessage, UserError } from './errors.ts'
import { listenersOf, type ScopeKey, scoped } from './scope.ts'

/** Throws `error` on if it is meant to stop the turn. Any other is a fault of `plugin`, and is reported under its name. */
export function excuse(plugin: Context, what: string, error: unknown, signal?: AbortSignal): void {
  if (signal?.aborted || error instanceof CodedError || error instanceof UserError) throw error
  // Seen from inside a service, `plugin.logger` would speak as that service.
  plugin.fiber.ctx.logger.warn('%s failed, and is left out: %s', what, errorMessage(error))
}

/** As `ctx.waterfall` for one scope, but the others go on without a listener that fails. Never use it for a guard. */
export function tolerantWaterfall<K extends keyof Events & string>(
  ctx: Context,
  { scope, signal }: { scope?: ScopeKey; signal?: AbortSignal },
  name: K,
  ...args: Parameters<Events[K]>
): ReturnType<Events[K]> {
  const listeners = listenersOf(ctx, scope, name)
  const innermost = args.pop() as () => unknown
  const run = async (index: number): Promise<unknown> => {
    const listener = listeners[index]
    if (!listener) return innermost()
    let rest: Promise<unknown> | undefined
    const next = () => (rest ??= run(index + 1))
    try {
      return await listener.callback.call(scoped(scope), ...args, next)
    } catch (error) {
      // A failure further in is not this listener's.
      await rest
      excuse(listener.ctx, `a listener for ${name}`, error, signal)
      return next()
    }
  }
  return run(0) as ReturnType<Events[K]>
}
