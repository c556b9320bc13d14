import { CodedError } from './errors.ts'

/** Node fires a longer timer at once. */
export const MAX_TIMER_DELAY_MS = 2 ** 31 - 1

/** Why a deadline's signal aborted. */
export class TimeoutReason extends CodedError {}

/** A signal that aborts with `signal`, or after `ms` with a `TimeoutReason`. Dispose of it to stop the timer. */
export function deadline(signal: AbortSignal | undefined, ms: number, code: string): { signal: AbortSignal } & Disposable {
  const controller = new AbortController()
  const expire = () => controller.abort(new TimeoutReason(`timed out after ${ms}ms`, code))
  const timer = ms > 0 ? setTimeout(expire, Math.min(ms, MAX_TIMER_DELAY_MS)) : undefined
  return {
    signal: signal ? AbortSignal.any([signal, controller.signal]) : controller.signal,
    [Symbol.dispose]: () => clearTimeout(timer),
  }
}
