import type { Session } from './session.ts'

export type SandboxMode = 'read-only' | 'workspace-write' | 'danger-full-access'

/** What one call may touch. */
export interface SandboxPolicy {
  mode: SandboxMode
  workspaceRoot: string
  sessionId?: string
}

export interface SandboxPolicyService {
  readonly defaultMode: SandboxMode
  /** The policy of a session, or of one call that was approved for `mode`. */
  resolve(request?: { session?: Session; mode?: SandboxMode }): SandboxPolicy
}

declare module 'cordis' {
  interface Context {
    sandboxPolicy: SandboxPolicyService
  }
}

declare module './session.ts' {
  interface SessionEventMap {
    'sandbox/mode': { mode: SandboxMode; source?: 'delegation' }
  }
}
