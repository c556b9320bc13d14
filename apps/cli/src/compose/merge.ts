import { isDeepStrictEqual } from 'node:util'
import { valueAt } from '@dshkit/core/config'
import { isMapping } from './fields.ts'

/**
 * As `deepMerge`, but in the time that it takes to read `over`, however many merges have grown `base`. `copies` are the
 * mappings that earlier merges made: no layer holds them, so they are written into.
 */
export function merge(base: unknown, over: unknown, copies: WeakSet<object>): { value: unknown; changed: boolean } {
  if (!isMapping(base) || !isMapping(over)) return { value: over, changed: !isDeepStrictEqual(base, over) }
  const target = copies.has(base) ? base : { ...base }
  copies.add(target)
  let changed = false
  for (const [key, given] of Object.entries(over)) {
    const merged = merge(valueAt(target, [key]), given, copies)
    // An assignment would take the key `__proto__` for the prototype.
    Object.defineProperty(target, key, { value: merged.value, enumerable: true, writable: true, configurable: true })
    changed ||= merged.changed
  }
  return { value: target, changed }
}
