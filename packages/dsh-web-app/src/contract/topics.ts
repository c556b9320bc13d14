import type { ModelSelection } from '@dshkit/core/agent'
import type { PermissionPresets } from '@dshkit/core/approval'
import type { Problem } from '@dshkit/core/composition'
import type { GoalView } from '@dshkit/core/goals'
import type { Job } from '@dshkit/core/jobs'
import type { ModelInfo } from '@dshkit/core/llm'
import type { Todo } from '@dshkit/core/plan'
import type { PresetInfo } from '@dshkit/core/presets'
import type { ContextBreakdown, SessionUsage } from '@dshkit/core/token-meter'
import type { UserQuestion } from '@dshkit/core/user-questions'
import type { FileDiff } from './rows.ts'

export interface Preferences {
  theme: 'light' | 'dark' | 'system'
  /** Without it, the browser's language decides. */
  locale?: 'en' | 'zh'
  busyEnter: 'queue' | 'steer'
}

export interface ProviderState {
  id: string
  name: string
  models: ModelInfo[]
  /** Absent for a provider that needs no key. The key itself is never sent. */
  key?: { name: string; configured: boolean; source?: string; writable: boolean }
}

export interface AppState {
  version: string
  /** The folder that dsh was started in. */
  cwd: string
  home: string
  preferences: Preferences
  presets: PresetInfo[]
  providers: ProviderState[]
  model?: ModelSelection
  access: { choices: ReturnType<PermissionPresets['list']>; initial?: string }
  problems: Problem[]
  /** Whether new turns wait for the user to deal with a failed row. */
  held: boolean
}

export type Activity = 'waiting' | 'running' | 'failed' | 'unread'

export interface SessionSummary {
  id: string
  title?: string
  cwd: string
  updatedAt: number
  activity?: Activity
  /** Why its log cannot be read. */
  broken?: string
}

export interface SessionGroup {
  path: string
  title: string
  /** Absent for a folder that has sessions but is not a listed workspace. */
  workspaceId?: string
  total: number
  sessions: SessionSummary[]
}

export interface ApprovalCard {
  kind: 'approval'
  id: string
  toolName: string
  reason?: string
  /** The access that the call asks for. */
  access?: string
  command?: string
  directory?: string
  path?: string
  diff?: FileDiff
  /** The call's arguments, where neither a command nor a whole diff tells them. */
  arguments?: string
  /** What can be allowed for the rest of the session. */
  grant?: Omit<Grant, 'id'>
}

export interface QuestionCard {
  kind: 'questions'
  id: string
  questions: UserQuestion[]
}

/** A standing approval: one exact command in one folder, or file writes under a folder. */
export interface Grant {
  id: string
  folder: string
  command?: string
  access?: string
}

export interface SubagentState {
  id: string
  label?: string
  depth: number
  running: boolean
  /** The tool that it is running. */
  step?: string
  outcome?: string
  tokens: number
  ms: number
}

export interface ChangeSet {
  /** `turn-<n>` or `revert-<seq>`. */
  id: string
  turn: number
  files: number
  added: number
  removed: number
}

export interface Timing {
  turns: number
  steps: number
  modelMs: number
  toolMs: number
  /** Summed over `replies`. */
  firstTokenMs: number
  replies: number
  outputTokens: number
}

export interface Rating {
  rating: 'up' | 'down'
  note?: string
}

export interface SessionState {
  id: string
  title?: string
  cwd: string
  preset?: string
  archived: boolean
  /** Set for a subagent: the sessions above it, outermost first. */
  subagent?: { continuable: boolean; ancestors: { id: string; title?: string }[] }
  running: boolean
  lastTurn: number
  unread: boolean
  model?: ModelSelection
  access?: string
  planning: boolean
  /** False once its agent is known to have no plan mode. */
  canPlan: boolean
  todos: Todo[]
  goal?: GoalView
  queue: { id: string; text: string; images: number; steering: boolean }[]
  requests: (ApprovalCard | QuestionCard)[]
  grants: Grant[]
  jobs: Job[]
  subagents: SubagentState[]
  changes: ChangeSet[]
  ratings: Record<string, Rating>
  timing: Timing
  context?: ContextBreakdown
  usage?: Omit<SessionUsage, 'turns'> & { turns: { turn: number; tokens: number; cost?: number }[] }
}

export interface Topics {
  app: { input: Record<string, never>; value: AppState }
  /** Each folder's first `limit` sessions, and any other that needs the user. */
  sessions: { input: { limit: number; archived: boolean; byHand: boolean }; value: SessionGroup[] }
  session: { input: { id: string }; value: SessionState }
  job: { input: { id: string; jobId: string }; value: { job: Job; text: string } }
  /** What the package manager has printed during the latest install. */
  install: { input: Record<string, never>; value: string }
}
