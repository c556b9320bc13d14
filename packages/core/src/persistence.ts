import { CodedError } from './errors.ts'
import type { SessionEvent, SessionHeader, SessionRecord } from './session.ts'

/** A log written in a format that this release cannot read. */
export class SessionFormatUnsupportedError extends CodedError {}

/** Stored sessions. A live session is written as it grows; `sessions.flush` waits for that. */
export interface SessionPersistence {
  /** The headers of the stored sessions, optionally those of one folder. */
  list(filter?: { cwd?: string }): Promise<SessionHeader[]>
  /** The top-level session of `cwd` that was written last. */
  latest(cwd: string): Promise<SessionHeader | undefined>
  /** Reads a log without changing it. A turn left open by a crash is closed in the result only. */
  inspect(id: string): Promise<{ meta: SessionHeader; events: readonly SessionEvent[] }>
  load(id: string): Promise<{ meta: SessionHeader; events: readonly SessionEvent[] }>
  readFrom(id: string, seq: number): Promise<{ meta: SessionHeader; events: readonly SessionEvent[] }>
  /**
   * Takes a log for writing, with crash repair done. The session that is then entered under this id continues the file;
   * `release` is for when none is.
   */
  open(id: string): Promise<{ meta: SessionHeader; records: SessionRecord[]; release(): Promise<void> }>
  create(header: SessionHeader): Promise<void>
  append(id: string, events: readonly SessionEvent[]): Promise<void>
  locate(header: SessionHeader): { kind: string; path: string }
}

declare module 'cordis' {
  interface Context {
    sessionPersistence: SessionPersistence
  }
}
