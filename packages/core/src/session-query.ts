import type { SessionSummary } from './persistence.ts'
import type { SessionEvent, SessionHeader } from './session.ts'
import type { SessionTitle } from './session-title.ts'

export interface SessionSearch {
  /** Words that must all occur in one message or in the title, in any case. Quotes keep a phrase together. */
  query: string
  cwd?: string
  limit?: number
  /** Subagents' sessions are left out unless this is set. */
  subagents?: boolean
  signal?: AbortSignal
}

export interface SessionHit {
  session: SessionSummary
  /** The event of the first matching message. Missing when only the title matches. */
  seq?: number
  role?: 'user' | 'assistant'
  /** Plain text around the match. */
  snippet: string
  /** Where the words are in `snippet`, in order and without overlap. */
  highlights: [start: number, end: number][]
  /** How many messages match. */
  matches: number
}

/** Full-text search over stored sessions. */
export interface SessionQuery {
  /** One hit per session, latest activity first. */
  search(request: SessionSearch): Promise<SessionHit[]>
  /** The live sessions and the stored ones, newest first. */
  listSessions(): Promise<{ header: SessionHeader; live: boolean; persisted: boolean }[]>
  readSession(id: string): Promise<{ session: SessionHeader; events: readonly SessionEvent[] }>
  readTitle(id: string): Promise<SessionTitle | undefined>
  /** One event and its neighbours. */
  readEvent(request: {
    sessionId: string
    seq: number
    before?: number
    after?: number
  }): Promise<{ target: SessionEvent; events: SessionEvent[] }>
}

declare module 'cordis' {
  interface Context {
    sessionQuery: SessionQuery
  }
}
