import type { Agent } from './agent.ts'
import type { Session } from './session.ts'

export type ApprovalOutcome = 'allowed-once' | 'rejected' | 'cancelled' | 'unavailable'
export type ApprovalPolicy = 'ask' | 'never'

export interface ApprovalRequest {
  agent: Agent
  toolName: string
  callId?: string
  reason?: string
  signal?: AbortSignal
}

export interface Approval {
  /** Asks for one call to be allowed. Needs an open turn. */
  request(request: ApprovalRequest): Promise<ApprovalOutcome>
  overrideOf(session: Session): ApprovalPolicy | undefined
  setPolicy(agent: Agent, policy: ApprovalPolicy): void
}

declare module 'cordis' {
  interface Context {
    approval: Approval
  }
  interface Events {
    /** Answerers. With none, the outcome is `unavailable`. */
    'approval/request'(request: ApprovalRequest, next: () => Promise<ApprovalOutcome>): Promise<ApprovalOutcome>
  }
}

declare module './session.ts' {
  interface SessionEventMap {
    'approval/policy': { policy: ApprovalPolicy; source?: 'delegation' }
    'approval/asked': { id: string; toolName: string; callId?: string; reason?: string }
    'approval/decided': { id: string; outcome: ApprovalOutcome }
  }
}
