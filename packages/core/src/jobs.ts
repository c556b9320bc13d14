import type { Agent } from './agent.ts'

export interface JobOutcome {
  status: 'completed' | 'killed' | 'failed'
  /** Such as `exit code: 0`. */
  detail?: string
  /** The final answer of a job that has no running output. */
  output?: string
}

export interface JobSpec {
  /** The prefix of the job's id, such as `bash`. */
  kind: string
  label: string
  owner?: Agent
  run(): { cancel(reason?: string): void; done: Promise<JobOutcome>; readOutput?(): string }
}

export interface Job {
  id: string
  kind: string
  label: string
  status: 'running' | 'stopping' | JobOutcome['status']
  detail?: string
  startedAt: number
  finishedAt?: number
}

/** Work that goes on after the tool call that started it. */
export interface Jobs {
  /** Returns the job's id. */
  start(spec: JobSpec): string
  list(owner?: Agent): Job[]
}

declare module 'cordis' {
  interface Context {
    jobs: Jobs
  }
}
