/** Runs at most `size` tasks at once, in the order in which they were given. */
export function slots(size: number) {
  const waiting: (() => void)[] = []
  let free = size
  return async <T>(task: () => Promise<T>): Promise<T> => {
    if (free > 0) free--
    else await new Promise<void>((resolve) => waiting.push(resolve))
    try {
      return await task()
    } finally {
      const next = waiting.shift()
      if (next) next()
      else free++
    }
  }
}
