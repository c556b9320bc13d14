import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { CodedError } from '@dshkit/core/errors'
import type { SearchConfig } from '../search.ts'

/** A `glob` or `grep` that failed. */
export class SearchError extends CodedError {}

export interface Run {
  args: string[]
  cwd: string
  signal: AbortSignal
  /** What ends each record of the output. */
  separator: string
  /** Returns whether the record was kept. Only those count toward the limit, so the limit tells nothing about the others. */
  onRecord(record: string): boolean
}

/** What ripgrep needs to find the user's global ignore file. It gets no key. */
const INHERITED = /^(HOME|USERPROFILE|XDG_CONFIG_HOME|SystemRoot)$/i

/** Runs ripgrep to its end, and returns the lines that it wrote to stderr. */
export async function ripgrep({ args, cwd, signal, separator, onRecord }: Run, config: SearchConfig): Promise<string[]> {
  const { rgPath } = await import('@vscode/ripgrep')
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name)))
  const child = spawn(rgPath, ['--no-config', ...args], {
    cwd,
    env,
    signal,
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  })
  let [pending, kept, stderr] = ['', 0, '']
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr += text.slice(0, config.stderrMaxBytes - stderr.length)
  })
  const collect = async () => {
    for await (const text of child.stdout.setEncoding('utf8')) {
      const records: string[] = text.split(separator)
      records[0] = pending + records[0]
      pending = records.pop() ?? ''
      for (const record of records) if (onRecord(record)) kept += record.length
      if (kept + pending.length > config.rawOutputMaxBytes) {
        const message = `the search found more than ${config.rawOutputMaxBytes} bytes; narrow the pattern or the path`
        throw new SearchError(message, 'SEARCH_RAW_OUTPUT_OVERFLOW')
      }
    }
  }
  try {
    const [[, killedBy]] = await Promise.all([once(child, 'close'), collect()])
    if (killedBy) throw new SearchError(`ripgrep was ended by ${killedBy}`, 'SEARCH_FAILED')
  } catch (error) {
    if (child.kill()) setTimeout(() => child.kill('SIGKILL'), config.graceMs).unref()
    if (signal.aborted) throw new SearchError('the search was stopped before it finished', 'SEARCH_ABORTED')
    throw error instanceof SearchError ? error : new SearchError(`cannot run ripgrep: ${error}`, 'SEARCH_FAILED')
  }
  if (/^rg: (regex parse error|error parsing (glob|flag)|the literal|compiled regex|pattern contains)/.test(stderr)) {
    throw new SearchError(`invalid search: ${stderr.slice('rg: '.length).trim()}`, 'SEARCH_INVALID_PATTERN')
  }
  return stderr.split('\n').filter(Boolean)
}
