import { formatProblem, type Problem } from '@dshkit/core/composition'

/** Says something to the user, on stderr. */
export function say(text: string): void {
  process.stderr.write(`dsh: ${text}\n`)
}

const MOST_SHOWN = 20

/** Prints problems, those that stop the start first. */
export function sayProblems(problems: Problem[]): void {
  const sorted = problems.toSorted((a, b) => Number(a.severity === 'warning') - Number(b.severity === 'warning'))
  for (const problem of sorted.slice(0, MOST_SHOWN)) say(formatProblem(problem))
  if (sorted.length > MOST_SHOWN) say(`${sorted.length - MOST_SHOWN} more problems; \`dsh doctor\` lists them all`)
}

/** Exits whatever timers or handles remain, but not before a slow reader has had all the output. */
export function exitWhenFlushed(code: number): void {
  process.stdout.on('error', () => {}).write('', () => process.stderr.write('', () => process.exit(code)))
}
